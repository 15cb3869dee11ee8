"""Reorderers that need no model."""

from __future__ import annotations

import logging
import random
from collections.abc import Sequence

from reorder_summary.reorder.base import Reorderer, canonical_order
from reorder_summary.types import Sentence, moment

logger = logging.getLogger(__name__)


class OriginalOrder(Reorderer):
    name = "original"
    is_thread_safe = True

    def _order(self, sentences: list[Sentence]) -> range:
        return range(len(sentences))


class RandomOrder(Reorderer):
    name = "random"
    is_thread_safe = True

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def _order(self, sentences: list[Sentence]) -> list[int]:
        order = canonical_order(sentences)
        # Seeding by content gives each text its own shuffle, whatever was reordered before it.
        random.Random(ascii((self.seed, [sentences[i].text for i in order]))).shuffle(order)
        return order


class MetadataOrder(Reorderer):
    """Sorts by `fields` in turn. A sentence that lacks one follows those that have it."""

    is_thread_safe = True

    def __init__(self, name: str, fields: Sequence[str]) -> None:
        self.name = name
        self.fields = fields
        self._warned = False

    def _order(self, sentences: list[Sentence]) -> list[int]:
        values = [
            [moment(s) if field == "date" else getattr(s, field) for field in self.fields]
            for s in sentences
        ]
        if not self._warned and all(row[0] is None for row in values):
            logger.warning("No sentence has a %s for %r to sort by.", self.fields[0], self.name)
            self._warned = True
        return sorted(range(len(values)), key=lambda i: [(v is None, v) for v in values[i]])
