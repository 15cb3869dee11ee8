"""Read CSV as spreadsheets save it: any common delimiter, and perhaps a title above the header."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from reorder_summary.errors import InputError
from reorder_summary.limits import LARGEST_FILE

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])')


def field_key(name: str) -> str:
    """`Publication Date`, `publication_date` and `publicationDate` are one name."""
    return re.sub(r"[\W_]", "", name.lower()) or name


def read_csv(
    content: str, name: str, text_columns: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's first line and its cells, by heading."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE))
    delimiter, header_line, headings = _find_header(content, name, text_columns)
    for line, cells in _table(content, name, delimiter):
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
    wanted = set(map(field_key, text_columns))
    matches = [found for found in candidates if wanted.intersection(map(field_key, found[2]))]
    if not matches:
        widest = max((found[2] for found in candidates if found[1] == 1), key=len, default=[])
        raise InputError(
            f"{name}: no column is called {' or '.join(text_columns[:4])}; its first row has "
            f"{', '.join(widest) or 'nothing':.200}. Rename the column, or give --text-field"
        )
    delimiter, line, headings = min(matches, key=lambda found: found[1])
    keys = list(map(field_key, headings))
    if repeated := [column for column in text_columns if keys.count(field_key(column)) > 1]:
        raise InputError(f"{name}, line {line}: two columns are called {repeated[0]}")
    # A table of one column fits every delimiter, and its name says which was meant.
    if len(headings) == 1 and name.lower().removesuffix(".gz").endswith(".tsv"):
        delimiter = "\t"
    return delimiter, line, headings


def _as_headings(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells]


def _table(content: str, name: str, delimiter: str) -> Iterable[tuple[int, list[str]]]:
    """Tabs are written two ways: quoted as CSV is, or bare, where a quotation mark is only text."""
    if delimiter != "\t":
        return _records(content, name, delimiter, strict=True)
    try:
        quoted = list(_records(content, name, delimiter, strict=True))
        # A writer that quotes does so to every cell that holds a quotation mark.
        if '"' not in _QUOTED_CELL.sub("", content) or any("\n" in "".join(c) for _, c in quoted):
            return quoted
    except InputError:
        pass
    rows = [line.split("\t") for line in content.split("\n")]
    with_marks = [cell for cells in rows for cell in cells if '"' in cell]
    # One row that was typed in does not change how the others were written.
    are_quoted = 2 * sum(bool(_QUOTED_CELL.fullmatch(c)) for c in with_marks) > len(with_marks)
    return [(n, [_unquoted(cell, are_quoted) for cell in cells]) for n, cells in enumerate(rows, 1)]


def _unquoted(cell: str, are_quoted: bool) -> str:
    is_quoted = (are_quoted or '""' in cell) and _QUOTED_CELL.fullmatch(cell)
    return cell[1:-1].replace('""', '"') if is_quoted else cell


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
