import re
from dataclasses import replace

import lxml.html
import pytest
from markdown_it import MarkdownIt

from reorder_summary import Document, Sentence
from reorder_summary.collection.articles import Collection
from reorder_summary.report.prose import as_markdown
from reorder_summary.text.paragraphs import paragraph_runs

HEADLINES = {
    "Bridge shuts": "A cargo ship struck the Marlow Bridge on Tuesday, and the road was shut.",
    "Ferries start": "Two ferries will carry people past the Marlow Bridge until it is mended.",
}


def test_articles_of_one_source_and_day_are_cited_apart(run, tmp_path):
    rows = (f'Associated Press,2025-03-11,{title},"{text}"' for title, text in HEADLINES.items())
    (tmp_path / "a.csv").write_text("\n".join(["source,date,title,text", *rows]))
    printed = run(tmp_path / "a.csv", "--format", "markdown").stdout
    for title, text in HEADLINES.items():
        [number] = re.findall(rf"{re.escape(text)} \[(\d)\]", printed)
        assert f"{number}. Associated Press, 2025-03-11, {title}" in printed


def test_a_citation_gives_the_section_and_the_page(run, root):
    paper = root / "tests/readers/inputs/files/pdf-headings.pdf"
    printed = run(paper, "--format", "markdown").stdout
    assert "over six years. [1, § 1 Introduction, p. 1]" in MarkdownIt().render(printed)


def test_dollars_open_no_formula(run, root):
    printed = run(root / "tests/readers/inputs/faults/dollar.txt", "--format", "markdown").stdout
    assert r"\$x^2\$" in printed


def test_only_a_long_summary_comes_in_paragraphs(run, articles):
    for form in ("paragraph", "markdown"):
        short, long = (
            run(articles, "--words", n, "--format", form).stdout.partition("Sources:")[0].strip()
            for n in (140, 300)
        )
        assert "\n" not in short and 2 <= len(long.split("\n\n")) <= 4


def test_a_paragraph_ends_where_the_section_does():
    sentences = [Sentence("word " * 20, "a", n, section="AB"[n >= 3]) for n in range(8)]
    assert paragraph_runs(sentences) == [range(3), range(3, 8)]


@pytest.mark.parametrize("mode", [(), ("--stories",)])
@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://example.org/a_b?c=1&d=(2)", "https://example.org/a_b?c=1&d=(2)"),
        ('http://example.org/a"><i>', "http://example.org/a%22%3E%3Ci%3E"),
        ("javascript:alert(1)", None),
        ("ftp://example.org/a", None),
    ],
)
def test_only_a_web_address_is_linked(run, json_lines, tmp_path, story, mode, url, link):
    rows = json_lines([{"text": " ".join(story), "url": url, "source": "Post"}])
    options = (*mode, "--no-score", "--reorderer", "original")
    printed = run("-", *options, "--format", "markdown", "--report", tmp_path / "r", stdin=rows)
    for markup in (MarkdownIt().render(printed.stdout), (tmp_path / "r").read_bytes()):
        links = lxml.html.fromstring(markup).xpath("//a/@href[not(starts-with(., '#'))]")
        assert set(links) == {link} - {None}
    if mode and link:
        assert f"  - Post {link}\n" in run("-", *options, stdin=rows).stdout


def test_untitled_articles_of_a_brief_are_told_apart(run, json_lines):
    rows = json_lines({"text": text, "source": "AP"} for text in HEADLINES.values())
    printed = run("-", "--stories", stdin=rows).stdout
    assert all(f"  - \u201c{text}\u201d, AP" in printed for text in HEADLINES.values())


def test_a_count_names_what_was_counted():
    reviews = [Document.from_text(f"Breakfast {n} was cold.") for n in range(3)]
    counted = replace(reviews[0].sentences[0], subject="breakfast", support=2)
    printed = as_markdown([counted, reviews[1].sentences[0]], Collection(reviews))
    assert "cold. (breakfast: mentioned in 2 of 3) [1] Breakfast 1 was cold. [2]" in printed
