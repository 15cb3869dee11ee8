"""Read the SGML of DUC, TAC and TREC newswire."""

from __future__ import annotations

import datetime
import html
import re

from reorder_summary.errors import InputError
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile

_DOC = re.compile(r"<DOC(?:\s[^<>]*)?>", re.IGNORECASE)
_HEADLINE = re.compile(r"<(?:HEADLINE|HEAD|HL)>\s*(?:<P>)?([^<]*)", re.IGNORECASE)
_TEXT = re.compile(r"<TEXT(?:\s[^<>]*)?>(.*?)(</TEXT>|\Z)", re.IGNORECASE | re.DOTALL)
_DOC_ID = re.compile(r"<DOCNO>([^<]*)|<DOC\s+id=\"([^\"]*)", re.IGNORECASE)
_DATE_IN_ID = re.compile(r"(?<!\d)((?:19|20)\d{6}|[89]\d{5})(?!\d)")
_MONTH_FIRST_ID = re.compile(r"\s*LA(\d\d)(\d\d)(\d\d)-")  # the Los Angeles Times's
_DATE = re.compile(r"<(?:DATE1?|DATE_TIME|DD|PUBDATE)>\s*(?:<P>)?([^<]*)", re.IGNORECASE)
_PARAGRAPH_TAG = re.compile(r"</?P(?:\s[^<>]*)?>", re.IGNORECASE)
_OTHER_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_TYPESETTING_CODE = re.compile(r"&(?:LR|UR|QL|QC|QR|HT);")


def read(file: InputFile) -> list[Article]:
    """One article for each `<DOC>`, dated from its id, or else from its `<DATE>`."""
    content = file.whole()
    starts = [match.start() for match in _DOC.finditer(content)] or [0]
    articles = []
    for start, end in zip(starts, [*starts[1:], len(content)], strict=True):
        element = content[start:end]
        bodies = _TEXT.findall(element)
        if not bodies or not bodies[-1][1]:
            line = content.count("\n", 0, start) + 1
            raise InputError(f"the <DOC> at line {line} has no complete <TEXT> element")
        text = "\n\n".join(_plain_text(body) for body, _ in bodies)
        headlines = (" ".join(_plain_text(found).split()) for found in _HEADLINE.findall(element))
        headings = tuple(filter(None, headlines))
        articles.append(Article(text, _date(element), headings, title=next(iter(headings), None)))
    return articles


def _plain_text(body: str) -> str:
    text = _OTHER_TAG.sub("", _PARAGRAPH_TAG.sub("\n\n", body))
    text = html.unescape(_TYPESETTING_CODE.sub("", text).replace("&MD;", "\u2014"))
    if dateline := DEFAULT_LANGUAGE.dateline_length(text.lstrip()):
        text = text.lstrip()[dateline:]
    text = re.sub(r"(?<!`)`(?!`)", "'", text)
    return re.sub(r"(?<!\S)_(?!\S)", "\u2014", text)  # newswire's dash


def _date(element: str) -> object:
    found = _DOC_ID.search(element)
    identifier = (found[1] or found[2] or "") if found else ""
    stated = _DATE.search(element)
    written = stated[1].strip() if stated else None
    if written and re.fullmatch(r"[89]\d{5}", written):
        written = f"19{written}"
    if parts := _MONTH_FIRST_ID.match(identifier):
        digits = f"19{parts[3]}{parts[1]}{parts[2]}"
    else:
        digits = "".join(_DATE_IN_ID.findall(identifier)[:1])
    try:
        return datetime.date.fromisoformat(digits if len(digits) == 8 else f"19{digits}")
    except ValueError:
        return written
