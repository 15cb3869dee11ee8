"""Reorderers that need no model."""

from __future__ import annotations

import logging
import random
from collections.abc import Sequence

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.task import Arrangement, Task, canonical_order
from reorder_summary.types import moment

logger = logging.getLogger(__name__)


class OriginalOrder(Reorderer):
    name = "original"
    is_thread_safe = True

    def arrange(self, task: Task) -> Arrangement:
        return Arrangement(range(len(task.sentences)))


class RandomOrder(Reorderer):
    name = "random"
    is_thread_safe = True

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def arrange(self, task: Task) -> Arrangement:
        order, texts = canonical_order(task.sentences), task.texts
        # Seeding by content gives each text its own shuffle, whatever was reordered before it.
        random.Random(ascii((self.seed, [texts[i] for i in order]))).shuffle(order)
        return Arrangement(order)


class MetadataOrder(Reorderer):
    """Sorts by `fields` in turn. A sentence that lacks one follows those that have it."""

    is_thread_safe = True

    def __init__(self, name: str, fields: Sequence[str]) -> None:
        self.name = name
        self.fields = fields
        self._warned = False

    def arrange(self, task: Task) -> Arrangement:
        values = [
            [moment(s) if field == "date" else getattr(s, field) for field in self.fields]
            for s in task.sentences
        ]
        if not self._warned and all(row[0] is None for row in values):
            logger.warning("No sentence has a %s for %r to sort by.", self.fields[0], self.name)
            self._warned = True
        keys = [[(value is None, value) for value in row] for row in values]
        return Arrangement(sorted(range(len(keys)), key=keys.__getitem__))
