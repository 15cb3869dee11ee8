"""A table of mean scores, with a row for each reorderer in each group of summaries."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from reorder_summary.eval.bootstrap import RESAMPLES
from reorder_summary.signature import Signature


@dataclass(frozen=True)
class TableRow:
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
