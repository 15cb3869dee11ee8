"""Order a set from one pass over all of it, and from what is known of its sources."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from reorder_summary.collection.matching import Place
from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.decoders import best_path, find_decoder, probabilities
from reorder_summary.reorder.joint import reasons
from reorder_summary.reorder.joint.network import Relations
from reorder_summary.reorder.joint.odds import Odds, from_articles, from_origins
from reorder_summary.reorder.joint.packing import even_runs
from reorder_summary.reorder.joint.points import by_support
from reorder_summary.reorder.joint.weights import CueWeights, load_weights
from reorder_summary.reorder.learned import LearnedReorderer, confidence_from, texts_of
from reorder_summary.reorder.task import Arrangement, Task

RelateTexts = Callable[[Sequence[str]], Relations]

OWN_DECODER = "beam"
# The head's memory grows with the square of this.
LARGEST_BLOCK = 256


def blocks(count: int) -> list[range]:
    return even_runs(count, math.ceil(count / LARGEST_BLOCK))


def one_article_order(places: Sequence[list[Place]]) -> list[int] | None:
    """The sentences that were found, in the order of the earliest article that has them all."""
    found = {n: {p.article: p for p in each} for n, each in enumerate(places) if each}
    shared = set.intersection(*map(set, found.values())) if len(found) > 1 else set()
    return sorted(found, key=lambda n: found[n][min(shared)]) if shared else None


class JointReorderer(LearnedReorderer):
    def __init__(
        self,
        name: str,
        read: RelateTexts,
        decoder: str = OWN_DECODER,
        reload: Callable[[], Reorderer] | None = None,
        weights: CueWeights | None = None,
    ) -> None:
        super().__init__(name, None, reload)
        self.read = read
        self.decoder = decoder
        self.weights = weights or load_weights()
        self._plain_decoder = None if decoder == OWN_DECODER else find_decoder(decoder)

    def arrange(self, task: Task) -> Arrangement:
        if any(sentence.support for sentence in task.sentences):
            return by_support(task.sentences)
        as_written = one_article_order(task.places)
        if as_written and len(as_written) == len(task.sentences):
            return self._as_written(as_written)
        if len(task.sentences) > LARGEST_BLOCK:
            found = self._arrange_in_blocks(task)
        else:
            found = self._arrange_block(task)
        if not as_written:
            return found
        # The model places only the sentences that are not the article's.
        own, rest = set(as_written), iter(as_written)
        return replace(found, order=[next(rest) if n in own else n for n in found.order])

    def _as_written(self, order: list[int]) -> Arrangement:
        place, sure = np.argsort(order), self.weights.one_article
        return Arrangement(
            order,
            lambda a, b: 0.5 + (sure - 0.5) * float(np.sign(place[b] - place[a])),
            lambda a, b: reasons.SAME_ARTICLE,
        )

    def _arrange_block(self, task: Task) -> Arrangement:
        odds = self._weigh(task)
        logits = odds.precedence
        if self._plain_decoder:
            order = self._plain_decoder(logits)
        else:
            order = best_path(logits, odds.succession, task.first, odds.flow, odds.reader_costs)
        return Arrangement(order, confidence_from(logits * odds.calibration), odds.reason)

    def _weigh(self, task: Task) -> Odds:
        weigh = from_articles if task.cluster else from_origins
        return weigh(task, self.read(texts_of(task.sentences)), self.weights)

    def _arrange_in_blocks(self, task: Task) -> Arrangement:
        """Rank each sentence within an arbitrary block, then order each stretch of the ranking."""
        runs = blocks(len(task.sentences))
        lateness = [
            probabilities(self._weigh(task.permuted(run)).precedence).mean(axis=0) for run in runs
        ]
        ranking = np.argsort(np.concatenate(lateness), kind="stable").tolist()
        order: list[int] = []
        sure: dict[tuple[int, int], float | None] = {}
        why: dict[tuple[int, int], str | None] = {}
        for run in runs:
            members = sorted(ranking[run.start : run.stop])
            within = self._arrange_block(replace(task.permuted(members), first=None))
            within = within.restored(members)
            order += within.order
            for step in pairwise(within.order):
                sure[step], why[step] = within.confidence(*step), within.reason(*step)
        return Arrangement(order, lambda a, b: sure.get((a, b)), lambda a, b: why.get((a, b)))
