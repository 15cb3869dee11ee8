import csv
import datetime
import gzip
import html
import io
import json
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reorder_summary import read_documents

SENTENCES = [
    "The town council closed the old stone bridge on Monday after engineers found a crack.",
    "Repairs will cost £2 million, and Smith & Sons will do the work.",
    "The café by the river says that it’s losing half of its trade.",
    "A ferry will run until the bridge reopens in the spring.",
]
PARAGRAPHS = [" ".join(SENTENCES[:2]), " ".join(SENTENCES[2:])]
TEXT = "\n\n".join(PARAGRAPHS)
WRAPPED = "\n\n".join(textwrap.fill(paragraph, 60) for paragraph in PARAGRAPHS)
HEADLINE = "Council shuts the old bridge after crack is found"
DAY = datetime.date(2025, 3, 11)


def as_csv(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def as_page(paragraphs, head=""):
    body = "\n".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
    return f"""<!DOCTYPE html><html><head><title>{HEADLINE} | Courier</title>{head}
<style>p {{ color: red }}</style></head><body>
<header><a href="/">The Courier</a></header><nav><a href="/sport">Sport</a></nav>
<div class="cookie-banner">We use cookies. Accept them all.</div>
<article><h1>{HEADLINE}</h1><p class="byline">By Ann Vance</p>{body}</article>
<aside><p>Read our ten best recipes for the winter.</p></aside>
<footer>All rights reserved.</footer><script>track("Page seen.")</script></body></html>"""


DATED = {
    "a-2025-03-11.TXT": f"{HEADLINE}\nBy Ann Vance\nMarch 11, 2025\n\n{WRAPPED}",
    "front.MD": f"---\ntitle: Bridge\ndate: 2025-03-11\n---\n# {HEADLINE}\n"
    + WRAPPED.replace("stone", "**stone**").replace("ferry", "[ferry](https://example.org/a.b)")
    + "\n\n## More\n\n![A crack.](crack.png)\n\n```\nprint('Code.')\n```\n\n| a |\n|---|\n| B. |\n",
    "meta.HTML": as_page(
        WRAPPED.split("\n\n"),
        '<meta property="article:published_time" content="2025-03-11T08:00Z">',
    ).replace("stone", "<b>stone</b>"),
    "no-extension": as_page(
        PARAGRAPHS, '<script type="application/ld+json">{"datePublished": "2025-03-11"}</script>'
    ),
    "tac.sgm": f'<DOC id="AFP_ENG_20250311.0001" type="story">\n<HEADLINE>\n{HEADLINE}\n</HEADLINE>'
    + "\n<DATELINE>\nOSLO\n</DATELINE>\n<TEXT>\n"
    + "".join(f"<P>\n{html.escape(part)}\n</P>\n" for part in WRAPPED.split("\n\n"))
    + "</TEXT>\n</DOC>\n",
    "one.json": json.dumps({"title": HEADLINE, "text": TEXT, "date": "2025-03-11"}, indent=2),
    "list.json": json.dumps([{"Body": TEXT, "published": "Tue, 11 Mar 2025 08:00:00 GMT"}]),
    "wrapped.json": json.dumps({"articles": [{"content": TEXT, "date": "March 11th, 2025"}]}),
    "lines.json": "\n" + json.dumps({"text": TEXT, "date": "2025/03/11"}) + "\n\n",
    "feed.json": json.dumps(
        {
            "date": "11 March 2025",
            "content": "".join(f"<p>{html.escape(p)}</p>" for p in PARAGRAPHS),
        }
    ),
    "plain.csv": as_csv([["date", "text"], ["2025-03-11", TEXT]]),
    "sheet.CSV": as_csv(
        [["Press cuttings"], [], [" Text", "Date", ""], [TEXT, DAY], ["", ""]], ";"
    ),
    "tabs.tsv": as_csv([["text", "date"], [TEXT, "11-Mar-2025"]], "\t"),
}
UNDATED = {
    "tight.txt": f"{HEADLINE}\n{WRAPPED}",
    "underlined.txt": f"{HEADLINE}\n{'=' * 49}\n\nBy Ann Vance.\n\n{TEXT}",
    "capitals.txt": f"{HEADLINE.upper()}\n{WRAPPED}",
    "decomposed.txt": unicodedata.normalize("NFD", TEXT).replace("£2 m", "£2\u00a0m"),
    "bullets.md": "\n".join(f"{n}. {sentence}" for n, sentence in enumerate(SENTENCES, 1)),
    "quoted.md": textwrap.indent(WRAPPED, "> "),
    "strings.json": json.dumps([TEXT]),
}


def texts(documents):
    return [sentence.text for document in documents for sentence in document.sentences]


@pytest.mark.parametrize("name", [*DATED, *UNDATED])
@pytest.mark.parametrize("saved", ["plainly", "on Windows"])
def test_every_format_gives_the_same_article(tmp_path, caplog, name, saved):
    content = (DATED | UNDATED)[name]
    if saved == "plainly":
        (tmp_path / name).write_bytes(content.encode())
    else:
        crlf = content.replace("\r\n", "\n").replace("\n", "\r\n")
        (tmp_path / f"{name}.GZ").write_bytes(gzip.compress(crlf.encode("utf-16")))
    [document] = read_documents(tmp_path, strict=True)
    assert [(s.position, s.text) for s in document.sentences] == list(enumerate(SENTENCES))
    assert {sentence.date for sentence in document.sentences} == {DAY if name in DATED else None}
    assert not caplog.text


@pytest.mark.parametrize("name", ["a-2025-03-11.TXT", "front.MD", "meta.HTML", "tac.sgm"])
def test_the_headline_is_kept_apart(tmp_path, name):
    (tmp_path / name).write_text(DATED[name], "utf-8")
    assert read_documents(tmp_path)[0].headings[0] == HEADLINE


@pytest.mark.parametrize(
    "sentences",
    [
        ["Schools shut early", "Trains ran late"],
        ["Ann Vance, Tom Reyes and Dana Whitlock of the Port Ansley\nHarbour Board met on Monday."],
    ],
)
def test_what_only_looks_like_a_headline_is_read(tmp_path, sentences):
    (tmp_path / "a.txt").write_text("\n\n".join(sentences))
    assert texts(read_documents(tmp_path)) == [s.replace("\n", " ") for s in sentences]


@pytest.mark.parametrize("name", ["rows.jsonl", "test.src"])
def test_a_multi_news_cluster_gives_its_articles(tmp_path, name):
    cluster = "It rained. NEWLINE_CHAR NEWLINE_CHAR It froze. ||||| It thawed. |||||"
    row = json.dumps({"document": cluster, "summary": "– Not an article."})
    (tmp_path / name).write_text(row if name.endswith("jsonl") else cluster)
    first, second = read_documents(tmp_path)
    assert (texts([first]), texts([second])) == (["It rained.", "It froze."], ["It thawed."])
    assert second.sentences[0].source == f"{tmp_path / name}#2"


def test_an_ambiguous_date_and_an_empty_row_get_notices(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("date,Prose\n01/02/2024,It rained.\n2024-01-01,\n")
    [document] = read_documents(tmp_path, text_field="Prose")
    assert document.date is None
    assert "a.csv, line 2: left undated, as '01/02/2024' is ambiguous" in caplog.text
    assert "a.csv, line 3: it holds no text" in caplog.text


@pytest.mark.parametrize("written", ["13/03/2025", "3/13/2025", "13.03.2025"])
def test_a_numeric_date_with_one_reading(tmp_path, written):
    (tmp_path / "a.csv").write_text(f"date,text\n{written},It rained.")
    assert read_documents(tmp_path)[0].date == datetime.date(2025, 3, 13)


def test_one_stray_byte_does_not_garble_the_rest(tmp_path):
    (tmp_path / "a.txt").write_bytes(
        "The café in Ágil shut. ".encode() + "It’s sad.".encode("cp1252")
    )
    assert texts(read_documents(tmp_path)) == ["The café in Ágil shut.", "It’s sad."]


WORDS = st.sampled_from(["river", "café", "rose", "£40", "it’s", "mill,", "A&B", "the", "x<y"])
SENTENCE = st.lists(WORDS, min_size=1, max_size=25).map(lambda w: f"Then {' '.join(w)} ended.")
WRITERS = {
    "a.txt": lambda parts: "\n\n".join(textwrap.fill(part, 64) for part in parts),
    "a.jsonl": lambda parts: json.dumps({"text": "\n\n".join(parts)}, ensure_ascii=False),
    "a.csv": lambda parts: as_csv([["text"], *([part] for part in parts)]),
    "a.md": lambda parts: "\n\n".join(f"- {part}" for part in parts),
}


@settings(max_examples=150)
@given(
    paragraphs=st.lists(st.lists(SENTENCE, min_size=1, max_size=3), min_size=1, max_size=3),
    name=st.sampled_from(list(WRITERS)),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
)
def test_what_is_written_is_read_back(tmp_path_factory, paragraphs, name, encoding):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(WRITERS[name]([" ".join(p) for p in paragraphs]).encode(encoding))
    assert texts(read_documents(path)) == [s for paragraph in paragraphs for s in paragraph]
