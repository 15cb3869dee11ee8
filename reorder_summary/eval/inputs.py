"""The texts and summaries on which reorderers are measured, and their names in a signature."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath
from typing import Any

from reorder_summary.collection.articles import Collection, as_collection
from reorder_summary.errors import InputError
from reorder_summary.readers.documents import known_cluster, reference_texts, usable_documents
from reorder_summary.readers.files import InputFile, PathName, open_input
from reorder_summary.readers.rows import (
    ORDERED_FIELDS,
    check_texts,
    has_rows,
    plain_texts,
    read_rows,
)
from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.registry import describe_exactly
from reorder_summary.types import Sentence, as_sentences


@dataclass(frozen=True)
class Text:
    """Sentences in their right order."""

    sentences: list[Sentence]
    documents: Collection | None = None
    cluster: int | None = None
    id: object = None
    shuffles: Sequence[list[int]] = ()


@dataclass(frozen=True)
class Entry:
    """One summary of a coherence table."""

    sentences: list[Sentence]
    documents: Collection | None = None
    group: str | None = None
    cluster: str | None = None
    """What pairs it with the summaries of other groups."""
    references: Sequence[str] = ()


def describe_reorderer(loaded: Reorderer) -> str:
    """Its name, with a hash of its weights if it has any."""
    return describe_exactly(loaded.name) if loaded.reload else loaded.name


def as_entry(summary: Any) -> Entry:
    """From a list of sentences, or from a mapping with `sentences` and more."""
    if not (isinstance(summary, Mapping) and "sentences" in summary):
        return Entry(as_sentences(summary))
    group, cluster = (
        None if (v := summary.get(n)) is None else str(v) for n in ("group", "cluster")
    )
    documents, references = (
        as_collection(summary.get("documents")),
        reference_texts(summary.get("references")),
    )
    return Entry(as_sentences(summary["sentences"]), documents, group, cluster, references)


def read_test_set(path: PathName, limit: int | None, with_articles: bool) -> list[Text]:
    """The texts that `evaluate` shuffles: one for each line, row or summary of a cluster."""
    with open_input(path) as file:
        texts = list(islice(_texts(file, with_articles), limit))
    check_texts([text.sentences for text in texts], file.name)
    return texts


def _texts(file: InputFile, with_articles: bool) -> Iterator[Text]:
    if not has_rows(file):
        yield from map(Text, plain_texts(file))
        return
    for number, row in enumerate(read_rows(file, ORDERED_FIELDS, clusters=True)):
        own = row.get("id")
        if not any(map(row.name_of, ("sentences", *ORDERED_FIELDS))) and row.name_of("documents"):
            if not (row.name_of("extracts") or row.name_of("references")):
                raise InputError(f"{row.location}: a cluster needs `extracts` or `references`")
            known = known_cluster(row)
            cluster = Collection(known.documents) if with_articles and known.documents else None
            for place, summary in enumerate(
                known.extracts if row.name_of("extracts") else known.references
            ):
                yield Text(summary, cluster, number, None if own is None else f"{own}.{place}")
        else:
            documents = usable_documents(row) if with_articles else []
            yield Text(
                row.sentences(ORDERED_FIELDS), Collection(documents) if documents else None, id=own
            )


class DataDigest:
    """A short hash of all that a reorderer is shown, except the folder that the files are in."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()

    def add(
        self, sentences: Sequence[Sentence], articles: Collection | None, *more: object
    ) -> None:
        """Take in one text or summary."""
        texts = [sentences, *(each.sentences for each in (articles.articles if articles else ()))]
        self._hash.update(ascii((list(map(_described, texts)), more)).encode())

    def __str__(self) -> str:
        return self._hash.hexdigest()[:8]


def _described(sentences: Iterable[Sentence]) -> list[object]:
    return [(s.text, PurePath(s.source or "").name, s.position, str(s.date)) for s in sentences]
