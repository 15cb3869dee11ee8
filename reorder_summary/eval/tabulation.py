"""Score every order of every summary, and test the rows against one another."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol

from reorder_summary.batching import map_in_order
from reorder_summary.collection.articles import Collection
from reorder_summary.errors import InputError, located
from reorder_summary.eval.bootstrap import RESAMPLES, holm, paired_p_value
from reorder_summary.eval.coherence import Coherence
from reorder_summary.eval.digest import DataDigest
from reorder_summary.eval.rouge import MEASURES, Rouge
from reorder_summary.eval.table import CoherenceTable, TableRow
from reorder_summary.signature import Signature
from reorder_summary.types import Sentence

logger = logging.getLogger(__name__)

# A corrected p can fall below 0.05 only if the resamples far outnumber the tests.
_RESAMPLES_FOR_A_TEST = 100
_MOST_RESAMPLES = 20_000


@dataclass(frozen=True)
class Entry:
    sentences: list[Sentence]
    documents: Collection | None = None
    group: str | None = None
    cluster: str | None = None
    """What pairs it with the summaries of other groups."""
    references: Sequence[str] = ()


OrderAt = Callable[[Entry, Sequence[float]], Sequence[Sequence[int]]]
"""Gives a summary's order at each λ. Only a reorderer that maximises the metric varies it."""
_RowKey = tuple[str | None, str]
_Column = str | float
_Cells = dict[_Column, dict[object, list[float]]]
"""A row's scores, by column and cluster."""


class Scorer(Protocol):
    signature: Signature

    def score(self, sentences: Iterable[object]) -> float | None: ...


@dataclass(frozen=True)
class Scorers:
    metric: Coherence
    lambdas: Sequence[float]
    learned: Mapping[str, Scorer]
    """`order` and `rating`, if they are wanted."""
    rouge: Callable[[], Rouge | None]
    """Called only once a summary has references."""

    def scores(self, entry: Entry, orders: Sequence[Sequence[int]]) -> dict[_Column, float]:
        versions = {tuple(order): [entry.sentences[index] for index in order] for order in orders}
        others = {order: self._others(entry, version) for order, version in versions.items()}
        by_lambda = [others[tuple(order)] for order in orders]
        found: dict[_Column, float] = {
            n: fmean(each[n] for each in by_lambda) for n in by_lambda[0]
        }
        for at, order in zip(self.lambdas, orders, strict=True):
            found[at] = self.metric.score(versions[tuple(order)]).at(at) or 0.0
        return found

    def _others(self, entry: Entry, version: list[Sentence]) -> dict[str, float]:
        found = {name: scorer.score(version) or 0.0 for name, scorer in self.learned.items()}
        rouge = self.rouge() if entry.references else None
        lines = "\n".join(" ".join(sentence.text.split()) for sentence in version)
        return found | (rouge.score(lines, entry.references) if rouge else {})


def tabulate(
    entries: Iterable[Entry],
    orderers: Mapping[str, OrderAt],
    scorers: Scorers,
    correct: bool,
    parallel: bool = False,
) -> CoherenceTable:
    def score_entry(
        numbered: tuple[int, Entry],
    ) -> tuple[int, Entry, dict[str, dict[_Column, float]]]:
        number, entry = numbered
        if len(entry.sentences) < 2:
            return number, entry, {}
        with located(f"summary {number}"):
            orders = {name: order_at(entry, scorers.lambdas) for name, order_at in orderers.items()}
            return number, entry, {name: scorers.scores(entry, o) for name, o in orders.items()}

    cells: defaultdict[_RowKey, _Cells] = defaultdict(
        lambda: defaultdict(lambda: defaultdict(list))
    )
    counted = skipped = 0
    digest = DataDigest()
    lengths: dict[str | None, list[int]] = {}
    for number, entry, scored in map_in_order(
        score_entry, enumerate(entries, 1), parallel=parallel
    ):
        lengths.setdefault(entry.group, [])
        digest.add(entry.sentences, entry.documents, entry.group, entry.references)
        if len(entry.sentences) < 2:
            skipped += 1
            continue
        counted += 1
        lengths[entry.group].append(len(entry.sentences))
        for name, scores in scored.items():
            for column, score in scores.items():
                cells[entry.group, name][column][entry.cluster or number].append(score)
    if not counted:
        raise InputError("no summary has two or more sentences")
    for group in (group for group, found in lengths.items() if not found):
        logger.warning("The group %r has no row: none of its summaries has two sentences.", group)
    # The first group stays the baseline, even if its first summary was too short to score.
    ordered = {(g, name): cells[g, name] for g in lengths if lengths[g] for name in orderers}
    p_values, resamples = _test(ordered, correct)
    rows = [
        _row(key, found, p_values[key], scorers.lambdas, lengths[key[0]])
        for key, found in ordered.items()
    ]
    signatures = {f"{name}_signature": each.signature for name, each in scorers.learned.items()}
    rouge = scorers.rouge() if any(row.rouge for row in rows) else None
    return CoherenceTable(
        list(scorers.lambdas),
        rows,
        counted,
        skipped,
        scorers.metric.signature.extended({"data": digest}),
        signatures.get("order_signature"),
        signatures.get("rating_signature"),
        rouge.signature if rouge else None,
        "holm" if correct else None,
        resamples,
    )


def _test(
    cells: Mapping[_RowKey, _Cells], correct: bool
) -> tuple[defaultdict[_RowKey, dict[_Column, float]], int]:
    first = next(iter(cells))
    differences: dict[tuple[_RowKey, _Column], list[float]] = {}
    for key in list(cells)[1:]:
        baseline = cells[first if key[1] == first[1] else (key[0], first[1])]
        for column, own in cells[key].items():
            other = baseline.get(column, {})
            differences[key, column] = [fmean(own[c]) - fmean(other[c]) for c in own if c in other]
    needed = min(_RESAMPLES_FOR_A_TEST * len(differences), _MOST_RESAMPLES)
    resamples = max(RESAMPLES, needed * correct)
    raw = {cell: paired_p_value(found, resamples=resamples) for cell, found in differences.items()}
    tested = {cell: p for cell, p in raw.items() if p is not None}
    adjusted = holm(list(tested.values())) if correct else tested.values()
    p_values: defaultdict[_RowKey, dict[_Column, float]] = defaultdict(dict)
    for (key, column), p in zip(tested, adjusted, strict=True):
        p_values[key][column] = p
    return p_values, resamples


def _row(
    key: _RowKey,
    cells: _Cells,
    p: Mapping[_Column, float],
    lambdas: Sequence[float],
    lengths: Sequence[int],
) -> TableRow:
    values = {
        column: [v for each in found.values() for v in each] for column, found in cells.items()
    }
    means = {column: fmean(found) for column, found in values.items()}
    has_rouge = MEASURES[0] in means
    return TableRow(
        key[1],
        [means[at] for at in lambdas],
        [p.get(at) for at in lambdas],
        means.get("order"),
        p.get("order"),
        means.get("rating"),
        p.get("rating"),
        {name: means[name] for name in MEASURES} if has_rouge else None,
        {name: p.get(name) for name in MEASURES} if has_rouge else None,
        key[0],
        len(lengths),
        fmean(lengths),
    )
