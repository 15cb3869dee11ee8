"""Shuffle ordered texts, reorder them, and measure how much of the order comes back."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reorder_summary.errors import InputError
from reorder_summary.eval.bootstrap import Estimate, estimate, paired_p_value
from reorder_summary.eval.ordering import METRICS, tallies
from reorder_summary.types import Sentence, as_sentences


@dataclass(frozen=True)
class Evaluation:
    metrics: dict[str, Estimate]
    orders: list[list[int]]
    """For each text evaluated, the true positions of its sentences in their predicted order."""
    skipped: int
    """Texts of fewer than two sentences, which have no order to find."""

    def p_values(self, baseline: Evaluation) -> dict[str, float | None]:
        """Test each metric against another evaluation of the same texts, by paired bootstrap."""
        if list(map(len, self.orders)) != list(map(len, baseline.orders)):
            raise InputError("the two evaluations are not of the same texts")
        ours, theirs = _tally(self.orders), _tally(baseline.orders)
        return {m: paired_p_value(ours[m][0] - theirs[m][0], ours[m][1]) for m in METRICS}


def evaluate_ordering(
    order: Callable[[list[Sentence]], Sequence[int]],
    texts: Iterable[Iterable[object]],
    *,
    seed: int = 0,
) -> Evaluation:
    """Evaluate a reorderer's `order` method. One seed gives every reorderer the same shuffles."""
    rng = random.Random(seed)
    orders, skipped = [], 0
    for number, text in enumerate(texts, start=1):
        sentences = as_sentences(text)
        if len(sentences) < 2:
            skipped += 1
            continue
        shuffle = rng.sample(range(len(sentences)), len(sentences))
        try:
            predicted = order([sentences[position] for position in shuffle])
        except InputError as error:
            raise InputError(f"text {number}: {error}") from None
        orders.append([shuffle[index] for index in predicted])
    if not orders:
        raise InputError("no text has two or more sentences")
    metrics = {name: estimate(*counts) for name, counts in _tally(orders).items()}
    return Evaluation(metrics, orders, skipped)


def _tally(orders: list[list[int]]) -> dict[str, NDArray[np.float64]]:
    """For each metric, a row of numerators and a row of denominators."""
    counted = [tallies(order) for order in orders]
    return {name: np.array([text[name] for text in counted], dtype=float).T for name in METRICS}
