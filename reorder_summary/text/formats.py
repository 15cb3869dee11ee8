"""Recognise a file's format, and turn it into documents."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from dataclasses import replace

from reorder_summary.errors import InputError, located
from reorder_summary.text.article import Article
from reorder_summary.text.dates import date_in_name, read_date
from reorder_summary.text.files import TextFile
from reorder_summary.text.layout import take_headings
from reorder_summary.text.limits import check_sentence_count
from reorder_summary.text.markdown import read_front_matter, read_markdown
from reorder_summary.text.multi_news import is_cluster, split_cluster
from reorder_summary.text.rows import Row, has_rows, read_rows
from reorder_summary.text.sgml import is_sgml, parse_sgml
from reorder_summary.text.types import Document
from reorder_summary.text.webpage import is_html, read_html, without_tags

logger = logging.getLogger(__name__)

ARTICLE_FIELDS = ("text", "body", "content", "article", "document", "full_text", "story")
_DATE_FIELDS = ("date", "published", "published_at", "publishedat", "publish_date", "pubdate")
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown")
_UNREAD_SUFFIXES = (".xml", ".rtf", ".svg", ".css", ".js")


def parse_documents(file: TextFile, text_field: str | None = None) -> list[Document]:
    if has_rows(file):
        documents = _from_rows(file, (text_field.lower(),) if text_field else ARTICLE_FIELDS)
    else:
        content = file.whole()
        with located(file.name):
            articles = parse_articles(content, file)
            documents = _counted(_from_article(article) for article in articles)
    if not any(s.has_words for document in documents for s in document.sentences):
        raise InputError(f"{file.name}: it holds no words")
    return name_documents(documents, file.name)


def parse_articles(content: str, file: TextFile) -> list[Article]:
    """The articles of any file that is not made of rows."""
    if is_sgml(content):
        return parse_sgml(content)
    if file.suffix in _HTML_SUFFIXES or is_html(content):
        return [read_html(content, file.name)]
    if file.suffix in _MARKDOWN_SUFFIXES:
        return [read_markdown(content, file.name)]
    if file.suffix in _UNREAD_SUFFIXES:
        raise InputError(f"{file.suffix} is not read; save it as plain text")
    article = read_front_matter(content, file.name)
    # In a Multi-News .src file, each line is a cluster.
    texts = article.body.split("\n") if is_cluster(file.first_line) else [article.body]
    return [replace(article, body=body) for text in texts for body in split_cluster(text)]


def row_documents(row: Row, text_fields: tuple[str, ...] = ARTICLE_FIELDS) -> list[Document]:
    """One document, or several if the row is a Multi-News cluster or a list of articles."""
    fields = {name.lower(): value for name, value in reversed(row.fields.items())}
    source = str(fields["source"]) if isinstance(fields.get("source"), str | int) else None
    date = read_date(next(filter(None, map(fields.get, _DATE_FIELDS)), None), row.location)
    if "sentences" in row.fields and not row.is_bare_list:
        return [Document(tuple(row.sentences()), source, date)]
    present = [fields[name] or "" for name in text_fields if name in fields]
    texts = row.fields["sentences"] if row.is_bare_list else present[:1]
    with located(row.location):
        if not texts or not all(isinstance(text, str) for text in texts):
            raise InputError(
                f"the row needs a `sentences` list or a `{text_fields[0]}` string, and has "
                f"{', '.join(row.fields) or 'no fields':.200}; --text-field names another"
            )
        bodies = [body for text in texts for body in split_cluster(without_tags(text))]
        return _counted(_from_article(Article(body, date), source) for body in bodies)


def name_documents(documents: list[Document], name: str) -> list[Document]:
    """Give each sentence the source, position and date that it does not have already."""
    named = []
    for number, document in enumerate(documents, start=1):
        source = document.source or (name if len(documents) == 1 else f"{name}#{number}")
        date = document.date or date_in_name(name)
        sentences = tuple(
            replace(
                sentence,
                source=sentence.source or source,
                position=position if sentence.position is None else sentence.position,
                date=sentence.date or date,
            )
            for position, sentence in enumerate(document.sentences)
        )
        named.append(replace(document, sentences=sentences, source=source, date=date))
    return named


def _from_rows(file: TextFile, text_fields: tuple[str, ...]) -> list[Document]:
    documents: list[Document] = []
    clusters = count = 0
    for row in read_rows(file, text_fields):
        found = row_documents(row, text_fields)
        if not found:
            logger.warning("Skipped %s: it holds no text", row.location)
        documents += found
        clusters += len(found) > 1
        count += sum(len(document.sentences) or 1 for document in found) or 1
        with located(file.name):
            check_sentence_count(count)
    if clusters > 1:
        logger.warning(
            "%s: its %d clusters are read as one; `table` takes them one by one.",
            file.name,
            clusters,
        )
    return documents


def _from_article(article: Article, source: str | None = None) -> Document:
    opening, body = take_headings(article.body)
    document = Document.from_text(body, source or None, article.date)
    return replace(document, headings=(*article.headings, *opening))


def _counted(documents: Iterator[Document]) -> list[Document]:
    kept, count = [], 0
    for document in documents:
        kept.append(document)
        count += len(document.sentences) or 1
        check_sentence_count(count)
    return kept
