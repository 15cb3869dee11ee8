import datetime
import gzip
import io
import json
import zipfile
from email.message import EmailMessage
from pathlib import Path

import docx
import pypdf
import pytest

from reorder_summary import InputError, read_documents

FILES = Path(__file__).with_name("files")
CASES = [json.loads(line) for line in (FILES / "expected.jsonl").read_text("utf-8").splitlines()]
TWO = ["The dam closed on Monday.", "Repairs will take a month."]
TEXT = " ".join(TWO)
DAY = datetime.date(2025, 3, 11)


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_documents(folder / name)


def texts(documents):
    return [sentence.text for document in documents for sentence in document.sentences]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
@pytest.mark.parametrize("saved", ["plainly", "gzipped, in capitals"])
def test_each_kind_of_file(tmp_path, case, saved):
    name, content = case["file"], (FILES / case["file"]).read_bytes()
    if saved != "plainly":
        name, content = f"{name}.gz".upper(), gzip.compress(content)
    documents = read(tmp_path, name, content)
    assert texts(documents) == case["sentences"]
    if case["date"]:
        assert {str(s.date) for d in documents for s in d.sentences} == {case["date"]}


@pytest.mark.parametrize(
    "name", ["article.pdf", "feed.rss", "message.eml", "captions.srt", "captions.vtt"]
)
def test_a_format_is_known_without_its_extension(tmp_path, name):
    assert texts(read(tmp_path, "a", (FILES / name).read_bytes())) == texts(
        read_documents(FILES / name)
    )


DATED = {
    "atom.xml": f"""<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><entry>
        <title>Dam</title><updated>2025-03-11T09:00:00Z</updated><summary>Short.</summary>
        <content type="html">&lt;p&gt;{TEXT}&lt;/p&gt;</content></entry></feed>""",
    "columns.json": json.dumps({"text": {"0": TEXT}, "date": {"0": 1741685400000}}),
    "split.json": json.dumps(
        {"columns": ["Text", "date"], "index": [0], "data": [[TEXT, 1741685400]]}
    ),
    "index.json": json.dumps({"0": {"text": TEXT, "date": "2025-03-11"}}),
    "results.json": json.dumps({"content": TEXT, "results": [], "publishedAt": "2025-03-11"}),
    "bold.csv": f"Date Published,Text\n11 Mar 2025,{TEXT.replace('dam', '**dam**')}\n",
    "times.sgml": f"<DOC><DOCNO> X-1 </DOCNO>"
    f"<DATE><P>March 11, 2025, Tuesday, Home Edition</P></DATE><TEXT>{TEXT}</TEXT></DOC>",
    "toml.md": f'+++\ndate = "2025-03-11"\n+++\n{TEXT}',
    "side.html": f"""<html><head><meta name="date" content="2025-03-11"></head><body>
        <div class="menu"><p>Home and garden.</p></div><div><p>{TEXT}</p></div>
        <div id="sidebar"><p>Ten soups to try.</p></div></body></html>""",
}


@pytest.mark.parametrize("name", DATED)
def test_other_layouts_give_the_same_article(tmp_path, name):
    [document] = read(tmp_path, name, DATED[name])
    assert (texts([document]), document.date) == (TWO, DAY)


@pytest.mark.parametrize(("other", "month"), [("25/03/2025", 3), ("03/25/2025", 11)])
def test_a_column_settles_its_ambiguous_dates(tmp_path, other, month):
    first, _ = read(tmp_path, "a.csv", f"date,text\n11/03/2025,It rained.\n{other},It froze.")
    assert first.date.month == month


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('"""No,"" she said."', '"No," she said.'),
        ('"No," she said, "never."', '"No," she said, "never."'),
    ],
)
def test_tabs_with_and_without_quoting(tmp_path, cell, text):
    assert texts(read(tmp_path, "a.tsv", f"id\ttext\n1\t{cell}\n2\tIt froze.\n")) == [
        text,
        "It froze.",
    ]


def test_a_power_is_not_a_footnote(tmp_path):
    page = "<html><p>The lake covers 9 km<sup>2</sup> of the valley.<sup>4</sup></p></html>"
    assert texts(read(tmp_path, "a.html", page)) == ["The lake covers 9 km² of the valley."]


def test_a_reply_without_its_quotation_and_signature(tmp_path, caplog):
    message = EmailMessage()
    message.set_content(
        f"{TEXT}\n\nOn Monday, Ann wrote:\n> Is it open?\n\n-- \nTom Reyes.", charset="latin-1"
    )
    message.add_attachment(b"x", "application", "pdf", filename="a.pdf")
    assert texts(read(tmp_path, "a.eml", bytes(message))) == TWO
    assert "1 attachments are not read" in caplog.text


def test_scrolling_captions_are_read_once(tmp_path):
    cues = [
        "[Music]",
        "<v Ann>The dam closed",
        "The dam closed\non Monday.",
        "- <i>Repairs will take a month.</i>",
    ]
    content = "".join(f"\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues))
    assert texts(read(tmp_path, "a.vtt", f"WEBVTT\n{content}")) == TWO


def test_word_keeps_headings_apart(tmp_path):
    document = docx.Document()
    document.add_heading("The dam is shut.")
    document.add_paragraph(TWO[0])
    table = document.add_table(1, 2)
    table.cell(0, 0).text, table.cell(0, 1).text = "Cost", TWO[1]
    document.save(tmp_path / "a.docx")
    [found] = read_documents(tmp_path)
    assert (texts([found]), found.headings) == (TWO, ("The dam is shut.", "Cost"))


def as_pdf(change):
    writer, out = pypdf.PdfWriter(), io.BytesIO()
    change(writer)
    writer.write(out)
    return out.getvalue()


def locked(writer):
    writer.append(FILES / "article.pdf")
    writer.encrypt("secret", algorithm="AES-128")


def swollen_word_file():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("word/document.xml", b" " * (33 << 20))
    return out.getvalue()


REFUSED = {
    "scan.pdf": (lambda: as_pdf(lambda w: w.add_blank_page(9, 9)), "scanned"),
    "locked.pdf": (lambda: as_pdf(locked), "password"),
    "long.pdf": (
        lambda: as_pdf(lambda w: [w.add_blank_page(9, 9) for _ in range(2001)]),
        "2,000 pages",
    ),
    "cut.pdf": (lambda: (FILES / "article.pdf").read_bytes()[:200], "damaged"),
    "cut.docx": (lambda: (FILES / "article.docx").read_bytes()[:900], "damaged"),
    "swollen.docx": (swollen_word_file, "unpacked, it is over the limit"),
    "entity.rss": (lambda: '<!DOCTYPE rss [<!ENTITY e SYSTEM "a.txt">]><rss>&e;</rss>', "entities"),
    "link.rss": (lambda: "https://example.org/feed", "no entries"),
    "broken.srt": (lambda: "Not subtitles.", "not valid subtitles"),
    "sheet.xlsx": (lambda: b"PK\3\4\0", r"convert it to \.csv"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_says_why(tmp_path, name):
    make, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(tmp_path, name, make())


@pytest.mark.parametrize("name", ["message.eml", "newsapi.json", "captions.srt"])
@pytest.mark.parametrize("end", [b"\r", b"\r\n", b"  \n"])
def test_other_line_ends(tmp_path, name, end):
    saved = end.join((FILES / name).read_bytes().splitlines())
    assert texts(read(tmp_path, name, saved)) == texts(read_documents(FILES / name))
