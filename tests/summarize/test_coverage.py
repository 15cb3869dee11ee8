import json
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from reorder_summary import read_documents, summarize_documents
from reorder_summary.languages.known import find_language

FLOOD = [
    {
        "date": "2025-05-01",
        "text": "RIVERTON, Ohio (AP) - A flood swept through Riverton overnight "
        "and killed 4 people. "
        "But the flood in Riverton spared the hospital and the school. "
        "Mayor Ada Quill opened three shelters for flood victims. "
        "Photo: The flood in Riverton, seen from the Riverton dam.",
    },
    {
        "date": "2025-05-03",
        "text": "The flood that swept through Riverton has killed 11 people, rescuers said. "
        "Quill said the flood in Riverton was the worst flood in the history of Riverton. "
        "Engineers began to repair roads around Riverton.",
    },
]


@pytest.fixture(scope="module")
def documents(articles):
    return read_documents(articles)


@pytest.mark.parametrize("words", [15, 30, 45, 60])
@pytest.mark.parametrize("settings", [{}, {"summarizer": "textrank", "standalone": True}])
def test_the_summary_can_be_read_alone(words, settings):
    text = summarize_documents(FLOOD, words=words, **settings).text
    assert text.startswith("The flood that swept through Riverton has killed 11")
    assert not any(fault in text for fault in ("killed 4", "(AP)", "Photo:", "But the"))
    assert "Quill said" not in text or 0 <= text.find("Ada Quill") < text.find("Quill said")
    assert len(text.split()) <= words


def test_a_dateline_is_cut_off_a_lead():
    [lead] = summarize_documents(FLOOD[:1], sentences=1).sentences
    assert lead.text == FLOOD[0]["text"][lead.start : lead.end]
    assert lead.text.startswith("A flood")


def test_the_whole_ratio_keeps_all_that_is_not_a_repeat(documents):
    poor = "But he said so.\n\nPictured: Ann Vance\n\nBut he said so."
    found = summarize_documents([*documents, poor], ratio=1, reorderer="original").sentences
    assert len(found) == sum(len(document.sentences) for document in documents) + 2


@given(
    st.lists(
        st.sampled_from(["But he left.", "It is.", "By Ann Vance", "Snow shut the pass.", "?!"]),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from(["words", "sentences", "characters"]),
    st.integers(1, 30),
)
def test_a_summary_is_never_empty_and_never_repeats(lines, budget, size):
    found = summarize_documents(
        ["\n\n".join([*lines, "So."])], reorderer="original", **{budget: size}
    ).sentences
    assert 0 < len(found) == len({sentence.text for sentence in found})


@pytest.mark.parametrize("summarizer", ["coverage", "textrank"])
def test_a_query_steers_it(documents, summarizer):
    plain, steered = (
        summarize_documents(documents, summarizer=summarizer, query=q, reorderer="original").text
        for q in (None, "tourist season")
    )
    assert "tourist" in steered
    assert "tourist" not in plain


@pytest.mark.parametrize("polish", [False, True])
def test_budgets_in_characters_and_sentences(documents, polish):
    assert 150 < len(summarize_documents(documents, characters=280, polish=polish).text) <= 280
    assert len(summarize_documents(documents, sentences=7, polish=polish).sentences) == 7


def test_offsets_count_in_the_file(run, articles):
    for sentence in json.loads(run(articles, "--format", "json").stdout)["sentences"]:
        cut = Path(sentence["source"]).read_text("utf-8")[sentence["start"] : sentence["end"]]
        assert " ".join(cut.split()) == sentence["text"]


def test_prose_formats(run, articles, documents, tmp_path):
    assert (
        run(articles, "--format", "paragraph").stdout == summarize_documents(documents).text + "\n"
    )
    assert "1. tribune-2025-03-11.txt, 2025-03-11" in run(articles, "--format", "markdown").stdout
    (tmp_path / "a_b_.txt").write_text("Use <b>*stars*</b> and [links](x) with care.")
    page = MarkdownIt().render(run(tmp_path, "--format", "markdown").stdout)
    assert "Use &lt;b&gt;*stars*&lt;/b&gt; and [links](x) with care. [1]" in page


def test_each_folder_and_a_bad_one(run, articles, tmp_path):
    for name in ("a", "c"):
        shutil.copytree(articles, tmp_path / name)
    (tmp_path / "b").mkdir()
    result = run(tmp_path, "--each")
    rows = list(map(json.loads, result.stdout.splitlines()))
    assert [(row["id"], "error" in row) for row in rows] == [
        ("a", False),
        ("b", True),
        ("c", False),
    ]
    assert (result.exit_code, str(tmp_path / "b") in result.stderr) == (1, True)


def test_each_row_resumes_after_a_stop(run, json_lines, tmp_path, monkeypatch):
    good = json_lines([{"id": 1, "documents": FLOOD}])
    path, out = tmp_path / "clusters.jsonl", tmp_path / "out.jsonl"
    path.write_text(good + "{broken\n" + good)
    assert run(path, "--each", "--strict", "-o", out).exit_code == 1
    assert not out.exists()
    path.write_text(good)
    monkeypatch.setattr("reorder_summary.pipeline.pick", lambda *args: pytest.fail("done again"))
    assert run(path, "--each", "--strict", "-o", out, "--resume").exit_code == 0
    assert "killed 11" in json.loads(out.read_text())["text"]


def test_room_to_spare_is_filled_but_not_with_junk(documents):
    text = summarize_documents(FLOOD, words=500, reorderer="original").text
    assert "Engineers began" in text
    assert not any(fault in text for fault in ("killed 4", "Photo:"))
    assert len(summarize_documents(documents, words=300, reorderer="original").text.split()) >= 200


RAID = [
    "Foreign leaders condemned the bombing of a market in Tern and sent their condolences. "
    "The market in Tern was founded in 1902 by a family of wool merchants.",
    "A car bomb exploded at a crowded market in Tern on Monday, killing 14 people, police said. "
    "Police later arrested two men in connection with the bombing.",
    "Fourteen people died on Monday when a bomb hidden in a car tore through a busy Tern market. "
    "A woman walks past the wreckage of a car bomb at the market in Tern, Monday.",
]


def test_it_opens_on_the_event_and_tells_it_once():
    first, *others = map(str, summarize_documents(RAID, words=45).sentences)
    assert first.startswith(("A car bomb", "Fourteen"))
    assert others
    assert not any(each.startswith(("A car bomb", "Fourteen", "A woman")) for each in others)


def test_speech_still_fills_half_the_budget():
    things = "button case battery screen colour logo price chip cover switch light strap".split()
    turns = [f"But then he said, um, that the {each} was not what they wanted." for each in things]
    turns += [
        f"So, yeah, maybe it needs this other {a} with that {b}." for a, b in pairwise(things)
    ]
    assert len(summarize_documents(["\n\n".join(turns)], words=100).text.split()) >= 50


@pytest.mark.parametrize("words", [50, 75, 100, 150])
def test_a_pronoun_s_words_are_never_put_in_another_mouth(root, words):
    articles = read_documents(root / "examples/clusters/recall")
    before = {b.text: a.text for each in articles for a, b in pairwise(each.sentences)}
    picked = [s.text for s in summarize_documents(articles, words=words).sentences]
    for last, text in pairwise(["", *picked]):
        assert not (text.startswith("She") or "she said" in text) or before[text] == last
    text = " ".join(picked)
    assert "Strand said" not in text or "Paula Strand" in text[: text.index("Strand said") + 6]


@pytest.mark.parametrize(
    ("text", "is_bound"),
    [
        ("The firm will pay the bills, she said.", True),
        ('"We will pay," he added on Monday.', True),
        ("He denied it.", True),
        ("As a result, the plant was shut.", True),
        ("Helen Okafor denied it.", False),
        ('"He denied it," Okafor said.', False),
        ("Okafor resigned after she said that the bridge was safe.", False),
    ],
)
def test_which_sentences_are_bound_to_the_one_before(text, is_bound):
    assert find_language("en").surface_features(text).bound == is_bound


@pytest.mark.parametrize("words", [100, 150, 250])
def test_an_early_count_of_the_ill_is_overtaken(root, words):
    summary = summarize_documents(read_documents(root / "examples/clusters/recall"), words=words)
    assert "Eleven people" not in summary.text


@pytest.mark.parametrize(
    "page",
    [
        "You must log in to continue.",
        "Please enable JavaScript and cookies to view this page. Click here to subscribe.",
    ],
)
def test_a_scraped_error_page_is_no_story(documents, page, caplog):
    alone = summarize_documents(documents[:1]).text
    assert summarize_documents([page, documents[0]]).text == alone
    assert "boilerplate" in caplog.text
    assert page[:20] in caplog.text
