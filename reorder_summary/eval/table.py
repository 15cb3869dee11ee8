"""The coherence table: score each reorderer on every summary, and test the rows for differences."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from statistics import fmean
from typing import Any

from reorder_summary import __version__
from reorder_summary.batching import map_in_order
from reorder_summary.coherence import Coherence
from reorder_summary.errors import InputError, located
from reorder_summary.eval.inputs import DataDigest, Entry, as_entry, describe_reorderer
from reorder_summary.eval.metrics import RESAMPLES, ROUGE_MEASURES, Rouge, holm, paired_p_value
from reorder_summary.eval.order_score import OrderScorer
from reorder_summary.eval.rating import Rater
from reorder_summary.options import (
    TABLE_LAMBDAS,
    ReordererSpec,
    check_lambda,
)
from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.registry import (
    TABLE_REORDERERS,
    load_reorderer,
    maximises_metric,
)
from reorder_summary.types import Sentence, Signature, records_of

logger = logging.getLogger(__name__)

_WEIGHTS_HASH = re.compile(r"@[0-9a-f]{8}")

# A corrected p can fall below 0.05 only if the resamples far outnumber the tests.
_RESAMPLES_FOR_A_TEST = 100
_MOST_RESAMPLES = 20_000


_OrderAt = Callable[[Entry, Sequence[float]], Sequence[Sequence[int]]]
"""Gives a summary's order at each λ. Only a reorderer that maximises the metric varies it."""
_Scorer = OrderScorer | Rater
_RowKey = tuple[str | None, str]
_Column = str | float
_Cells = dict[_Column, dict[object, list[float]]]
"""A row's scores, by column and cluster."""


@dataclass(frozen=True)
class TableRow:
    """One reorderer's mean scores on one group of summaries."""

    reorderer: str
    scores: list[float]
    p_values: list[float | None]
    """Against its group's first row, or from there, the table's. None if it is not tested."""
    order: float | None = None
    """The mean order score. Where the order varies with λ, it is the mean over them."""
    order_p_value: float | None = None
    rating: float | None = None
    rating_p_value: float | None = None
    rouge: dict[str, float] | None = None
    rouge_p_values: dict[str, float | None] | None = None
    group: str | None = None
    summaries: int | None = None
    """How many stand behind this row."""
    sentences: float | None = None
    """Their mean number of sentences."""
    own_model: tuple[str, ...] = ()
    """Which of `order` and `rating` the reorderer's own model judges, and so flatters."""


@dataclass(frozen=True)
class CoherenceTable:
    """A row for each reorderer in each group of summaries, and a column for each λ."""

    lambdas: list[float]
    rows: list[TableRow]
    summaries: int
    skipped: int
    """Summaries of fewer than two sentences, which have no score."""
    signature: Signature
    """The metric's own, followed by the data and whatever made the summaries and orders."""
    order_signature: Signature | None = None
    rating_signature: Signature | None = None
    rouge_signature: Signature | None = None
    correction: str | None = None
    resamples: int = RESAMPLES

    def to_dict(self) -> dict[str, Any]:
        """What `table --format json` prints."""
        keys = [str(float(lambda_)) for lambda_ in self.lambdas]
        rows = [
            {
                "reorderer": row.reorderer,
                "scores": dict(zip(keys, row.scores, strict=True)),
                "p_values": dict(zip(keys, row.p_values, strict=True)),
                "order": row.order,
                "order_p_value": row.order_p_value,
                "rating": row.rating,
                "rating_p_value": row.rating_p_value,
                "summaries": row.summaries,
                "sentences": row.sentences,
                "own_model": list(row.own_model),
                **({} if row.group is None else {"group": row.group}),
                **({"rouge": row.rouge, "rouge_p_values": row.rouge_p_values} if row.rouge else {}),
            }
            for row in self.rows
        ]
        counts = {"summaries": self.summaries, "skipped": self.skipped}
        names = (
            "signature",
            "order_signature",
            "rating_signature",
            "rouge_signature",
            "correction",
        )
        return {**{name: getattr(self, name) for name in names}, **counts, "rows": rows}


def coherence_table(
    summaries: Iterable[Iterable[object]],
    reorderers: Sequence[ReordererSpec] = TABLE_REORDERERS,
    lambdas: Sequence[float] = TABLE_LAMBDAS,
    *,
    metric: Coherence | None = None,
    order: bool = True,
    rating: bool = True,
    rouge: str = "recall",
    correct: bool = False,
    **settings: Any,
) -> CoherenceTable:
    """Score each reorderer's order of each summary. A group's first row is always `original`.

    A summary is its sentences, or a mapping with `sentences` and any of `documents`, `group`,
    `cluster` and `references`. `order` and `rating` add those scores. `correct` adjusts the
    p-values by Holm's method. `settings`, such as `max_sentences`, go to `load_reorderer`.
    """
    if isinstance(reorderers, str):
        reorderers = [reorderers]
    lambdas = list(dict.fromkeys(check_lambda(float(lambda_)) for lambda_ in lambdas))
    if not lambdas:
        raise InputError("a table needs at least one lambda")
    metric = metric or Coherence()
    orderers: dict[str, _OrderAt] = {"original": partial(_same_order, load_reorderer("original"))}
    parallel, described = True, {}
    for spec in reorderers:
        load = partial(load_reorderer, spec, metric=metric, **settings)
        loaded = load()
        if loaded.name != "original" and loaded.name in orderers:
            raise InputError(f"two reorderers are called {loaded.name!r}; give each its own `name`")
        parallel &= loaded.is_thread_safe
        described[loaded.name] = describe_reorderer(loaded)
        orderers[loaded.name] = (
            partial(_best_orders, load) if maximises_metric(spec) else partial(_same_order, loaded)
        )
    learned: dict[str, _Scorer] = {}
    if order:
        learned["order"] = OrderScorer()
    if rating:
        learned["rating"] = Rater()
    scorers = _Scorers(metric, lambdas, learned, cache(partial(_rouge, rouge)))
    table = _tabulate(map(as_entry, records_of(summaries)), orderers, scorers, correct, parallel)
    made = {"reorderers": ",".join(described.values()) or "original", "release": __version__}
    rows = [
        replace(row, own_model=_judged_by_itself(described.get(row.reorderer, ""), learned))
        for row in table.rows
    ]
    return replace(table, rows=rows, signature=table.signature.extended(made))


def _judged_by_itself(described: str, scorers: Mapping[str, _Scorer]) -> tuple[str, ...]:
    """The scores that run a reorderer's weights. Their hash tells, whatever they are called."""
    weights = set(_WEIGHTS_HASH.findall(described))
    return tuple(
        name
        for name, scorer in scorers.items()
        if weights.intersection(_WEIGHTS_HASH.findall(scorer.signature))
    )


def _rouge(kind: str) -> Rouge | None:
    try:
        return Rouge(kind)
    except ImportError as error:
        logger.warning("The references are not used. %s", error)
        return None


def _same_order(
    reorderer: Reorderer, entry: Entry, lambdas: Sequence[float]
) -> list[Sequence[int]]:
    return [reorderer.order(entry.sentences, documents=entry.documents)] * len(lambdas)


def _best_orders(
    load: Callable[..., Reorderer], entry: Entry, lambdas: Sequence[float]
) -> list[list[int]]:
    """Each column gets its own ceiling."""
    return [load(lambda_=at).order(entry.sentences) for at in lambdas]


@dataclass(frozen=True)
class _Scorers:
    metric: Coherence
    lambdas: Sequence[float]
    learned: Mapping[str, _Scorer]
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


def _tabulate(
    entries: Iterable[Entry],
    orderers: Mapping[str, _OrderAt],
    scorers: _Scorers,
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
    p_values, resamples = _p_values(ordered, correct)
    rows = [
        _row(key, found, p_values[key], scorers.lambdas, lengths[key[0]])
        for key, found in ordered.items()
    ]
    signatures = {name: each.signature for name, each in scorers.learned.items()}
    rouge = scorers.rouge() if any(row.rouge for row in rows) else None
    return CoherenceTable(
        list(scorers.lambdas),
        rows,
        counted,
        skipped,
        scorers.metric.signature.extended({"data": digest}),
        signatures.get("order"),
        signatures.get("rating"),
        rouge.signature if rouge else None,
        "holm" if correct else None,
        resamples,
    )


def _p_values(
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
    has_rouge = ROUGE_MEASURES[0] in means
    return TableRow(
        key[1],
        [means[at] for at in lambdas],
        [p.get(at) for at in lambdas],
        means.get("order"),
        p.get("order"),
        means.get("rating"),
        p.get("rating"),
        {name: means[name] for name in ROUGE_MEASURES} if has_rouge else None,
        {name: p.get(name) for name in ROUGE_MEASURES} if has_rouge else None,
        key[0],
        len(lengths),
        fmean(lengths),
    )
