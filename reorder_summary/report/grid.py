"""Write rows of names and figures as text, Markdown, CSV or LaTeX. Names always stay text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tabulate import DataRow, TableFormat, tabulate

from reorder_summary.report.prose import markdown_text
from reorder_summary.text.characters import show_controls

_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"|": r"\textbar{}", "<": r"\textless{}", ">": r"\textgreater{}"}
    | {"λ": r"$\lambda$", "τ": r"$\tau$"}
)

DAGGER = "†"
"""It may end a figure, and a note then says why."""

Figure = tuple[str, bool]
"""As it is printed, and whether it gets a star."""


@dataclass(frozen=True)
class Grid:
    """A table that is ready to print, with the notes that go under it."""

    headings: Sequence[str]
    rows: Sequence[tuple[Sequence[str], Sequence[Figure]]]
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
    out = io.StringIO()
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
