"""Read the body of a Word file, with python-docx, as it stands with its changes accepted."""

from __future__ import annotations

import io
import re
import zipfile
from typing import Any

from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn

from reorder_summary.errors import InputError
from reorder_summary.limits import LARGEST_FILE, LARGEST_PACKAGE, check_sentence_count
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.text.headings import Heading

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_IS_ON = "not(@w:val='0' or @w:val='false' or @w:val='off')"
_NOT_PROSE = re.compile(r"heading|title|subtitle|caption|toc", re.IGNORECASE)
_OUTLINED = re.compile(r"title|heading (\d)", re.IGNORECASE)
_ENDS_A_SENTENCE = re.compile(r"[.!?][\"\u201d\u2019)]*$")
# The paragraph's own runs: not those of a text box within it, nor text that was moved away.
_RUNS = "w:r | (w:hyperlink | w:ins | w:moveTo | w:smartTag | w:fldSimple | w:sdt)//w:r"


def read(file: InputFile) -> list[Article]:
    data = file.data(LARGEST_PACKAGE)
    if data.startswith(_COMPOUND_FILE):
        raise InputError("it is locked with a password, or an old .doc; save it as a plain .docx")
    try:
        _check_unpacked_size(data)
        body, styles = _parts(zipfile.ZipFile(io.BytesIO(data)))
    except InputError:
        raise
    except Exception as error:  # a damaged file fails in many ways
        raise InputError(f"not a Word file, or a damaged one ({error!s:.120})") from None
    # Word saves a text box twice, once for programs that know no better.
    for copy in body.xpath(f".//*[local-name()='Fallback'] | .//w:r[w:rPr/w:vanish[{_IS_ON}]]"):
        copy.getparent().remove(copy)
    paragraphs: list[str] = []
    headings: list[str] = []
    outline: list[Heading] = []
    for paragraph in body.iter(qn("w:p")):
        if text := "".join(run.text for run in paragraph.xpath(_RUNS)).strip():
            is_label = _is_in_table(paragraph) and not _ENDS_A_SENTENCE.search(text[-9:])
            style = styles.get(paragraph.style, "")
            (headings if is_label or _NOT_PROSE.match(style) else paragraphs).append(text)
            if ranked := _OUTLINED.fullmatch(style):
                outline.append(Heading(text, int(ranked[1] or 0), len(paragraphs)))
            check_sentence_count(len(paragraphs))
    text = "\n\n".join(paragraphs)
    return [Article(text, None, tuple(headings), outline=tuple(outline), paragraphs=paragraphs)]


def _parts(package: zipfile.ZipFile) -> tuple[Any, dict[str, str]]:
    """The body, and each style's name. `docx.Document` refuses macros, and the strict format."""

    def parsed(name: str) -> Any:
        return parse_xml(package.read(name).replace(_STRICT, nsmap["w"].encode()))

    links = parsed("_rels/.rels")
    [main] = (each.get("Target") for each in links if each.get("Type").endswith("/officeDocument"))
    has_styles = "word/styles.xml" in package.namelist()
    styles = parsed("word/styles.xml").style_lst if has_styles else []
    return parsed(main.lstrip("/")).body, {style.styleId: style.name_val or "" for style in styles}


def _is_in_table(paragraph: Any) -> bool:
    return next(paragraph.iterancestors(qn("w:tc")), None) is not None


def _check_unpacked_size(data: bytes) -> None:
    """zipfile never unpacks more than a part declares."""
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    if markup > LARGEST_FILE or sum(part.file_size for part in parts) > LARGEST_PACKAGE:
        raise InputError(
            f"unpacked, it is over the limit of {LARGEST_FILE >> 20} MB of text and markup, "
            f"or {LARGEST_PACKAGE >> 20} MB in all"
        )
