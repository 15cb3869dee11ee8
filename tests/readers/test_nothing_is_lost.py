"""In every format, each sentence of the body is read whole, or is set aside whole."""

import csv
import html
import io
import json
import textwrap
from email.message import EmailMessage

import docx
import pypdf
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from reorder_summary import read_documents

# Each of these is boilerplate somewhere, when it stands alone on a line.
BAIT = st.sampled_from(
    "advertisement|sent from my old address|best|regards|thanks|read more|copyright 2024|page 2|12"
    "|References|Figure 3|we use cookies|Ann wrote|all rights reserved|over 40%|x<y|R&D|Notes"
    "|the harbour board|met on Monday and|closed the north quay|Dana Whitlock".split("|")
)
OPENINGS = st.sampled_from(["Then", "Thanks to", "Sent from", "On Monday", "From", "Best of all"])
SENTENCES = st.tuples(OPENINGS, st.lists(BAIT, min_size=1, max_size=9), BAIT).map(
    lambda parts: f"{parts[0]} {' '.join(parts[1])} came to the {parts[2]} stage."
)
BODIES = st.lists(st.lists(SENTENCES, min_size=1, max_size=3), min_size=1, max_size=4)


def plain(paragraphs, width):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)


def tagged(paragraphs, width):
    return "".join(f"<p>{html.escape(textwrap.fill(each, width))}</p>\n" for each in paragraphs)


def page(paragraphs, width):
    return f"<html><body><article>{tagged(paragraphs, width)}</article></body></html>"


def feed(paragraphs, width):
    body = html.escape(tagged(paragraphs, width))
    return f"<rss><channel><item><description>{body}</description></item></channel></rss>"


def mail(body, **how):
    message = EmailMessage()
    message["Subject"] = "Re: The quay"
    message.set_content(body, **how)
    return bytes(message)


def plain_mail(paragraphs, width):
    return mail(plain(paragraphs, width))


def flowed(paragraphs, width):
    lines = (" \n".join(textwrap.wrap(paragraph, width)) for paragraph in paragraphs)
    return mail("\n\n".join(lines), params={"format": "flowed"})


def table(paragraphs, width):
    csv.writer(out := io.StringIO()).writerows([["text"], [plain(paragraphs, width)]])
    return out.getvalue()


def subtitles(paragraphs, width):
    lines = textwrap.wrap(" ".join(paragraphs), width)
    cues = (f"00:{n:02}:00.000 --> 00:{n:02}:30.000\n{html.escape(s)}" for n, s in enumerate(lines))
    return "\n\n".join(["WEBVTT", *cues])


def word(paragraphs, width):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(out := io.BytesIO())
    return out.getvalue()


def pdf(paragraphs, width):
    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = pypdf.PdfWriter()
    font = named(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    lines = plain(paragraphs, width).split("\n")
    for start in range(0, len(lines), 12):
        sheet, drawn = writer.add_blank_page(600, 800), ContentStream(None, writer)
        shown = "".join(f"({line}) Tj T* " for line in lines[start : start + 12])
        drawn.set_data(f"BT /F 10 Tf 12 TL 50 750 Td {shown}ET".encode())
        sheet[NameObject("/Resources")] = named(Font=named(F=font))
        sheet.replace_contents(drawn)
    writer.write(out := io.BytesIO())
    return out.getvalue()


WRITERS = {
    "a.txt": plain,
    "a.md": plain,
    "a.html": page,
    "a.rss": feed,
    "a.sgml": lambda *given: f"<DOC><TEXT>{tagged(*given)}</TEXT></DOC>",
    "a.jsonl": lambda *given: json.dumps({"text": plain(*given)}),
    "a.csv": table,
    "a.eml": plain_mail,
    "html.eml": lambda *given: mail(tagged(*given), subtype="html"),
    "flowed.eml": flowed,
    "a.mbox": lambda *given: b"From ann Tue Mar 11 09:00:00 2025\n" + plain_mail(*given),
    "a.vtt": subtitles,
    "a.docx": word,
    "a.pdf": pdf,
}


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=25)
@given(body=BODIES, width=st.integers(40, 78))
def test_each_sentence_is_kept_whole(tmp_path_factory, name, body, width):
    content = WRITERS[name]([" ".join(paragraph) for paragraph in body], width)
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    [document] = read_documents(path)
    written = [sentence for paragraph in body for sentence in paragraph]
    read = [sentence.text for sentence in document.sentences]
    assert set(read) <= set(written)
    assert all(each in read or each in " ".join(document.furniture) for each in written)


def sentences_in(path):
    return [sentence.text for sentence in read_documents(path)[0].sentences]


@pytest.mark.parametrize(
    "middle",
    [
        '<w:fldSimple w:instr="REF costs"><w:r><w:t>Table 4</w:t></w:r></w:fldSimple>',
        '<w:dir w:val="ltr"><w:r><w:t>Table 4</w:t></w:r></w:dir>',
        "<w:r><w:t>Table</w:t><w:cr/><w:t>4</w:t></w:r>",
        "<w:r><w:t>Table</w:t><w:ptab/><w:t>4</w:t></w:r>",
        "<w:r><w:ruby><w:rt><w:r><w:t>gloss</w:t></w:r></w:rt>"
        "<w:rubyBase><w:r><w:t>Table 4</w:t></w:r></w:rubyBase></w:ruby></w:r>",
        "<w:ins><m:oMath><m:r><m:t>Table 4</m:t></m:r></m:oMath></w:ins>",
        '<w:r><w:rPr><w:dstrike w:val="0"/></w:rPr><w:t>Table 4</w:t></w:r>',
    ],
    ids=["field", "direction", "return", "tab", "ruby", "inserted equation", "not struck"],
)
def test_word_keeps_the_text_of_its_rarer_elements(middle, tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("The costs are in ")
    paragraph._p.extend(parse_xml(f"<w:p {nsdecls('w', 'm')}>{middle}</w:p>"))
    paragraph.add_run(" of the report.")
    document.save(tmp_path / "a.docx")
    assert sentences_in(tmp_path / "a.docx") == ["The costs are in Table 4 of the report."]


def test_a_file_within_a_word_file_gets_a_notice(tmp_path, caplog):
    document = docx.Document()
    document.add_paragraph("It rained.")._p.addnext(parse_xml(f"<w:altChunk {nsdecls('w')}/>"))
    document.save(tmp_path / "a.docx")
    assert sentences_in(tmp_path / "a.docx") == ["It rained."]
    assert "a.docx: a file within it is not read" in caplog.text


def test_the_name_of_a_class_takes_no_words_out_of_a_sentence(tmp_path):
    (tmp_path / "a.md").write_text(
        'The <span class="tax-credit">child credit</span> will double.\n\n'
        '<span class="credit">Loans</span> cost more. <span class="credit">Photo: Ann Lee</span>'
    )
    assert sentences_in(tmp_path / "a.md") == ["The child credit will double.", "Loans cost more."]


def test_two_tildes_in_a_chat_need_not_strike_out(tmp_path):
    lines = ["Ann: What do you pay?", "Bob: I pay ~40 or 50~ish.", "Ann: I pay ~9~ 8.", "Bob: Oh."]
    (tmp_path / "a.txt").write_text("\n".join(lines))
    assert sentences_in(tmp_path / "a.txt")[1:3] == ["I pay ~40 or 50~ish.", "I pay 8."]


@pytest.mark.parametrize("is_inherited", [False, True])
@pytest.mark.parametrize(
    ("effect", "expected"),
    [("strike", "10"), ("double_strike", "10"), ("hidden", "10"), ("superscript", "10\u2076")],
)
def test_a_word_style_counts_as_direct_formatting_does(tmp_path, effect, expected, is_inherited):
    document = docx.Document()
    base, child = (document.styles.add_style(name, WD_STYLE_TYPE.CHARACTER) for name in "AB")
    setattr(base.font, effect, True)
    child.base_style = base
    paragraph = document.add_paragraph("It holds 10")
    paragraph.add_run("6", child if is_inherited else base)
    paragraph.add_run(" litres.")
    document.save(tmp_path / "a.docx")
    assert sentences_in(tmp_path / "a.docx") == [f"It holds {expected} litres."]


def test_a_run_outranks_the_style_of_its_paragraph(tmp_path):
    document = docx.Document()
    document.styles.add_style("Cut", WD_STYLE_TYPE.PARAGRAPH).font.strike = True
    paragraph = document.add_paragraph("The quay is open. ", "Cut")
    paragraph.add_run("The quay is shut.").font.strike = False
    document.save(tmp_path / "a.docx")
    assert sentences_in(tmp_path / "a.docx") == ["The quay is shut."]


@pytest.mark.parametrize(("half_points", "expected"), [(6, "10\u2076"), (1, "106")])
def test_text_that_word_raises_is_a_power(tmp_path, half_points, expected):
    document = docx.Document()
    paragraph = document.add_paragraph("It holds 10")
    raised = parse_xml(f'<w:position {nsdecls("w")} w:val="{half_points}"/>')
    paragraph.add_run("6").element.get_or_add_rPr().append(raised)
    paragraph.add_run(" litres.")
    document.save(tmp_path / "a.docx")
    assert sentences_in(tmp_path / "a.docx") == [f"It holds {expected} litres."]


@pytest.mark.parametrize("name", ["a.html", "a.eml"])
@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        ('<span class="c0 cut">40</span>25 g', "25 g"),
        ('10<span class="up">6</span> g', "10\u2076 g"),
        ("5 g of H<sub>2</sub>O", "5 g of H2O"),
        ('<span class="sale">25</span> g', "25 g"),
        ('50 <span class="greek">m</span>g', "50 \u03bcg"),
        ('50 <font face="Symbol">m</font>g', "50 \u03bcg"),
    ],
)
def test_a_style_sheet_counts_as_a_tag_does(tmp_path, name, middle, expected):
    sheet = (
        ".c0{color:red}.gone, span.cut{text-decoration:line-through}\n.up{vertical-align:super}"
        ".old .sale{text-decoration:line-through}.greek{font-family:Symbol}"
    )
    markup = f"<html><head><style>{sheet}</style></head><p>It weighs {middle} in all.</p></html>"
    content = markup.encode() if name == "a.html" else mail(markup, subtype="html")
    (tmp_path / name).write_bytes(content)
    assert sentences_in(tmp_path / name) == [f"It weighs {expected} in all."]


@pytest.mark.parametrize("middle", ["sent from my office in Leeds", "best", "with thanks"])
def test_short_lines_of_a_mail_make_no_hole(tmp_path, middle):
    (tmp_path / "a.eml").write_bytes(mail(f"The parcel was\n{middle}\non Friday."))
    assert sentences_in(tmp_path / "a.eml") == [f"The parcel was {middle} on Friday."]
