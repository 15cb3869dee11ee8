"""Measure how well a reorderer restores shuffled texts.

In an `order` here, `order[k]` is the true position of the sentence that was placed k-th.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reorder_summary import __version__
from reorder_summary.batching import map_in_order
from reorder_summary.collection.articles import Collection
from reorder_summary.errors import InputError, located
from reorder_summary.eval.inputs import DataDigest, Text, as_entry, describe_reorderer
from reorder_summary.eval.metrics import ORDER_METRICS, Estimate, estimate, paired_p_value, tallies
from reorder_summary.options import ReordererSpec
from reorder_summary.readers.files import PathName, open_input
from reorder_summary.readers.rows import Row, read_rows
from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.registry import load_reorderer, takes_documents
from reorder_summary.text.words import letters
from reorder_summary.types import Sentence, Signature, permutation_in, records_of


@dataclass(frozen=True)
class Evaluation:
    """How much of the order came back, by each of `ORDER_METRICS`."""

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
        return {m: paired_p_value(ours[m][0] - theirs[m][0]) for m in ORDER_METRICS}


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
            yield [shuffle[index] for index in _as_permutation(predicted, len(shuffle))]

    return _measure(map(with_shuffles, texts), predict, parallel)


def _measure(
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


def _as_permutation(answer: Any, count: int) -> list[int]:
    if (indices := permutation_in(answer, count)) is None:
        raise InputError(f"the order {answer!r:.80} is not a permutation of 0 to {count - 1}")
    return indices


def _tally(orders: list[list[int]], units: list[int] | None) -> dict[str, NDArray[np.float64]]:
    """For each metric, a row of numerators and a row of denominators, with a column for a unit."""
    counted = [tallies(order) for order in orders]
    columns = np.unique(units or range(len(orders)), return_inverse=True)[1]
    return {
        name: np.array([np.bincount(columns, [text[name][n] for text in counted]) for n in (0, 1)])
        for name in ORDER_METRICS
    }


def evaluate_ordering(
    order: Callable[[list[Sentence]], Sequence[int]] | ReordererSpec,
    texts: Iterable[Iterable[object]],
    *,
    seed: int = 0,
) -> Evaluation:
    """Evaluate a reorderer, or its `order` method. One seed gives every one the same shuffles.

    A text is its sentences, or a mapping with `sentences` and perhaps `documents`.
    """
    owner = getattr(order, "__self__", None)
    if hasattr(order, "order") or not callable(order):
        owner = load_reorderer(order)
        order = owner.order
    name = (
        describe_reorderer(owner)
        if isinstance(owner, Reorderer)
        else getattr(order, "__name__", None)
    )
    digest = DataDigest()

    def as_text(given: object) -> Text:
        entry = as_entry(given)
        digest.add(entry.sentences, entry.documents)
        return Text(entry.sentences, entry.documents)

    found = restore(
        with_documents(order),
        map(as_text, records_of(texts)),
        [seed],
        parallel=isinstance(owner, Reorderer) and owner.is_thread_safe,
    )
    made = {"data": digest, "seeds": seed, "reorderers": name, "version": __version__}
    return replace(found, signature=Signature.of(made))


def with_documents(
    order: Callable[..., Sequence[int]],
) -> Callable[[list[Sentence], Any], Sequence[int]]:
    """A caller's own function need not take the articles."""
    if takes_documents(order) or isinstance(getattr(order, "__self__", None), Reorderer):
        return lambda texts, found: order(texts, documents=found) if found else order(texts)
    return lambda texts, found: order(texts)


def score_predictions(
    path: PathName, texts: Sequence[Text], repeats: int, limited: bool
) -> Evaluation:
    """Score the orders that another system wrote to a file.

    Rows are matched to texts by `id` if all have one, and otherwise in order.
    """
    with open_input(path) as file:
        rows = list(read_rows(file))
    scored = [text for text in texts if len(text.sentences) > 1]
    ids = [row.get("id") for row in rows]
    has_ids = None not in (*ids, *(text.id for text in scored))
    if has_ids and len(set(map(str, ids))) < len(ids):
        raise InputError(f"{file.name}: two rows have the same `id`; give one system in a file")
    if has_ids:
        by_id = dict(zip(map(str, ids), rows, strict=True))
        if missing := [text.id for text in scored if str(text.id) not in by_id]:
            raise InputError(
                f"{file.name}: {len(missing)} texts have no row, such as {missing[0]!r}"
            )
        row_of = {id(text): by_id[str(text.id)] for text in scored}
    else:
        if len(rows) not in (len(texts), len(scored)) and not (limited and len(rows) > len(texts)):
            raise InputError(f"{file.name}: it has {len(rows)} rows for {len(texts)} texts")
        row_of = dict(
            zip(map(id, texts if len(rows) >= len(texts) else scored), rows, strict=False)
        )
    return _measure(texts, lambda text: [_predicted_order(row_of[id(text)], text)] * repeats)


def _predicted_order(row: Row, text: Text) -> list[int]:
    """Sentences come first, since the `indices` beside them may count in a shuffled copy."""
    numbers = row.get("order", "indices", "prediction")
    listed = row.get("sentences")
    if isinstance(listed, list) and all(type(item) is int for item in listed):
        numbers, listed = listed, None
    if listed is None and numbers is not None:
        with located(row.location):
            return _as_permutation(numbers, len(text.sentences))
    places: defaultdict[str, list[int]] = defaultdict(list)
    for place, sentence in enumerate(text.sentences):
        places[letters(sentence.text)].insert(0, place)
    order = [(places[letters(s.text)] or [-1]).pop() for s in row.sentences()]
    if sorted(order) != list(range(len(text.sentences))):
        raise InputError(f"{row.location}: these are not the sentences of the text that it answers")
    return order
