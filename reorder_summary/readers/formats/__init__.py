"""Recognise a file's format. Each module here reads one, and is imported when it turns up."""

from __future__ import annotations

import re
from importlib import import_module
from typing import NamedTuple

from reorder_summary.errors import InputError, located
from reorder_summary.readers.assembly import Article
from reorder_summary.readers.files import InputFile


class _Format(NamedTuple):
    reader: str
    """A module here, and its function from a file to articles."""
    suffixes: str
    opening: str = "(?!)"


_PROLOGUE = r"(?:<[?!](?!doctype\s+html)[^<>]*>\s*|<!--[^<]*?-->\s*)*+"
_MAIL_HEADER = r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)"
_FORMATS = (
    _Format("pdf.read", ".pdf", r"%PDF-"),
    _Format("word.read", ".docx .docm", r"(?s)PK\x03\x04.*word/(?:_rels/)?document"),
    _Format("corpora.read_wiki_dump", "", r'<doc id="[^"]*" (?:\w+="[^"]*" )*?title="'),
    _Format("corpora.read_sgml", "", rf"{_PROLOGUE}(?:<\w+>\s*)?<DOC[\s>]"),
    _Format("web.read_feed", ".rss .atom", rf"{_PROLOGUE}<(?:rss|feed|rdf:RDF)[\s>]"),
    _Format("web.read_page", ".html .htm .xhtml", rf"{_PROLOGUE}<(?:!doctype\s+html|html)\b"),
    _Format("mail.read_mailbox", ".mbox", rf"From \S+ .*\d:\d\d.*\n{_MAIL_HEADER}{{2}}"),
    _Format("mail.read", ".eml", rf"{_MAIL_HEADER}*?(?:MIME-Version|Message-ID): "),
    _Format("subtitles.read", ".srt .vtt", r"WEBVTT\b|\d+\s+\d\d:\d\d:\d\d[,.]\d+ --> "),
    _Format("plain.read_markdown", ".md .markdown .mdown"),
)
_CONVERT_TO = {
    ".docx, or save it as plain text": ".doc .odt .rtf .pages .wpd",
    ".csv": ".xls .xlsx .xlsm .ods .numbers",
    "JSON Lines": ".parquet .feather .arrow .pkl .pickle .sqlite .db .yaml .yml .ipynb",
    ".pdf": ".ppt .pptx .odp .ps .djvu .xps",
    ".eml files": ".msg .pst .emlx",
    ".srt": ".ass .ssa .sub .sbv .ttml",
    ".html": ".epub .mobi .mht .mhtml .webarchive",
    "a folder by unpacking it": ".zip .tar .tgz .7z .rar .bz2 .xz .zst",
    "Markdown, or save it as plain text": ".xml .svg .css .js .tex",
}


def parse_articles(file: InputFile) -> list[Article]:
    """The articles of any file that is not made of rows."""
    with located(file.name):
        module, function = _reader_of(file).split(".")
        return list(getattr(import_module(f"{__name__}.{module}"), function)(file))


def _reader_of(file: InputFile) -> str:
    """What a file holds counts for more than what it is called."""
    opening = file.opening()
    by_content = (form for form in _FORMATS if re.match(form.opening, opening, re.IGNORECASE))
    by_name = (form for form in _FORMATS if file.suffix in form.suffixes.split())
    if form := next(by_content, None) or next(by_name, None):
        return form.reader
    suffix = ".rtf" if opening.startswith("{\\rtf") else file.suffix
    suffix = ".xml" if opening.startswith("<?xml") else suffix
    for target, suffixes in _CONVERT_TO.items():
        if suffix in suffixes.split():
            raise InputError(f"{suffix} is not read; convert it to {target}")
    return "plain.read"
