"""Write a coherence table. Outside JSON, every score but the rating is in percent."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial

from reorder_summary.eval.bootstrap import FEWEST_TEXTS, SIGNIFICANCE, is_significant
from reorder_summary.eval.rouge import MEASURES
from reorder_summary.eval.table import CoherenceTable, TableRow
from reorder_summary.report import grid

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
    notes = [f"Summaries: {table.summaries}. {test}", f"Signature: {table.signature}"]
    if _is_grouped(table) and any(row.p_values[0] is None for row in table.rows[1:]):
        notes.append(f"A row that shares fewer than {FEWEST_TEXTS} clusters is not tested.")
    if table.rouge_signature:
        notes.append(
            "R-Lsum is rougeLsum, the summary-level ROUGE-L that papers report. R-L is rougeL, "
            "which reads the whole summary as one sentence."
        )
    labelled = {
        "Order favours joint and adjonly, which judge it": table.order_signature,
        "Rating, from 1 to 5": table.rating_signature,
        "ROUGE": table.rouge_signature,
    }
    return notes + [f"{label}: {signature}" for label, signature in labelled.items() if signature]


def _as_grid(table: CoherenceTable) -> grid.Grid:
    grouped = _is_grouped(table)
    headings = ["Group", "Reorderer", "N"] if grouped else ["Reorderer"]
    headings += [
        *(f"λ={at:g}" for at in table.lambdas),
        *map(_HEADINGS.__getitem__, _extras(table)),
    ]
    rows = [
        (
            [str(row.group)] * grouped + [row.reorderer],
            [(str(row.summaries), False)] * grouped
            + [(text, is_significant(p)) for text, p in _figures(table, row)],
        )
        for row in table.rows
    ]
    return grid.Grid(headings, rows, _notes(table))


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
    ]
    for row in table.rows:
        names = map(grid.csv_text, [str(row.group)] * grouped + [row.reorderer])
        texts, tests = zip(*_figures(table, row), strict=True)
        p_values = ("" if p is None else f"{p:.4f}" for p in tests)
        rows.append([*names, *texts, *p_values, signature, str(row.summaries or table.summaries)])
    return grid.as_csv(rows)


def as_json(table: CoherenceTable) -> str:
    return json.dumps(table.to_dict(), ensure_ascii=False, indent=2)


FORMATS: dict[str, Callable[[CoherenceTable], str]] = {
    **{name: partial(_through_grid, write) for name, write in grid.WRITERS.items()},
    "csv": as_csv,
    "json": as_json,
}
