"""A short hash of test data, for a signature."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from reorder_summary.collection.articles import Collection
from reorder_summary.types import Sentence


class DataDigest:
    """Names all that a reorderer is shown, except the folder that the files happen to be in."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()

    def add(
        self, sentences: Sequence[Sentence], articles: Collection | None, *more: object
    ) -> None:
        texts = [sentences, *(each.sentences for each in (articles.articles if articles else ()))]
        self._hash.update(ascii((list(map(_described, texts)), more)).encode())

    def __str__(self) -> str:
        return self._hash.hexdigest()[:8]


def _described(sentences: Iterable[Sentence]) -> list[object]:
    return [(s.text, PurePath(s.source or "").name, s.position, str(s.date)) for s in sentences]
