"""Write tables as text, Markdown, CSV or LaTeX, and plot the results of `table`."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass
from io import BytesIO, StringIO
from textwrap import fill
from typing import Any

import numpy as np
from tabulate import DataRow, TableFormat, tabulate

from reorder_summary.eval.metrics import FEWEST_TEXTS, ROUGE_MEASURES, SIGNIFICANCE, is_significant
from reorder_summary.eval.ordering import Evaluation
from reorder_summary.eval.table import CoherenceTable, TableRow
from reorder_summary.report.prose import markdown_text
from reorder_summary.text.characters import show_controls
from reorder_summary.types import Signature

_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"|": r"\textbar{}", "<": r"\textless{}", ">": r"\textgreater{}"}
    | {"λ": r"$\lambda$", "τ": r"$\tau$"}
)

DAGGER = "†"
"""It may end a figure, and a note then says why."""

Cell = tuple[str, bool]
"""As it is printed, and whether it gets a star."""


@dataclass(frozen=True)
class Grid:
    """A table that is ready to print, with the notes that go under it."""

    headings: Sequence[str]
    rows: Sequence[tuple[Sequence[str], Sequence[Cell]]]
    """The names that open each row, and its figures."""
    notes: Sequence[str]

    def cells(self, escape: Callable[[str], str], star: str) -> list[list[str]]:
        """The rows, with their names escaped and their stars added."""
        return [
            [*map(escape, names), *(text + star * starred for text, starred in figures)]
            for names, figures in self.rows
        ]

    def alignments(self, left: str, right: str) -> list[str]:
        """For each column: names go left, and figures right."""
        return [left] * len(self.rows[0][0]) + [right] * len(self.rows[0][1])


def as_text(grid: Grid) -> str:
    """Aligned columns, and then the notes."""
    return "\n".join([align_columns([grid.headings, *grid.cells(str, "*")]), "", *grid.notes])


def as_markdown(grid: Grid) -> str:
    """A Markdown table, and then the notes."""

    def escape(text: str) -> str:
        return markdown_text(f"x{text}")[1:]  # in a cell, no mark opens a block

    rows = [
        list(map(escape, grid.headings)),
        grid.alignments("---", "---:"),
        *grid.cells(escape, r"\*"),
    ]
    table = _lay_out(rows, DataRow("| ", " | ", " |"))
    return "\n\n".join([table, *map(markdown_text, grid.notes)])


def as_latex(grid: Grid) -> str:
    """A `tabular`, with the notes as comments above it."""
    headings = [re.sub(r"\$\\lambda\$=(.*)", r"$\\lambda=\1$", _latex(h)) for h in grid.headings]
    body = _lay_out(grid.cells(_latex, r"\rlap{$^*$}"), DataRow("", " & ", r" \\"))
    return "\n".join(
        [
            *(f"% {' '.join(note.split())}" for note in grid.notes),
            rf"\begin{{tabular}}{{{''.join(grid.alignments('l', 'r'))}}}",
            r"\hline",
            _lay_out([headings], DataRow("", " & ", r" \\ \hline")),
            body.replace(DAGGER, r"$^\dagger$"),
            r"\hline",
            r"\end{tabular}",
        ]
    )


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    """The rows as they are. Pass names through `csv_text` first."""
    out = StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue().rstrip("\n")


def csv_text(name: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return re.sub(r"^(?=[-=+@\s])", "'", name)


def _lay_out(rows: Sequence[Sequence[str]], row: DataRow) -> str:
    style = TableFormat(None, None, None, None, row, row, 0, None)
    return tabulate(rows, tablefmt=style, stralign=None, disable_numparse=True)


def _latex(text: str) -> str:
    # After the row above, a bracket or a star would be read as an option of its line break.
    return re.sub(
        r"^(?=[\[*])", "{}", show_controls(" ".join(text.split())).translate(_LATEX_ESCAPES)
    )


WRITERS = {"text": as_text, "markdown": as_markdown, "latex": as_latex}


def align_columns(rows: Sequence[Sequence[str]]) -> str:
    """Plain columns. A row never wraps, so that it stays on one line for grep."""
    cells = [[" ".join(cell.split()) for cell in row] for row in rows]
    return tabulate(cells, tablefmt="plain", disable_numparse=True)


_FEWEST_TO_REORDER = 3
_SCORE_HEADINGS = {
    "order": "Order",
    "rating": "Rating",
    "rouge1": "R-1",
    "rouge2": "R-2",
    "rougeL": "R-L",
    "rougeLsum": "R-Lsum",
}

_CAPTION_WIDTH = 160
_DASHES = ("-", "--", ":", "-.")

_METRIC_HEADINGS = {
    "tau": "τ",
    "pmr": "PMR %",
    "accuracy": "Accuracy %",
    "lcs": "LCS %",
    "first": "First %",
    "last": "Last %",
}


def write_table(table: CoherenceTable, form: str) -> str:
    """As text, markdown, latex, csv or json. Outside JSON, all but the rating is in percent."""
    if form == "json":
        return json.dumps(table.to_dict(), ensure_ascii=False, indent=2)
    return _as_csv(table) if form == "csv" else WRITERS[form](_as_grid(table))


def _extras(table: CoherenceTable) -> list[str]:
    learned = [name for name in ("order", "rating") if getattr(table, f"{name}_signature")]
    return [*learned, *(ROUGE_MEASURES if table.rouge_signature else ())]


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
            f"{DAGGER} The reorderer's own model gave this score, so it is flattered. "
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


def _as_grid(table: CoherenceTable) -> Grid:
    grouped = _is_grouped(table)
    headings = ["Group", "Reorderer", "N", "Sentences"] if grouped else ["Reorderer"]
    headings += [
        *(f"λ={at:g}" for at in table.lambdas),
        *map(_SCORE_HEADINGS.__getitem__, _extras(table)),
    ]
    columns = [*table.lambdas, *_extras(table)]
    rows = []
    for row in table.rows:
        sizes = [(str(row.summaries), False), (_mean_length(row), False)]
        figures = [
            (text + DAGGER * (column in row.own_model), is_significant(p))
            for column, (text, p) in zip(columns, _figures(table, row), strict=True)
        ]
        rows.append(([str(row.group)] * grouped + [row.reorderer], sizes * grouped + figures))
    return Grid(headings, rows, _notes(table))


def _mean_length(row: TableRow) -> str:
    return "" if row.sentences is None else f"{row.sentences:.1f}"


def _as_csv(table: CoherenceTable) -> str:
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
        names = map(csv_text, [str(row.group)] * grouped + [row.reorderer])
        texts, tests = zip(*_figures(table, row), strict=True)
        p_values = ("" if p is None else f"{p:.4f}" for p in tests)
        sizes = str(row.summaries or table.summaries), _mean_length(row)
        rows.append([*names, *texts, *p_values, signature, *sizes, " ".join(row.own_model)])
    return as_csv(rows)


def plot_table(table: CoherenceTable, form: str) -> bytes:
    """The table as curves over λ, in a format such as `png`."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 4.5), layout="constrained")
    # The curves lie almost on top of each other, so a second panel shows their differences.
    scores_axes, gains_axes = figure.subplots(1, 2)
    ascending = np.argsort(table.lambdas)
    lambdas = np.array(table.lambdas)[ascending]
    curves = 100 * np.array([row.scores for row in table.rows])[:, ascending]
    lines = []
    groups = list(dict.fromkeys(row.group for row in table.rows))
    reorderers = list(dict.fromkeys(row.reorderer for row in table.rows))
    for row, curve in zip(table.rows, curves, strict=True):
        # There are only ten colours, so a reorderer keeps its own in every group.
        group, reorderer = groups.index(row.group), reorderers.index(row.reorderer)
        colour, dashes = (reorderer, group) if len(reorderers) > 1 else (group, 0)
        style: dict[str, Any] = {
            "color": f"C{colour}",
            "linestyle": _DASHES[dashes % len(_DASHES)],
            "marker": ".",
        }
        lines += scores_axes.plot(lambdas, curve, **style)
        gains_axes.plot(lambdas, curve - curves[0], **style)
    names = [
        " ".join(filter(None, (row.group, row.reorderer))).replace("$", r"\$") for row in table.rows
    ]
    scores_axes.set(xlabel="λ", ylabel="Coherence (%)")
    gains_axes.set(xlabel="λ", ylabel=f"Difference from {names[0]}")
    figure.legend(lines, names, loc="outside right upper", fontsize="small")
    figure.supxlabel(fill(table.signature, _CAPTION_WIDTH).replace("$", r"\$"), fontsize="x-small")
    figure.savefig(picture := BytesIO(), format=form, dpi=150)
    return picture.getvalue()


@dataclass(frozen=True)
class Evaluations:
    """How well each of several reorderers restored the same shuffled texts."""

    results: Mapping[str, Evaluation]
    """Each is tested against the first."""
    seeds: Sequence[int]
    by_cluster: bool
    signature: Signature

    @property
    def first(self) -> Evaluation:
        return next(iter(self.results.values()))

    @property
    def texts(self) -> int:
        return len(self.first.orders) // len(self.seeds)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        rows = [
            {"reorderer": name, **{m: asdict(found) for m, found in result.metrics.items()}}
            | {"p_values": self._p_values(result)}
            for name, result in self.results.items()
        ]
        counts = {"texts": self.texts, "skipped": self.first.skipped}
        seeds = {"seed": self.seeds[0], "seeds": list(self.seeds)}
        return {**counts, **seeds, "rows": rows, "signature": self.signature}

    def write(self, form: str) -> str:
        """As text, markdown, latex or csv."""
        return self._as_csv() if form == "csv" else WRITERS[form](self._as_grid())

    def _p_values(self, result: Evaluation) -> dict[str, float | None]:
        return (
            dict.fromkeys(result.metrics) if result is self.first else result.p_values(self.first)
        )

    def _as_grid(self) -> Grid:
        rows = []
        for name, result in self.results.items():
            tests = self._p_values(result)
            figures = [
                ("{} [{}, {}]".format(*_printed(result, m)), is_significant(tests[m]))
                for m in _METRIC_HEADINGS
            ]
            rows.append(([name], figures))
        seeds = f"seed{'s' * (len(self.seeds) > 1)} {', '.join(map(str, self.seeds))}"
        over = " over clusters" * self.by_cluster
        notes = [f"{self.texts} texts, shuffled with {seeds}; 95% bootstrap intervals{over}."]
        if len(rows) > 1:
            notes.append(
                f"* differs from {next(iter(self.results))} at p < {SIGNIFICANCE} "
                f"(paired permutation test; "
                f"{FEWEST_TEXTS} {'clusters' if over else 'texts'} or more)."
            )
        return Grid(
            ["Reorderer", *_METRIC_HEADINGS.values()],
            rows,
            [*notes, f"Signature: {self.signature}"],
        )

    def _as_csv(self) -> str:
        columns = [
            column for m in _METRIC_HEADINGS for column in (m, f"{m}_low", f"{m}_high", f"p_{m}")
        ]
        rows = [["reorderer", *columns, "texts", "signature"]]
        for name, result in self.results.items():
            cells = [csv_text(name)]
            for metric, p in self._p_values(result).items():
                cells += [*_printed(result, metric), "" if p is None else f"{p:.4f}"]
            rows.append([*cells, str(self.texts), self.signature])
        return as_csv(rows)


def _printed(result: Evaluation, metric: str) -> list[str]:
    scale, digits = (1, 3) if metric == "tau" else (100, 1)
    return [f"{scale * value:.{digits}f}" for value in astuple(result.metrics[metric])]
