"""Recognise a file's format, and read its articles."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module

from reorder_summary.errors import InputError, located
from reorder_summary.options import Options
from reorder_summary.readers.article import Article, name_documents, split_articles
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.row_articles import articles_in_rows
from reorder_summary.readers.rows import ARTICLE_FIELDS, has_rows, read_rows
from reorder_summary.types import Document


@dataclass(frozen=True)
class _Format:
    module: str
    """Under `formats`, with a function `read(file)`. It is imported when its format turns up."""
    suffixes: str
    opening: str = "(?!)"


_PROLOGUE = r"(?:<[?!](?!doctype\s+html)[^<>]*>\s*|<!--[^<]*?-->\s*)*+"
_MAIL_HEADER = r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)"
_FORMATS = (
    _Format("pdf", ".pdf", r"%PDF-"),
    _Format("word", ".docx .docm", r"(?s)PK\x03\x04.*word/(?:_rels/)?document"),
    _Format("wiki_dump", "", r'<doc id="[^"]*" (?:\w+="[^"]*" )*?title="'),
    _Format("sgml", "", rf"{_PROLOGUE}(?:<\w+>\s*)?<DOC[\s>]"),
    _Format("feed", ".rss .atom", rf"{_PROLOGUE}<(?:rss|feed|rdf:RDF)[\s>]"),
    _Format("webpage", ".html .htm .xhtml", rf"{_PROLOGUE}<(?:!doctype\s+html|html)\b"),
    _Format("mail", ".eml", rf"{_MAIL_HEADER}*?(?:MIME-Version|Message-ID): "),
    _Format("subtitles", ".srt .vtt", r"WEBVTT\b|\d+\s+\d\d:\d\d:\d\d[,.]\d+ --> "),
    _Format("markdown", ".md .markdown .mdown"),
)
_CONVERT_TO = {
    ".docx, or save it as plain text": ".doc .odt .rtf .pages .wpd",
    ".csv": ".xls .xlsx .xlsm .ods .numbers",
    "JSON Lines": ".parquet .feather .arrow .pkl .pickle .sqlite .db .yaml .yml .ipynb",
    ".pdf": ".ppt .pptx .odp .ps .djvu .xps",
    ".eml files": ".msg .mbox .pst .emlx",
    ".srt": ".ass .ssa .sub .sbv .ttml",
    ".html": ".epub .mobi .mht .mhtml .webarchive",
    "a folder by unpacking it": ".zip .tar .tgz .7z .rar .bz2 .xz .zst",
    "Markdown, or save it as plain text": ".xml .svg .css .js .tex",
}


def parse_documents(file: InputFile, options: Options) -> list[Document]:
    articles: Iterable[Article]
    if has_rows(file):
        fields = (options.text_field,) if options.text_field else ARTICLE_FIELDS
        articles = articles_in_rows(read_rows(file, fields), fields, file.name)
    else:
        articles = parse_articles(file)
    documents = split_articles(articles, file.name, options)
    if not any(s.has_words for document in documents for s in document.sentences):
        raise InputError(f"{file.name}: it holds no words")
    return name_documents(documents, file.name)


def parse_articles(file: InputFile) -> list[Article]:
    """The articles of any file that is not made of rows."""
    with located(file.name):
        module = import_module(f"reorder_summary.readers.formats.{_format_of(file)}")
        return list(module.read(file))


def _format_of(file: InputFile) -> str:
    """What a file holds counts for more than what it is called."""
    opening = file.opening()
    by_content = (form for form in _FORMATS if re.match(form.opening, opening, re.IGNORECASE))
    by_name = (form for form in _FORMATS if file.suffix in form.suffixes.split())
    if form := next(by_content, None) or next(by_name, None):
        return form.module
    suffix = ".rtf" if opening.startswith("{\\rtf") else file.suffix
    suffix = ".xml" if opening.startswith("<?xml") else suffix
    for target, suffixes in _CONVERT_TO.items():
        if suffix in suffixes.split():
            raise InputError(f"{suffix} is not read; convert it to {target}")
    return "plain"
