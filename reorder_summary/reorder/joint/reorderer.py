"""Order a set from one pass over all of it, and from what is known of its sources."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.decoders import best_path, find_decoder, probabilities
from reorder_summary.reorder.joint.network import Relations
from reorder_summary.reorder.joint.origins import with_origins
from reorder_summary.reorder.joint.packing import even_runs
from reorder_summary.reorder.learned import LearnedReorderer, confidence_from, texts_of
from reorder_summary.reorder.task import Arrangement, Task
from reorder_summary.types import Sentence

RelateTexts = Callable[[Sequence[str]], Relations]

OWN_DECODER = "beam"
# The head's memory grows with the square of this.
LARGEST_BLOCK = 256


def blocks(count: int) -> list[range]:
    return even_runs(count, math.ceil(count / LARGEST_BLOCK))


class JointReorderer(LearnedReorderer):
    def __init__(
        self,
        name: str,
        read: RelateTexts,
        decoder: str = OWN_DECODER,
        reload: Callable[[], Reorderer] | None = None,
    ) -> None:
        super().__init__(name, None, reload)
        self.read = read
        self.decoder = decoder
        self._plain_decoder = None if decoder == OWN_DECODER else find_decoder(decoder)

    def _relate(self, sentences: list[Sentence]) -> Relations:
        found = self.read(texts_of(sentences))
        return Relations(with_origins(found.precedence, sentences), found.succession)

    def arrange(self, task: Task) -> Arrangement:
        if len(task.sentences) > LARGEST_BLOCK:
            return self._arrange_in_blocks(task.sentences)
        found = self._relate(task.sentences)
        if self._plain_decoder:
            order = self._plain_decoder(found.precedence)
        else:
            order = best_path(found.precedence, found.succession, task.first)
        return Arrangement(order, confidence_from(found.precedence))

    def _arrange_in_blocks(self, sentences: list[Sentence]) -> Arrangement:
        """Rank each sentence within an arbitrary block, then order each stretch of the ranking."""
        runs = blocks(len(sentences))
        lateness = [
            probabilities(self._relate(sentences[run.start : run.stop]).precedence).mean(axis=0)
            for run in runs
        ]
        ranking = np.argsort(np.concatenate(lateness), kind="stable").tolist()
        order: list[int] = []
        steps: dict[tuple[int, int], float | None] = {}
        for run in runs:
            members = sorted(ranking[run.start : run.stop])
            within = self.arrange(Task([sentences[index] for index in members]))
            order += (members[index] for index in within.order)
            for a, b in pairwise(within.order):
                steps[members[a], members[b]] = within.confidence(a, b)
        return Arrangement(order, lambda a, b: steps.get((a, b)))
