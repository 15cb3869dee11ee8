"""Read the records of CSV as spreadsheets save it, and of JSON and JSON Lines."""

from __future__ import annotations

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from statistics import fmean
from typing import Any

from reorder_summary.errors import LARGEST_FILE, InputError, located
from reorder_summary.readers.files import InputFile

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
# In words: the least that a text has on average, and the least that shows a second text.
_SHORTEST_TEXT, _LONG_TEXT = 4, 15
_LONGEST_HEADING = 5
_NEVER_THE_TEXT = re.compile(r"title|headline|subject|date|url|address|name$")
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])')


@lru_cache(1024)
def field_key(name: str) -> str:
    """`Publication Date`, `publication_date` and `publicationDate` are one name."""
    return re.sub(r"[\W_]", "", name.lower()) or name


def only_long_field(records: Sequence[Mapping[str, Any]]) -> str | None:
    """The one field of these records that holds prose, such as `review`, if there is just one."""
    names = dict.fromkeys(name for record in records for name in record)
    lengths = {}
    for name in (name for name in names if not _NEVER_THE_TEXT.search(field_key(name))):
        if texts := [v for each in records if isinstance(v := each.get(name), str) and v.strip()]:
            lengths[name] = fmean(len(re.findall(r"[^\W\d]\w{0,11}", t[:2000])) for t in texts)
    first, second, *_ = [*sorted(lengths.values(), reverse=True), 0, 0]
    is_clear = first >= _SHORTEST_TEXT and second < min(first / 2, _LONG_TEXT)
    return max(lengths, key=lengths.__getitem__) if is_clear else None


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
    if not matches and len(text_columns) > 1:  # no column was asked for by name
        # With the wrong delimiter, each whole row would pass for one cell of prose.
        divided = {line for _, line, headings in candidates if len(headings) > 1}
        matches = [found for found in candidates if len(found[2]) > 1 or found[1] not in divided]
        matches = [found for found in matches if _heads_prose(content, name, *found)]
        matches = [found for found in matches if len(found[2]) == max(len(m[2]) for m in matches)]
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


def _heads_prose(content: str, name: str, delimiter: str, line: int, headings: list[str]) -> bool:
    """Whether these are short labels, above rows of their width of which one column is prose."""
    if not any(headings) or any(
        len(h.split()) > _LONGEST_HEADING or h[:1].isdigit() or h.endswith(".") for h in headings
    ):
        return False
    below = (cells for at, cells in _records(content, name, delimiter) if at > line and any(cells))
    rows = list(islice(below, _ROWS_ABOVE_HEADER))
    fit = [dict(zip(headings, cells, strict=True)) for cells in rows if len(cells) == len(headings)]
    # A spreadsheet pads a title with empty cells, so it is as wide as the header below it.
    return 2 * len(fit) > len(rows) and bool(only_long_field(fit))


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


def read_json(file: InputFile) -> Iterator[tuple[object, str]]:
    """Each value, or an error in its place, with its location. Lines are read as they arrive."""
    if _spans_lines(file):
        with located(file.name):
            content = file.whole()
        yield _parse(content, file.name, 1), file.name
        return
    for number, text in enumerate(file.lines(), start=1):
        if text.strip():
            yield _parse(text.rstrip("\n"), file.name, number), f"{file.name}, line {number}"


def table_records(table: Mapping[str, Any], text_fields: Sequence[str]) -> list[Any] | None:
    """The rows of a table that is laid out by columns, by index, or as headings and data."""
    columns, data = table.get("columns"), table.get("data")
    if isinstance(columns, list) and isinstance(data, list):
        if all(isinstance(cells, list) and len(cells) == len(columns) for cells in data):
            return [dict(zip(map(str, columns), cells, strict=True)) for cells in data]
        return None
    wanted = set(map(field_key, text_fields))
    is_by_column = bool(wanted & set(map(field_key, table)))
    values = list(table.values())
    if values and all(isinstance(value, dict) for value in values):
        if not is_by_column:
            return values
        labels = dict.fromkeys(label for column in values for label in column)
        return [{name: column.get(label) for name, column in table.items()} for label in labels]
    if is_by_column and all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
        return [dict(zip(table, cells, strict=True)) for cells in zip(*values, strict=True)]
    return None


def _spans_lines(file: InputFile) -> bool:
    """Whether this is one JSON document, not JSON Lines, whatever its extension says."""
    line = file.first_line
    if line.startswith("["):
        return not line.endswith("]")
    return line == "{" or (file.suffix == ".json" and not line.endswith("}"))


def _number(text: str) -> float | Decimal:
    """1e400 must not come back as Infinity, which is not JSON."""
    return number if math.isfinite(number := float(text)) else Decimal(text)


def _parse(text: str, name: str, first_line: int) -> object:
    try:
        return json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        line, cause = first_line + error.lineno - 1, error.msg
    except (RecursionError, ValueError, ArithmeticError):
        line, cause = first_line, "nested too deeply, or a number is too long"
    return InputError(f"{name}, line {line}: not valid JSON ({cause})")
