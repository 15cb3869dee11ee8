"""Rows of JSON Lines, JSON or CSV, each of which holds one text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from reorder_summary.errors import InputError, located
from reorder_summary.text.files import TextFile
from reorder_summary.text.multi_news import clean_summary
from reorder_summary.text.split import split_sentences
from reorder_summary.text.tables import read_csv
from reorder_summary.text.types import Sentence, as_sentences

SUMMARY_FIELDS = ("text", "summary")

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_CSV_SUFFIXES = (".csv", ".tsv")
_JSON_OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*(\{|"(?:[^"\\]|\\.)*+"\s*[,\]])|[\[{]\s*$)')
_LISTS_OF_ROWS = ("articles", "documents", "docs", "data", "items", "rows", "results")


@dataclass(frozen=True)
class Row:
    fields: dict[str, Any]
    location: str
    is_bare_list: bool = False
    """The file was only a list of strings, which are in `sentences`."""

    def items(self, text_fields: Sequence[str] = SUMMARY_FIELDS) -> list[Any]:
        """The row's `sentences` as they were written, or else its text, split."""
        sentences = self.fields.get("sentences")
        with located(self.location):
            if isinstance(sentences, list):
                return sentences
            if sentences is not None:
                raise InputError("`sentences` must be a list")
            for name in text_fields:
                if isinstance(text := self.fields.get(name), str):
                    return split_sentences(clean_summary(text) if name == "summary" else text)
            raise InputError("the row needs a `sentences` list or a `text` string")

    def sentences(self, text_fields: Sequence[str] = SUMMARY_FIELDS) -> list[Sentence]:
        items = self.items(text_fields)
        with located(self.location):
            return as_sentences(items)


def has_rows(file: TextFile) -> bool:
    known = file.suffix in (*_JSON_SUFFIXES, *_CSV_SUFFIXES)
    return known or bool(_JSON_OPENING.match(file.first_line))


def read_rows(file: TextFile, text_fields: Sequence[str] = SUMMARY_FIELDS) -> Iterator[Row]:
    """JSON Lines are read a row at a time. `text_fields` are how a CSV's header is recognised."""
    if not file.first_line:
        return
    if file.suffix in _CSV_SUFFIXES:
        for line, cells in read_csv(file.whole(), file.name, text_fields):
            yield Row(cells, f"{file.name}, line {line}")
    elif _is_one_value(file):
        yield from _rows_in(_parse(file.whole(), file.name, 1), file.name)
    else:
        for number, text in enumerate(file.lines(), start=1):
            if text.strip():
                location = f"{file.name}, line {number}"
                value = _parse(text.rstrip("\n"), file.name, number)
                if not isinstance(value, dict):
                    raise _not_an_object(location)
                yield from _rows_in(value, location)


def _is_one_value(file: TextFile) -> bool:
    """Whether this is a JSON document, not JSON Lines, whatever its extension says."""
    opening = file.first_line.strip()
    if opening == "{" or opening.startswith("["):
        return True
    return file.suffix == ".json" and not opening.endswith("}")


def _parse(text: str, name: str, first_line: int) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line, cause = first_line + error.lineno - 1, error.msg
    except (RecursionError, ValueError):
        line, cause = first_line, "nested too deeply, or a number is too long"
    raise InputError(f"{name}, line {line}: not valid JSON ({cause})")


def _rows_in(value: object, location: str) -> Iterator[Row]:
    if isinstance(value, dict):
        lists = [value[key] for key in _LISTS_OF_ROWS if isinstance(value.get(key), list)]
        if not lists or value.keys() & {"sentences", *SUMMARY_FIELDS}:
            yield Row(value, location)
            return
        value = lists[0]
    if not isinstance(value, list):
        raise _not_an_object(location)
    if value and all(isinstance(item, str) for item in value):
        yield Row({"sentences": value}, location, is_bare_list=True)
        return
    for number, item in enumerate(value, start=1):
        if not isinstance(item, dict):
            raise _not_an_object(f"{location}, item {number}")
        yield Row(item, f"{location}, item {number}")


def _not_an_object(location: str) -> InputError:
    return InputError(f"{location}: expected a JSON object, with `sentences` or `text`")
