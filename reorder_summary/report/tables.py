"""Write a coherence table as text, Markdown, CSV, LaTeX or JSON. All but JSON are in percent."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable

from reorder_summary.eval.bootstrap import FEWEST_TEXTS, RESAMPLES, SIGNIFICANCE, is_significant
from reorder_summary.eval.table import CoherenceTable, TableRow
from reorder_summary.report.columns import align_columns

_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"|": r"\textbar{}", "<": r"\textless{}", ">": r"\textgreater{}"}
)


def _tested(row: TableRow) -> list[tuple[float, float | None]]:
    order = [] if row.order is None else [(row.order, row.order_p_value)]
    return [*zip(row.scores, row.p_values, strict=True), *order]


def _cells(row: TableRow, mark: str) -> list[str]:
    return [f"{100 * score:.2f}{mark if is_significant(p) else ''}" for score, p in _tested(row)]


def _order_column(table: CoherenceTable, heading: str) -> list[str]:
    return [heading] if table.order_signature else []


def _notes(table: CoherenceTable) -> list[str]:
    test = (
        f"A star marks a difference from {table.rows[0].reorderer} at p < {SIGNIFICANCE} "
        f"(paired bootstrap, {RESAMPLES} resamples)."
        if table.summaries >= FEWEST_TEXTS
        else f"Significance is not tested below {FEWEST_TEXTS}."
    )
    notes = [f"Summaries: {table.summaries}. {test}", f"Signature: {table.signature}"]
    if table.order_signature:
        notes.append(f"Order favours joint and adjonly, which judge it: {table.order_signature}")
    return notes


def _headings(table: CoherenceTable) -> list[str]:
    lambdas = (f"λ={lambda_:g}" for lambda_ in table.lambdas)
    return ["Reorderer", *lambdas, *_order_column(table, "Order")]


def as_text(table: CoherenceTable) -> str:
    rows = [[row.reorderer, *_cells(row, "*")] for row in table.rows]
    return "\n".join([align_columns([_headings(table), *rows]), "", *_notes(table)])


def as_markdown(table: CoherenceTable) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*_|<&~\[]", r"\\\g<0>", " ".join(text.split()))

    rows = [[escape(row.reorderer), *_cells(row, r"\*")] for row in table.rows]
    rule = ["---", *["---:"] * (len(_headings(table)) - 1)]
    lines = [f"| {' | '.join(cells)} |" for cells in (_headings(table), rule, *rows)]
    return "\n\n".join(["\n".join(lines), *map(escape, _notes(table))])


def as_csv(table: CoherenceTable) -> str:
    keys = [str(float(lambda_)) for lambda_ in table.lambdas] + _order_column(table, "order")
    signature = " ".join(filter(None, (table.signature, table.order_signature)))
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["reorderer", *keys, *(f"p_{key}" for key in keys), "signature"])
    for row in table.rows:
        # A spreadsheet would run a name that starts like a formula.
        name = re.sub(r"^(?=[-=+@\s])", "'", row.reorderer)
        p_values = ["" if p is None else f"{p:.4f}" for _, p in _tested(row)]
        writer.writerow([name, *_cells(row, ""), *p_values, signature])
    return out.getvalue().rstrip("\n")


def _latex_text(text: str) -> str:
    # After the row above, a bracket or a star would be read as an option of its line break.
    return re.sub(r"^(?=[\[*])", "{}", " ".join(text.split()).translate(_LATEX_ESCAPES))


def as_latex(table: CoherenceTable) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join(cells) + r" \\"

    headings = ["Reorderer", *(rf"$\lambda={lambda_:g}$" for lambda_ in table.lambdas)]
    headings += _order_column(table, "Order")
    rows = [[_latex_text(r.reorderer), *_cells(r, r"\rlap{$^*$}")] for r in table.rows]
    return "\n".join(
        [
            *(f"% {' '.join(note.split())}" for note in _notes(table)),
            rf"\begin{{tabular}}{{l{'r' * (len(headings) - 1)}}}",
            r"\hline",
            line(headings) + r" \hline",
            *map(line, rows),
            r"\hline",
            r"\end{tabular}",
        ]
    )


def as_json(table: CoherenceTable) -> str:
    return json.dumps(table.to_dict(), ensure_ascii=False, indent=2)


FORMATS: dict[str, Callable[[CoherenceTable], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "csv": as_csv,
    "latex": as_latex,
    "json": as_json,
}
