"""Read the body of a Word file, with python-docx, as it stands with its changes accepted."""

from __future__ import annotations

import io
import re
import zipfile
from typing import Any

import docx
from docx.oxml.ns import qn

from reorder_summary.errors import InputError
from reorder_summary.limits import LARGEST_FILE, LARGEST_PACKAGE, check_sentence_count
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.outline import Heading

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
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
        document = docx.Document(io.BytesIO(data))
        styles = {style.style_id: style.name or "" for style in document.styles}
    except InputError:
        raise
    except Exception as error:  # a damaged file fails in many ways
        raise InputError(f"not a Word file, or a damaged one ({error!s:.120})") from None
    paragraphs: list[str] = []
    headings: list[str] = []
    outline: list[Heading] = []
    for paragraph in document.element.body.iter(qn("w:p")):
        if text := "".join(run.text for run in paragraph.xpath(_RUNS)).strip():
            is_label = _is_in_table(paragraph) and not _ENDS_A_SENTENCE.search(text[-9:])
            style = styles.get(paragraph.style, "")
            (headings if is_label or _NOT_PROSE.match(style) else paragraphs).append(text)
            if ranked := _OUTLINED.fullmatch(style):
                outline.append(Heading(text, int(ranked[1] or 0), len(paragraphs)))
            check_sentence_count(len(paragraphs))
    body = "\n\n".join(paragraphs)
    return [Article(body, None, tuple(headings), outline=tuple(outline), paragraphs=paragraphs)]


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
