"""Shuffle ordered texts, reorder them, and measure how much of the order comes back."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from reorder_summary.errors import InputError
from reorder_summary.eval.bootstrap import Estimate, estimate
from reorder_summary.eval.ordering import METRICS, tallies
from reorder_summary.text.types import Sentence, as_sentences


@dataclass(frozen=True)
class Evaluation:
    metrics: dict[str, Estimate]
    orders: list[list[int]]
    """For each text evaluated, the true positions of its sentences in their predicted order."""
    skipped: int
    """Texts of fewer than two sentences, which have no order to find."""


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
    counted = [tallies(found) for found in orders]
    metrics = {
        name: estimate([c[name][0] for c in counted], [c[name][1] for c in counted])
        for name in METRICS
    }
    return Evaluation(metrics, orders, skipped)
