import json

import lxml.html
import pytest

from reorder_summary import InputError, Sentence, render_report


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
