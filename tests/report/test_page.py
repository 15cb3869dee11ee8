import json
import os
import re

import lxml.html
import pytest

from reorder_summary import (
    Document,
    InputError,
    Sentence,
    edit_summary,
    read_documents,
    render_report,
)


def column(page, number):
    return [span.text_content() for span in page.xpath(f"(//ol)[{number}]/li/span")]


def test_the_page_shows_the_summary_that_was_printed(run, articles, adjonly, tmp_path):
    result = run(
        articles,
        "--reorderer",
        "adjonly",
        "--summarizer",
        "textrank",
        "--format",
        "json",
        "--report",
        tmp_path / "r",
    )
    sentences = json.loads(result.stdout)["sentences"]
    page = lxml.html.fromstring((tmp_path / "r").read_bytes())
    assert column(page, 2) == [sentence["text"] for sentence in sentences] != column(page, 1)
    assert sorted(column(page, 1)) == sorted(column(page, 2))
    colours = set(zip(page.xpath("//ol/li/@style"), page.xpath("//ol/li/@title"), strict=True))
    assert len(colours) == len(dict(colours)) == len({s["source"] for s in sentences}) > 1
    first_row = [f"{100 * p:.0f}" for p in adjonly.preferences(sentences)[0, 1:]]
    assert page.xpath("//tr[2]/td/text()") == first_row
    assert not page.xpath("//script | //*[@src] | //*[@href and not(starts-with(@href, '#'))]")


def test_only_entities_shared_with_a_neighbour_are_marked(metric):
    texts = [
        "Snow fell in Denver.",
        "Flights from Denver to Paris stopped.",
        "Owls hunt.",
        "Paris slept.",
    ]
    page = lxml.html.fromstring(render_report(texts, "original", metric=metric))
    assert page.xpath("(//ol)[1]//mark/text()") == ["Denver", "Denver"]
    assert "Pair similarities" in page.text_content()


def test_text_stays_text(metric):
    hostile = '"><script>alert(1)</script> {{ 7 * 7 }} &amp;'
    sentences = [Sentence(hostile, hostile), Sentence("It rained.")]
    page = lxml.html.fromstring(render_report(sentences, "original", metric=metric))
    assert column(page, 1) == [hostile, "It rained."]
    assert page.xpath("//li/@title")[0] == hostile
    assert not page.xpath("//script")


@pytest.mark.parametrize("texts", [[], ["Alone."]])
def test_a_summary_with_no_pairs(metric, adjonly, texts):
    page = lxml.html.fromstring(render_report(texts, adjonly, metric=metric))
    assert column(page, 2) == texts
    assert not page.xpath("//table")


def test_too_long_a_summary_is_refused():
    with pytest.raises(InputError, match="at most 200"):
        render_report(["It rained."] * 201)


def test_each_sentence_unfolds_to_its_passage_and_edits(run, articles, tmp_path):
    printed = run(articles, "--polish", "--format", "paragraph", "--report", tmp_path / "r").stdout
    page = lxml.html.fromstring((tmp_path / "r").read_bytes())
    assert (
        " ".join(" ".join(page.xpath("//p[@class='prose']/span/text()")).split()) == printed.strip()
    )
    first = page.xpath("//details")[0]
    assert "No one was hurt" in first.xpath("string(blockquote)")
    assert (first.xpath(".//del/text()"), first.xpath(".//ins/text()")) == (
        ["Tuesday,"],
        ["March 11, 2025,"],
    )
    assert "Why before the next" in first.text_content()
    assert page.xpath("//div[@class='source']//b/text()") == [
        "2025-03-11",
        "2025-03-13",
        "2025-03-20",
    ]
    assert str(articles) not in (tmp_path / "r").read_text("utf-8")


def test_it_says_when_nothing_moved(metric, story):
    assert "Nothing moved" in render_report(story, "original", metric=metric)
    assert "Nothing moved" not in render_report(
        story, "original", indices=[1, 0, 2, 3], metric=metric
    )


def test_the_title_the_query_and_a_pinned_opening(run, tmp_path, json_lines, story):
    rows = json_lines([{"title": "Fire <in> Denver", "text": " ".join(story)}])
    options = ("--query", "fire owner", "--keep-first", "--no-score", "--report", tmp_path / "r")
    assert "Kept first on request\n" in run("-", *options, "--explain", stdin=rows).stdout
    page = lxml.html.fromstring((tmp_path / "r").read_bytes())
    assert page.xpath("//title/text() | //h1/text()") == ["Fire <in> Denver"] * 2
    assert "Query: fire owner" in page.text_content()
    assert page.xpath("//details")[0].text_content().strip().endswith("Kept first on request.")


def test_nothing_is_said_of_sources_when_there_are_none(story):
    page = lxml.html.fromstring(render_report(story, "original", indices=[1, 0, 2, 3], score=False))
    text = page.body.text_content().lower()
    assert "source" not in text and "came from" not in text


@pytest.fixture(scope="module")
def doubtful(articles):
    """A real sentence, one with words added, and an invented one."""
    real, other = (each.sentences[0].text for each in read_documents(articles)[:2])
    return [real, f"{other[:-1]} \u2014 and twelve people have drowned.", "The mayor fled to Peru."]


def test_the_page_vouches_only_for_words_that_are_in_a_source(run, articles, doubtful, tmp_path):
    options = ("--sources", articles, "--no-score", "--report", tmp_path / "r")
    run("reorder", *options, stdin=" ".join(doubtful))
    page = lxml.html.fromstring((tmp_path / "r").read_bytes())
    spans = page.xpath("//p[@class='prose']/span")
    marks = {span.text: span.getnext().text_content().strip() for span in spans}
    real, altered, invented = map(marks.get, doubtful)
    assert re.fullmatch(r"\[\d\]", real) and re.fullmatch(r"differs from source \d", altered)
    assert invented == "not found in the sources"
    assert page.xpath("//details//ins/text()")[-1] == "and twelve people have drowned."
    assert not page.xpath("//details[.//*[@class='flag']][contains(., 'Why before')]")
    assert doubtful[0].startswith(page.findtext(".//h1").rstrip("\u2026"))
    assert page.xpath("//summary/b/text()") == ["1", "2", "3"]


def test_explanations_and_rows_carry_the_same_marks(run, articles, doubtful, json_lines):
    result = run("reorder", "--sources", articles, "--explain", stdin=" ".join(doubtful))
    lines = result.stdout.splitlines()
    real, altered, invented = (lines[lines.index(text) + 1].strip() for text in doubtful)
    assert real.startswith("from ") and invented.startswith("not found in the sources;")
    assert altered.startswith("differs from ") and 'adds "and twelve people have' in altered
    assert "not found in the sources" in result.stderr
    rows = json_lines([{"sentences": doubtful}])
    row = json.loads(run("reorder", "--sources", articles, stdin=rows).stdout)
    real, altered, invented = (row["mismatches"][row["indices"].index(n)] for n in range(3))
    assert (real, invented) == (None, {"note": "not found in the sources"})
    assert altered["added"] == ["and twelve people have drowned."]


def test_the_heat_map_is_that_of_the_run(story, joint):
    ordering = joint.reorder([*story[:2], story[3], story[2]], cautious=True)
    options = {"indices": ordering.indices, "explanation": ordering.explanation, "score": False}
    page = lxml.html.fromstring(render_report(ordering.sentences, "original", **options))
    steps = [page.xpath(f"string(//tr[{n + 2}]/td[{n + 2}])") for n in range(3)]
    assert steps == [f"{100 * each.confidence:.0f}" for each in ordering.explanation[:3]]


@pytest.mark.parametrize("mode", [(), ("--stories",)])
def test_a_page_names_its_maker_and_shows_the_notices(run, tmp_path, story, mode):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").write_text(" ".join(story))
    (folder / "empty.txt").write_text("")
    result = run(folder, *mode, "--no-score", "--report", tmp_path / "r")
    page = lxml.html.fromstring((tmp_path / "r").read_bytes())
    assert page.xpath("//meta[@name='generator']/@content") == ["reorder-summary"]
    [notice] = page.xpath("//p[@class='notice']/text()")
    assert (
        "empty.txt" in notice and notice == result.stderr.replace(f"{folder}{os.sep}", "").strip()
    )


def test_an_undated_article_is_called_so(story):
    articles = [Document.from_text(story[0], "a", "2025-03-01"), Document.from_text(story[1], "b")]
    page = render_report(story[:2], "original", documents=articles, score=False)
    dates = lxml.html.fromstring(page).xpath("//div[@class='source']//b/text()")
    assert dates == ["2025-03-01", "undated"]


def test_an_edited_summary_is_shown_beside_the_sentences_that_it_was_made_from(story):
    edited = edit_summary(story[:3], llm=lambda prompt: "1, 2")
    page = lxml.html.fromstring(render_report(story[:3], edited=edited, score=False))
    assert column(page, 2) == edited.sentences
    assert page.xpath("(//ol)[1]/li/*[self::span or self::del]/text()") == story[:3]
    assert "Pair preferences" in page.text_content()
    with pytest.raises(InputError, match="made from other sentences"):
        render_report(edited.sentences, edited=edited, score=False)
