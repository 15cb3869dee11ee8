"""Lay out rows of text in columns."""

from collections.abc import Sequence


def align_columns(rows: Sequence[Sequence[str]]) -> str:
    """A row never wraps, so that it stays on one line for grep."""
    from tabulate import tabulate

    cells = [[" ".join(cell.split()) for cell in row] for row in rows]
    return tabulate(cells, tablefmt="plain", disable_numparse=True)
