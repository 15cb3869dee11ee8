"""Read CSV as spreadsheets save it: any common delimiter, and perhaps a title above the header."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice

from reorder_summary.errors import InputError
from reorder_summary.text.limits import LARGEST_FILE

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20


def read_csv(
    content: str, name: str, text_columns: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's first line and its cells, by lower-cased heading."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE))
    delimiter, header_line, headings = _find_header(content, name, text_columns)
    for line, cells in _records(content, name, delimiter, strict=True):
        if line <= header_line or not any(cell.strip() for cell in cells):
            continue
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise InputError(
                f"{name}, line {line}: {len(cells)} cells under {len(headings)} headings; "
                f"put quotes around text that holds a {delimiter!r}"
            )
        if _as_headings(cells) != headings:  # files that were joined repeat their header
            yield line, dict(zip(headings, cells + [""] * len(headings), strict=False))


def _find_header(
    content: str, name: str, text_columns: Sequence[str]
) -> tuple[str, int, list[str]]:
    candidates = [
        (delimiter, line, _as_headings(cells))
        for delimiter in _DELIMITERS
        for line, cells in islice(_records(content, name, delimiter), _ROWS_ABOVE_HEADER)
    ]
    matches = [found for found in candidates if set(found[2]) & set(text_columns)]
    if not matches:
        widest = max((found[2] for found in candidates if found[1] == 1), key=len, default=[])
        raise InputError(
            f"{name}: no column is called {' or '.join(text_columns)}; its first row has "
            f"{', '.join(widest) or 'nothing':.200}. Rename the column, or give --text-field"
        )
    delimiter, line, headings = min(matches, key=lambda found: found[1])
    if repeated := [column for column in text_columns if headings.count(column) > 1]:
        raise InputError(f"{name}, line {line}: two columns are called {repeated[0]}")
    return delimiter, line, headings


def _as_headings(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _records(
    content: str, name: str, delimiter: str, *, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(content), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: broken CSV ({error}); check its quotes") from None
