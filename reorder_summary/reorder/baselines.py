"""Reorderers that need no trained model."""

from __future__ import annotations

import logging
import random
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from reorder_summary.reorder.base import Arrangement, Reorderer, Task, canonical_order
from reorder_summary.types import Sentence, moment

if TYPE_CHECKING:
    from reorder_summary.arrays import Floats

logger = logging.getLogger(__name__)

EXACT_UP_TO = 12
BEAM_WIDTH = 512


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


class SimilarityOrder(Reorderer):
    """Puts similar sentences side by side, to maximise the coherence metric and show its ceiling.

    After Nayeem and Chali (2017), who search greedily; here the search is exact at summary sizes.
    The metric is symmetric, so the direction of the result is arbitrary.
    """

    name = "similarity"
    ignores_input_order = True
    is_thread_safe = True

    def __init__(
        self, similarities: Callable[[Sequence[Sentence]], Floats], max_sentences: int | None = None
    ) -> None:
        self.max_sentences = max_sentences
        self.similarities = similarities

    def arrange(self, task: Task) -> Arrangement:
        import numpy as np

        from reorder_summary.editor.search import cheapest_path

        sentences = task.sentences
        similarities = self.similarities(sentences)
        # The last row, which the search reads before any sentence is placed, is free.
        costs = np.vstack([-similarities, np.zeros(len(sentences))])
        path = cheapest_path(
            len(sentences),
            lambda beam: costs[beam.last],
            width=None if len(sentences) <= EXACT_UP_TO else BEAM_WIDTH,
        )
        # A path and its reverse tie, and rounding must not pick between them.
        return Arrangement(min(path, path[::-1]))
