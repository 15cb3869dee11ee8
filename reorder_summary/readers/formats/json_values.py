"""Read JSON and JSON Lines, and the layouts in which data frames are saved."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from reorder_summary.errors import InputError, located
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.formats.delimited import field_key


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
