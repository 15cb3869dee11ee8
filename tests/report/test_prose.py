import re

from markdown_it import MarkdownIt

from reorder_summary import Sentence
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
