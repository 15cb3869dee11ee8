"""The mean coherence of several reorderers over λ, each tested against the unordered summaries."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from reorder_summary.errors import InputError
from reorder_summary.eval.bootstrap import paired_p_value
from reorder_summary.eval.coherence import Coherence
from reorder_summary.types import Sentence

OrderAt = Callable[[list[Sentence], Sequence[float]], Sequence[Sequence[int]]]
"""Gives a summary's order at each λ. Only a reorderer that maximises the metric varies it."""


class ScoresOrder(Protocol):
    signature: str

    def score(self, sentences: Iterable[object]) -> float | None: ...


@dataclass(frozen=True)
class TableRow:
    reorderer: str
    scores: list[float]
    p_values: list[float | None]
    """Against the first row. None in that row, and when there are too few summaries to test."""
    order: float | None = None
    """The mean order score. Where the order varies with λ, it is the mean over them."""
    order_p_value: float | None = None


@dataclass(frozen=True)
class CoherenceTable:
    lambdas: list[float]
    rows: list[TableRow]
    summaries: int
    skipped: int
    """Summaries of fewer than two sentences, which have no score."""
    signature: str
    order_signature: str | None = None

    def to_dict(self) -> dict[str, Any]:
        keys = [str(float(lambda_)) for lambda_ in self.lambdas]
        rows = [
            {
                "reorderer": row.reorderer,
                "scores": dict(zip(keys, row.scores, strict=True)),
                "p_values": dict(zip(keys, row.p_values, strict=True)),
                "order": row.order,
                "order_p_value": row.order_p_value,
            }
            for row in self.rows
        ]
        counts = {"summaries": self.summaries, "skipped": self.skipped}
        signatures = {"signature": self.signature, "order_signature": self.order_signature}
        return {**signatures, **counts, "rows": rows}


def tabulate(
    summaries: Iterable[list[Sentence]],
    orderers: Mapping[str, OrderAt],
    lambdas: Sequence[float],
    metric: Coherence,
    scorer: ScoresOrder | None = None,
) -> CoherenceTable:
    scores: dict[str, list[list[float | None]]] = {name: [] for name in orderers}
    order_scores: dict[str, list[float]] = {name: [] for name in orderers}
    skipped = 0
    for number, summary in enumerate(summaries, start=1):
        if len(summary) < 2:
            skipped += 1
            continue
        for name, order_at in orderers.items():
            try:
                orders = order_at(summary, lambdas)
            except InputError as error:
                raise InputError(f"summary {number}: {error}") from None
            versions = [[summary[index] for index in order] for order in orders]
            if scorer:
                judged = np.array([scorer.score(version) for version in versions], dtype=float)
                order_scores[name].append(float(judged.mean()))
            reordered = map(metric.score, versions)
            scores[name].append([s.at(at) for s, at in zip(reordered, lambdas, strict=True)])
    baseline = np.array(next(iter(scores.values())), dtype=float)
    if not len(baseline):
        raise InputError("no summary has two or more sentences")
    rows: list[TableRow] = []
    for name, found in scores.items():
        values = np.array(found, dtype=float)
        p_values = [paired_p_value(gains) if rows else None for gains in (values - baseline).T]
        order = float(np.mean(order_scores[name])) if scorer else None
        gains = np.subtract(order_scores[name], next(iter(order_scores.values())))
        order_p_value = paired_p_value(gains) if rows else None
        rows.append(TableRow(name, values.mean(axis=0).tolist(), p_values, order, order_p_value))
    signatures = metric.signature, scorer.signature if scorer else None
    return CoherenceTable(list(lambdas), rows, len(baseline), skipped, *signatures)
