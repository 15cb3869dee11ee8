"""Files as programs really write them. `inputs/files/expected.jsonl` has the right sentences."""

import json
from pathlib import Path

import pytest

from reorder_summary import read_documents

INPUTS = Path(__file__).parent / "inputs"
CASES, AWKWARD = (
    list(map(json.loads, (INPUTS / name / "expected.jsonl").read_text("utf-8").splitlines()))
    for name in ("files", "awkward")
)
NEWS = [
    "The council of Elmford approved a new bridge on Monday.",
    "Work will start in May and last two years.",
]
MORE = ["Residents had asked for it since the flood.", "The mayor said that tolls are not planned."]
FAULTS = {
    **dict.fromkeys(("media_description.rss", "empty_content.rss", "toml1.md", "macro.docm"), NEWS),
    **dict.fromkeys(("outlook_reply.eml", "gmail_wrapped.eml", "html_quote.eml"), NEWS),
    **dict.fromkeys(("empty_plain.eml", "pandoc.md", "pandoc_rule.md"), NEWS + MORE),
    "base64_1252.eml": NEWS,
    "apple_inline.eml": ["Here is the plan.", *NEWS, *MORE],
    "tags.rss": [*NEWS, "The toll is two½ pounds, “a bargain” for drivers.", *MORE],
    "newsapi.json": MORE * 2,
    "textbox.docx": [*NEWS, "See the box.", "The bridge will cost nine million pounds."],
    "strict.docx": ["The bridge shut in March."],
    "teams_old.vtt": ["The bridge opens in May."],
    "www.txt": ["Tickets are sold at www.MarlowFerry.com until the end of May."],
    "stray-quote.tsv": [
        "It is fine, and loud too.",
        '"Alexa" is a nice name for it.',
        "The sound is good, I think.",
    ],
}


def sentences_of(name):
    return [
        sentence for document in read_documents(INPUTS / name) for sentence in document.sentences
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_file_gives_its_sentences(case):
    assert list(map(str, sentences_of(f"files/{case['file']}"))) == case["sentences"]


@pytest.mark.parametrize("name", FAULTS)
def test_an_awkward_file_gives_its_sentences(name):
    assert list(map(str, sentences_of(f"faults/{name}"))) == FAULTS[name]


@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case["kind"])
def test_no_word_is_lost_or_given_to_another_speaker(case):
    language = case.get("options", [None])[-1]
    documents = read_documents(INPUTS / "awkward" / case["file"], language=language)
    sentences = [sentence for document in documents for sentence in document.sentences]
    assert list(map(str, sentences)) == case["sentences"]
    assert [s.speaker for s in sentences] == case.get("speakers", [None] * len(sentences))
    if case["date"]:
        assert {str(sentence.date) for sentence in sentences} == {case["date"]}


def test_a_feeds_time_zones_are_kept():
    times = [str(each.time) for each in read_documents(INPUTS / "faults/zones.rss")]
    assert times == ["09:00:00-08:00", "12:00:00+00:00", "10:00:00-05:00", "10:00:00-05:00"]


def test_a_pdf_knows_its_title_sections_and_pages_and_keeps_what_was_set_aside():
    [paper] = read_documents(INPUTS / "files/pdf-headings.pdf")
    assert paper.title == "Oak seedlings on old farmland"
    assert [(s.title, s.start) for s in paper.sections] == [
        ("1 Introduction", 0),
        ("2 Results from the field", 2),
        ("2.1 Timing of the losses", 4),
    ]
    [notes] = read_documents(INPUTS / "files/pdf-footnotes.pdf")
    assert [sentence.page for sentence in notes.sentences] == [1, 1, 1, 2, 2, 2]
    assert notes.furniture == ("County Archive, box 14, folder 3.",)


def test_subtitles_know_their_speakers():
    speakers = [sentence.speaker for sentence in sentences_of("files/zoom.vtt")]
    assert speakers == ["Ines Varga"] * 3 + ["Tom Reilly"] * 3
    assert sentences_of("faults/teams_old.vtt")[0].speaker == "Jo Bloggs"


def test_a_markdown_heading_may_have_non_breaking_spaces(tmp_path):
    lines = (INPUTS / "files/cookies.md").read_text("utf-8").splitlines()
    typed = (line.replace(" ", "\xa0") if line.startswith("#") else line for line in lines)
    (tmp_path / "page.md").write_text("\n".join(typed), "utf-8")
    [page] = read_documents(tmp_path / "page.md")
    assert page.title == "Library to move"
    assert list(map(str, page.sentences)) == list(map(str, sentences_of("files/cookies.md")))


def test_a_dash_and_a_number_that_open_wrapped_lines_are_no_list(tmp_path):
    text = "The final score of the match was 3\n- 1, and the count of cards came to\n12. Rain fell."
    (tmp_path / "a.txt").write_text(text, "utf-8")
    [match] = read_documents(tmp_path / "a.txt")
    assert " ".join(map(str, match.sentences)) == text.replace("\n", " ")
