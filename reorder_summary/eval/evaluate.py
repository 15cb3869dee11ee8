"""Shuffle ordered texts, reorder them, and measure how much of the order comes back."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reorder_summary.batching import map_in_order
from reorder_summary.collection.articles import Collection
from reorder_summary.errors import InputError, located
from reorder_summary.eval.bootstrap import Estimate, estimate, paired_p_value
from reorder_summary.eval.ordering import METRICS, tallies
from reorder_summary.readers.sentences import permutation_in
from reorder_summary.signature import Signature
from reorder_summary.types import Sentence


@dataclass(frozen=True)
class Evaluation:
    metrics: dict[str, Estimate]
    orders: list[list[int]]
    """For each text evaluated, the true positions of its sentences in their predicted order."""
    skipped: int
    """Texts of fewer than two sentences, which have no order to find."""
    units: list[int] | None = None
    """For each order, the text or cluster with which it is resampled."""
    signature: Signature | None = field(default=None, compare=False)

    def p_values(self, baseline: Evaluation) -> dict[str, float | None]:
        """Test each metric against another evaluation of the same texts, by a permutation test."""
        if list(map(len, self.orders)) != list(map(len, baseline.orders)):
            raise InputError("the two evaluations are not of the same texts")
        ours, theirs = _tally(self.orders, self.units), _tally(baseline.orders, self.units)
        return {m: paired_p_value(ours[m][0] - theirs[m][0]) for m in METRICS}


@dataclass(frozen=True)
class Text:
    """Sentences in their right order."""

    sentences: list[Sentence]
    documents: Collection | None = None
    cluster: int | None = None
    id: object = None
    shuffles: Sequence[list[int]] = ()


def restore(
    order: Callable[[list[Sentence], Collection | None], Sequence[int]],
    texts: Iterable[Text],
    seeds: Sequence[int],
    parallel: bool = False,
) -> Evaluation:
    """Shuffle each text once for each seed, and have it reordered."""
    shufflers = [random.Random(seed) for seed in seeds]

    def with_shuffles(text: Text) -> Text:
        count = len(text.sentences)
        shuffles = [each.sample(range(count), count) for each in shufflers if count > 1]
        return replace(text, shuffles=shuffles)

    def predict(text: Text) -> Iterator[list[int]]:
        for shuffle in text.shuffles:
            predicted = order([text.sentences[position] for position in shuffle], text.documents)
            yield [shuffle[index] for index in as_permutation(predicted, len(shuffle))]

    return measure(map(with_shuffles, texts), predict, parallel)


def measure(
    texts: Iterable[Text], predict: Callable[[Text], Iterable[list[int]]], parallel: bool = False
) -> Evaluation:
    def predict_one(numbered: tuple[int, Text]) -> tuple[int, Text, list[list[int]]]:
        number, text = numbered
        with located(f"text {number}"):
            return number, text, list(predict(text)) if len(text.sentences) > 1 else []

    orders: list[list[int]] = []
    units: list[int] = []
    skipped = 0
    for number, text, found in map_in_order(predict_one, enumerate(texts, 1), parallel=parallel):
        skipped += len(text.sentences) < 2
        orders += found
        units += [number if text.cluster is None else text.cluster] * len(found)
    if not orders:
        raise InputError("no text has two or more sentences")
    metrics = {name: estimate(*counts) for name, counts in _tally(orders, units).items()}
    return Evaluation(metrics, orders, skipped, units)


def as_permutation(answer: Any, count: int) -> list[int]:
    if (indices := permutation_in(answer, count)) is None:
        raise InputError(f"the order {answer!r:.80} is not a permutation of 0 to {count - 1}")
    return indices


def _tally(orders: list[list[int]], units: list[int] | None) -> dict[str, NDArray[np.float64]]:
    """For each metric, a row of numerators and a row of denominators, with a column for a unit."""
    counted = [tallies(order) for order in orders]
    columns = np.unique(units or range(len(orders)), return_inverse=True)[1]
    return {
        name: np.array([np.bincount(columns, [text[name][n] for text in counted]) for n in (0, 1)])
        for name in METRICS
    }
