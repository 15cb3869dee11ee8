"""Write a coherence table. Outside JSON, every score but the rating is in percent."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial

from reorder_summary.eval.bootstrap import FEWEST_TEXTS, SIGNIFICANCE, is_significant
from reorder_summary.eval.rouge import MEASURES
from reorder_summary.eval.table import CoherenceTable, TableRow
from reorder_summary.report import grid

_FEWEST_TO_REORDER = 3
_HEADINGS = {
    "order": "Order",
    "rating": "Rating",
    "rouge1": "R-1",
    "rouge2": "R-2",
    "rougeL": "R-L",
    "rougeLsum": "R-Lsum",
}


def _extras(table: CoherenceTable) -> list[str]:
    learned = [name for name in ("order", "rating") if getattr(table, f"{name}_signature")]
    return [*learned, *(MEASURES if table.rouge_signature else ())]


def _figures(table: CoherenceTable, row: TableRow) -> list[tuple[str, float | None]]:
    """Each as it is printed, with its p-value."""
    values = {"order": row.order, "rating": row.rating, **(row.rouge or {})}
    tests = {"order": row.order_p_value, "rating": row.rating_p_value, **(row.rouge_p_values or {})}
    figures = [(f"{100 * score:.2f}", p) for score, p in zip(row.scores, row.p_values, strict=True)]
    for name in _extras(table):
        value, scale = values.get(name), 1 if name == "rating" else 100
        figures.append(("" if value is None else f"{scale * value:.2f}", tests.get(name)))
    return figures


def _is_grouped(table: CoherenceTable) -> bool:
    return table.rows[0].group is not None


def _notes(table: CoherenceTable) -> list[str]:
    first = table.rows[0]
    against = first.reorderer
    if _is_grouped(table):
        against = (
            f"its group's {against} row, or in that row from {first.group}'s, paired by cluster,"
        )
    corrected = ", Holm's correction over the whole table" if table.correction else ""
    test = (
        f"A star marks a difference from {against} at p < {SIGNIFICANCE} "
        f"(paired permutation test, {table.resamples} resamples{corrected})."
        if table.summaries >= FEWEST_TEXTS
        else f"Significance is not tested below {FEWEST_TEXTS}."
    )
    is_one_length = first.sentences is not None and not _is_grouped(table)
    length = f" Mean number of sentences: {first.sentences:.1f}." if is_one_length else ""
    notes = [f"Summaries: {table.summaries}.{length} {test}"]
    if any(row.own_model for row in table.rows):
        notes.append(
            f"{grid.DAGGER} The reorderer's own model gave this score, so it is flattered. "
            "Do not rank reorderers by it."
        )
    if any(row.sentences and row.sentences < _FEWEST_TO_REORDER for row in table.rows):
        notes.append(
            "Two sentences have the same coherence in either order, so summaries this short "
            "show little of what a reorderer does."
        )
    notes.append(f"Signature: {table.signature}")
    if _is_grouped(table) and any(row.p_values[0] is None for row in table.rows[1:]):
        notes.append(f"A row that shares fewer than {FEWEST_TEXTS} clusters is not tested.")
    if table.rouge_signature:
        notes.append(
            "R-Lsum is rougeLsum, the summary-level ROUGE-L that papers report. R-L is rougeL, "
            "which reads the whole summary as one sentence."
        )
    labelled = {
        "Order": table.order_signature,
        "Rating, from 1 to 5": table.rating_signature,
        "ROUGE": table.rouge_signature,
    }
    return notes + [f"{label}: {signature}" for label, signature in labelled.items() if signature]


def _as_grid(table: CoherenceTable) -> grid.Grid:
    grouped = _is_grouped(table)
    headings = ["Group", "Reorderer", "N", "Sentences"] if grouped else ["Reorderer"]
    headings += [
        *(f"λ={at:g}" for at in table.lambdas),
        *map(_HEADINGS.__getitem__, _extras(table)),
    ]
    columns = [*table.lambdas, *_extras(table)]
    rows = []
    for row in table.rows:
        sizes = [(str(row.summaries), False), (_mean_length(row), False)]
        figures = [
            (text + grid.DAGGER * (column in row.own_model), is_significant(p))
            for column, (text, p) in zip(columns, _figures(table, row), strict=True)
        ]
        rows.append(([str(row.group)] * grouped + [row.reorderer], sizes * grouped + figures))
    return grid.Grid(headings, rows, _notes(table))


def _mean_length(row: TableRow) -> str:
    return "" if row.sentences is None else f"{row.sentences:.1f}"


def _through_grid(write: Callable[[grid.Grid], str], table: CoherenceTable) -> str:
    return write(_as_grid(table))


def as_csv(table: CoherenceTable) -> str:
    grouped = _is_grouped(table)
    keys = [*(str(float(lambda_)) for lambda_ in table.lambdas), *_extras(table)]
    signatures = (
        table.signature,
        table.order_signature,
        table.rating_signature,
        table.rouge_signature,
    )
    signature = " ".join(filter(None, (*signatures, table.correction)))
    rows = [
        ["group"] * grouped
        + ["reorderer", *keys, *(f"p_{key}" for key in keys), "signature", "summaries"]
        + ["sentences", "own_model"]
    ]
    for row in table.rows:
        names = map(grid.csv_text, [str(row.group)] * grouped + [row.reorderer])
        texts, tests = zip(*_figures(table, row), strict=True)
        p_values = ("" if p is None else f"{p:.4f}" for p in tests)
        sizes = str(row.summaries or table.summaries), _mean_length(row)
        rows.append([*names, *texts, *p_values, signature, *sizes, " ".join(row.own_model)])
    return grid.as_csv(rows)


def as_json(table: CoherenceTable) -> str:
    return json.dumps(table.to_dict(), ensure_ascii=False, indent=2)


FORMATS: dict[str, Callable[[CoherenceTable], str]] = {
    **{name: partial(_through_grid, write) for name, write in grid.WRITERS.items()},
    "csv": as_csv,
    "json": as_json,
}
