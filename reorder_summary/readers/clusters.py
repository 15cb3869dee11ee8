"""Read clusters: sets of articles on one subject, each in a folder or on a row."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from reorder_summary.dates import is_missing
from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import DEFAULT_LANGUAGE, language_for, split_sentences
from reorder_summary.options import DEFAULTS, Options
from reorder_summary.readers.assembly import name_documents, split_articles
from reorder_summary.readers.files import PathName, open_input
from reorder_summary.readers.objects import as_documents
from reorder_summary.readers.row_articles import declared_language, row_articles
from reorder_summary.readers.rows import ARTICLE_FIELDS, Row, as_listed, read_rows
from reorder_summary.types import Document, Sentence, as_sentences

logger = logging.getLogger(__name__)

_LISTS_OF_ARTICLES = ("documents", "articles")


@dataclass(frozen=True)
class KnownCluster:
    """Articles, with summaries of them in a known good order."""

    documents: list[Document]
    extracts: list[list[Sentence]]
    references: list[list[Sentence]]


def is_cluster(row: Row) -> bool:
    """Whether the row holds articles to summarise, and no summary of ours to work on."""
    has_articles = any(row.name_of(name) for name in (*_LISTS_OF_ARTICLES, "document"))
    return has_articles and not (row.name_of("sentences") or row.name_of("text"))


def cluster_documents(row: Row, options: Options = DEFAULTS) -> list[Document]:
    """Its list of `documents`, or the articles in its text."""
    if (listed := as_listed(row.get(*_LISTS_OF_ARTICLES))) is not None:
        with located(row.location):
            if not isinstance(listed, list):
                raise InputError(f"`documents` must be a list, but is {listed!r:.60}")
            return as_documents(listed, replace(_in_its_language(row, options), strict=False))
    articles = row_articles(row, options.text_fields(ARTICLE_FIELDS))
    return name_documents(split_articles(articles, row.location, options), row.location)


def _in_its_language(row: Row, options: Options) -> Options:
    declared = language_for("", options.language, declared_language(row))
    return options if declared is DEFAULT_LANGUAGE else replace(options, language=declared.code)


def usable_documents(row: Row, options: Options = DEFAULTS) -> list[Document]:
    """The `documents` beside a summary. A field of that name may be meant for something else."""
    if (listed := as_listed(row.get("documents"))) is None:
        return []
    try:
        if not isinstance(listed, list):
            raise InputError(f"it is {listed!r:.40}")
        return as_documents(
            listed, replace(_in_its_language(row, options), text_field=None, strict=False)
        )
    except InputError as error:
        logger.warning(
            "%s: `documents` is not a list of articles, and is not used (%s).", row.location, error
        )
        return []


def reference_texts(references: object) -> list[str]:
    """From one text, or from a list in which each is a text or its sentences."""
    if is_missing(references):
        return []
    listed = [listed] if isinstance(listed := as_listed(references), str) else listed
    if not isinstance(listed, list | tuple):
        raise InputError(f"`references` must be a text or a list, but is {references!r:.60}")
    return [
        each if isinstance(each, str) else " ".join(map(str, as_sentences(each))) for each in listed
    ]


def known_cluster(row: Row) -> KnownCluster:
    """From a row with `documents`, and with `extracts` or `references`."""
    documents = cluster_documents(row)
    with located(row.location):
        extracts, references = (_summaries(row.get(name)) for name in ("extracts", "references"))
    return KnownCluster(documents, extracts, references)


def read_known_clusters(path: PathName) -> Iterator[KnownCluster]:
    """One for each row of the file."""
    with open_input(path) as file:
        yield from map(known_cluster, read_rows(file, clusters=True))


def _summaries(listed: Any) -> list[list[Sentence]]:
    """Bare text, as another tool would hand it over."""
    if not isinstance(listed, list | None):
        raise InputError(f"expected a list of summaries, but got {listed!r:.60}")
    split = (split_sentences(each) if isinstance(each, str) else each for each in listed or ())
    return [[Sentence(sentence.text) for sentence in as_sentences(each)] for each in split]
