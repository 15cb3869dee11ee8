import pytest

from reorder_summary import read_documents, summarize_documents

FIRST, SECOND = (
    "The gauge reports the level of a river by radio.",
    "It runs for a year on one battery.",
)


@pytest.fixture
def read(tmp_path):
    def document(text):
        (tmp_path / "a.txt").write_text(text, "utf-8")
        return read_documents(tmp_path / "a.txt")[0]

    return document


@pytest.mark.parametrize(
    "middle",
    [
        "Permission is granted to copy this manual. No warranty is given.",
        "Contents\n1 Use . . . . . . 3\n2 Care . . . . . . 9\n\n# Use",
        "int gauge_open(const char *path);\nvoid gauge_close(gauge_t *g);",
        "Site        Dams   Flow\n----------  -----  ----\nUpper wood  12     3.4",
        "Figure 2: The gauge on its post.",
        "Acknowledgements\nWe thank the farmers.\n\n== Power ==",
        "Acknowledgments: We thank the farmers.",
        "Main article: Batteries\n\nPower[edit]",
        "References\n\nAbbott, J. (2019). Dams slow floods.\n\nAppendix\n--------",
    ],
)
def test_what_is_not_prose_is_set_aside_and_kept_on_the_document(read, middle):
    document = read(f"{FIRST}\n\n{middle}\n\n{SECOND}")
    assert list(map(str, document.sentences)) == [FIRST, SECOND]
    assert middle.split()[0] in " ".join(document.headings)


def test_references_need_no_heading(read):
    entries = "[1] Abbott J. Dams slow floods. 2019.\n[2] Baker L. Rivers rise. 2020."
    assert list(map(str, read(f"{FIRST}\n\n{entries}").sentences)) == [FIRST]


@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\n\n# References\n\nA reference names an object.\n\nC++ got them in 1985 or so.",
        f"{FIRST}\n\nNotes\n\nThe lid must be kept shut.",
        "We use cookies to raise money every spring.\n\nThe stall took nine hundred pounds.",
        "Permission is granted to copy this manual.",
    ],
)
def test_prose_that_looks_like_it_is_read(read, text):
    lines = [line for line in text.split("\n\n") if line.endswith(".")]
    assert list(map(str, read(text).sentences)) == lines


def texts_of(articles):
    return summarize_documents(articles, summarizer="lead", ratio=1, reorderer="original").text


def test_a_publishers_footer_goes_and_an_agencys_shared_paragraph_stays(story, caplog):
    promotion = "Follow Elm News on Facebook."
    assert promotion not in texts_of([f"{each} {promotion}" for each in story[:2]])
    assert promotion in caplog.text
    assert FIRST in texts_of([f"{each}\n\n{FIRST}" for each in story])
    assert FIRST in texts_of([f"{SECOND}\n\n{each}\n\n{FIRST}" for each in story])
