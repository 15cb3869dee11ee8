"""Take articles as Python programs hold them, without importing the libraries that they use."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from os import PathLike
from typing import Any

from reorder_summary.dates import is_missing
from reorder_summary.errors import InputError
from reorder_summary.readers.article import Article, completed, split_articles
from reorder_summary.readers.row_articles import row_articles
from reorder_summary.readers.rows import ARTICLE_FIELDS, Row, rows_in
from reorder_summary.readers.sentences import as_sentences, records_of
from reorder_summary.types import Document

logger = logging.getLogger(__name__)


def as_documents(
    documents: object,
    *,
    text_field: str | None = None,
    abbreviations: Sequence[str] = (),
    strict: bool = False,
) -> list[Document]:
    """From Documents, strings, mappings, a data frame, or sumy's, spaCy's or LangChain's objects.

    One that has no source is called by its place in the list, from 0.
    """
    fields = (text_field,) if text_field else ARTICLE_FIELDS
    if isinstance(documents, Mapping):
        documents = [row.fields for row in rows_in(documents, "the documents", fields)]
    elif isinstance(documents, Document) or _is_sumy_document(documents):
        documents = [documents]
    if not isinstance(documents, Iterable) or isinstance(documents, str | bytes):
        raise InputError(
            f"expected a list of documents, but got {documents!r:.60}; "
            "use read_documents(path) for files, or [text] for one article"
        )
    slots: list[tuple[int, Document | None]] = []

    def unsplit(items: Iterable[object]) -> Iterator[Article]:
        for number, item in enumerate(items):
            if isinstance(item, Document):
                slots.append((number, item))
                continue
            if not (articles := _articles(item, f"document {number}", fields)):
                if strict:
                    raise InputError(f"document {number}: it holds no text")
                logger.warning("Skipped document %d: it holds no text", number)
            slots.extend((number, None) for _ in articles)
            yield from articles

    split = iter(
        split_articles(
            unsplit(_with_pages_joined(records_of(documents))), "the documents", abbreviations
        )
    )
    return [ready or completed(next(split), str(number)) for number, ready in slots]


def _with_pages_joined(items: Iterable[Any]) -> Iterator[object]:
    """LangChain's PDF loaders give a document for each page."""

    def file_of(item: Any) -> object:
        is_page = hasattr(item, "page_content") and "page" in item.metadata
        return item.metadata.get("source") if is_page else None

    for file, group in groupby(items, key=file_of):
        if file is None:
            yield from group
        else:
            pages = list(group)
            yield {**pages[0].metadata, "text": "\n\f".join(page.page_content for page in pages)}


def _is_sumy_document(item: object) -> bool:
    return hasattr(getattr(item, "document", item), "paragraphs") and hasattr(
        getattr(item, "document", item), "sentences"
    )


def _articles(item: Any, location: str, fields: Sequence[str]) -> list[Article]:
    if _is_sumy_document(item):
        sentences = getattr(item, "document", item).sentences
        return [Article("", location=location, sentences=as_sentences(sentences))]
    if hasattr(item, "page_content"):
        item = {**item.metadata, fields[0]: item.page_content}
    if isinstance(item, Mapping):
        return row_articles(Row({str(k): v for k, v in item.items()}, location), fields)
    if isinstance(text := getattr(item, "text", item), str):
        return [Article(text, location=location, has_headline=False)] if text.strip() else []
    if is_missing(item):
        return []
    advice = "; use read_documents(paths) for files" * isinstance(item, PathLike)
    raise InputError(
        f"{location}: a document is a Document, a string or a mapping, but got {item!r:.60}{advice}"
    )
