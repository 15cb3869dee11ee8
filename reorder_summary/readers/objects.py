"""Take articles as Python programs hold them, without importing the libraries that they use."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import replace
from typing import Any

from reorder_summary.dates import is_missing
from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import find_language
from reorder_summary.options import DEFAULTS, Options
from reorder_summary.readers.assembly import Article, completed, split_articles
from reorder_summary.readers.boilerplate import without_footers
from reorder_summary.readers.chunks import Chunks, with_chunks_joined
from reorder_summary.readers.formats.tables import only_long_field
from reorder_summary.readers.row_articles import listed_article, row_articles
from reorder_summary.readers.rows import ARTICLE_FIELDS, SAMPLED_ROWS, Row, as_listed, rows_in
from reorder_summary.readers.sentences import as_sentences, records_of
from reorder_summary.text.blocks import Block
from reorder_summary.types import Document

logger = logging.getLogger(__name__)

_ADVICE = "use read_documents(path) for files, or [text] for one article"
_PATH = re.compile(r"[\w.~:*-]*[/\\][\w./\\*?=&%-]*|[\w-]+\.[a-z][a-z\d]{1,5}")
_LONGEST_PATH = 260


def as_documents(documents: object, options: Options = DEFAULTS) -> list[Document]:
    """From Documents, strings, lists, mappings, a data frame, or another library's objects.

    One that has no source is called by its place in the list, from 0.
    """
    fields: Sequence[str] = (options.text_field,) if options.text_field else ARTICLE_FIELDS
    code = None if options.language is None else find_language(options.language).code
    if isinstance(documents, Mapping):
        documents = [row.fields for row in rows_in(documents, "the documents", fields)]
    elif isinstance(documents, Document) or _is_sumy_document(documents):
        documents = [documents]
    if not isinstance(documents, Iterable) or isinstance(documents, str | bytes):
        raise InputError(f"expected a list of documents, but got {documents!r:.60}; {_ADVICE}")
    documents = list(records_of(documents)) if isinstance(documents, Sized) else documents
    if isinstance(documents, list) and documents and all(map(_is_a_path, documents)):
        raise InputError(
            f"expected a list of documents, but got the path {documents[0]!r:.60}; {_ADVICE}"
        )
    if isinstance(documents, list) and not options.text_field:
        records = (each for each in documents[:SAMPLED_ROWS] if isinstance(each, Mapping))
        sample = [Row({str(name): value for name, value in each.items()}, "") for each in records]
        if not any(row.name_of(name) for row in sample for name in fields):
            fields = (*fields, *filter(None, [only_long_field([row.fields for row in sample])]))
    slots: list[tuple[int, Document | None]] = []

    def unsplit(items: Iterable[object]) -> Iterator[Article]:
        for number, item in enumerate(items):
            if isinstance(item, Document):
                is_other = code not in (None, item.language)
                slots.append((number, replace(item, language=code) if is_other else item))
                continue
            if not (articles := _articles(item, f"document {number}", fields)):
                if options.strict:
                    raise InputError(f"document {number}: it holds no text")
                logger.warning("Skipped document %d: it holds no text", number)
            slots.extend((number, None) for _ in articles)
            yield from articles

    items = with_chunks_joined(documents)
    split = iter(split_articles(unsplit(items), "the documents", options))
    found = [ready or completed(next(split), str(number)) for number, ready in slots]
    return found if all(ready for _, ready in slots) else without_footers(found)


def _is_a_path(item: object) -> bool:
    if not isinstance(item, str) or len(item) > _LONGEST_PATH or not item.strip(". "):
        return False
    return os.path.exists(item) or bool(_PATH.fullmatch(item))


def _is_sumy_document(item: object) -> bool:
    return hasattr(getattr(item, "document", item), "paragraphs") and hasattr(
        getattr(item, "document", item), "sentences"
    )


def _articles(item: Any, location: str, fields: Sequence[str]) -> list[Article]:
    if isinstance(item, Chunks):
        row = Row({**item.metadata, fields[0]: item.text}, location)
        return [replace(each, page_numbers=item.pages) for each in row_articles(row, fields)]
    if _is_sumy_document(item):
        sentences = getattr(item, "document", item).sentences
        return [Article(location=location, sentences=as_sentences(sentences))]
    if hasattr(item, "page_content"):
        item = {**item.metadata, fields[0]: item.page_content}
    if isinstance(item, Mapping):
        return row_articles(Row({str(k): v for k, v in item.items()}, location), fields)
    if isinstance(text := getattr(item, "text", item), str):
        return (
            [Article([Block(text)], location=location, has_headline=False)] if text.strip() else []
        )
    if isinstance(listed := as_listed(item), list):
        with located(location):
            return listed_article(listed, Article(location=location, has_headline=False))
    if is_missing(item):
        return []
    advice = "; use read_documents(paths) for files" * isinstance(item, os.PathLike)
    raise InputError(
        f"{location}: a document is a Document, a string, a list or a mapping, "
        f"but got {item!r:.60}{advice}"
    )
