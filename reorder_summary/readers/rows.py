"""Rows of JSON Lines, JSON or CSV. Every command reads a row's fields by these rules."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reorder_summary.dates import is_missing
from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import split_sentences
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.formats.delimited import field_key, read_csv
from reorder_summary.readers.formats.fragments import without_markup
from reorder_summary.readers.formats.json_values import read_json, table_records
from reorder_summary.readers.formats.multi_news import clean_summary
from reorder_summary.readers.sentences import as_sentences
from reorder_summary.types import Sentence

_BODY_FIELDS = ("body", "content", "article", "maintext", "full_text", "story", "page_content")
ARTICLE_FIELDS = ("text", *_BODY_FIELDS[:3], "document", *_BODY_FIELDS[3:], "article_body")
SUMMARY_FIELDS = ("text", "summary", *_BODY_FIELDS)
LISTS_OF_TURNS = (
    "utterances",
    "segments",
    "messages",
    "turns",
    "snippets",
    "transcript",
    "transcription",
    "events",
)

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_CSV_SUFFIXES = (".csv", ".tsv")
_JSON_OPENING = re.compile(r'\{\s*["}]|\[\s*(\{|"(?:[^"\\]|\\.)*+"\s*[,\]])|[\[{]\s*$')
_LISTS_OF_ROWS = ("articles", "documents", "docs", "data", "items", "rows", "results")


@dataclass(frozen=True)
class Row:
    fields: dict[str, Any]
    """As they were written, so that they can be passed through."""
    location: str
    is_bare_list: bool = False
    """The row was only a list of strings, which are in `sentences`."""
    error: InputError | None = None
    """Why it has no fields, if the reader was told to go on past a broken line."""

    @cached_property
    def _names(self) -> dict[str, str]:
        return {field_key(name): name for name in reversed(self.fields)}

    def name_of(self, name: str) -> str | None:
        """How the row spells a field. Case, spaces and underscores make no difference."""
        return name if name in self.fields else self._names.get(field_key(name))

    def get(self, *names: str) -> Any:
        """The first of these fields that is filled in."""
        values = (self.fields[own] for own in map(self.name_of, names) if own is not None)
        return next((value for value in values if not is_missing(value)), None)

    def listed(self) -> list[Any] | None:
        sentences = self.get("sentences")
        if hasattr(sentences, "tolist"):  # a data frame keeps a list as an array
            sentences = sentences.tolist()
        if sentences is not None and not isinstance(sentences, list | tuple):
            raise InputError("`sentences` must be a list")
        return None if sentences is None else list(sentences)

    def text(self, names: Sequence[str]) -> str:
        """The first of these fields that is filled in, without markup."""
        present = [name for name in names if self.name_of(name) is not None]
        if not present:
            raise InputError(
                f"the row needs a `sentences` list or a `{names[0]}` string, and has "
                f"{', '.join(self.fields) or 'no fields':.200}; --text-field names another"
            )
        filled = [name for name in present if self.get(name) is not None]
        for name in filled:
            if isinstance(text := self.get(name), str):
                return without_markup(clean_summary(text) if name == "summary" else text)
        if filled:
            raise InputError(f"`{filled[0]}` must be a string, but is {self.get(filled[0])!r:.60}")
        return ""

    def items(
        self,
        text_fields: Sequence[str] = SUMMARY_FIELDS,
        abbreviations: Sequence[str] = (),
        language: str | None = None,
    ) -> list[Any]:
        """The row's `sentences` as they were written, or else its text, split."""
        with located(self.location):
            if (listed := self.listed()) is not None:
                return listed
            return split_sentences(self.text(text_fields), abbreviations, language=language)

    def sentences(
        self, text_fields: Sequence[str] = SUMMARY_FIELDS, abbreviations: Sequence[str] = ()
    ) -> list[Sentence]:
        items = self.items(text_fields, abbreviations)
        with located(self.location):
            return as_sentences(items)


def has_rows(file: InputFile) -> bool:
    known = file.suffix in (*_JSON_SUFFIXES, *_CSV_SUFFIXES)
    return known or bool(_JSON_OPENING.match(file.first_line))


def read_rows(
    file: InputFile,
    text_fields: Sequence[str] = SUMMARY_FIELDS,
    *,
    clusters: bool = False,
    lenient: bool = False,
) -> Iterator[Row]:
    """JSON Lines are read a row at a time. `text_fields` are how a CSV's header is recognised.

    With `clusters`, an object with a list of `documents` or `articles` is one row, not many.
    """
    if not file.first_line:
        return
    if file.suffix in _CSV_SUFFIXES:
        with located(file.name):
            content = file.whole()
        for line, cells in read_csv(content, file.name, text_fields):
            yield Row(cells, f"{file.name}, line {line}")
    else:
        for value, location in read_json(file):
            try:
                if isinstance(value, InputError):
                    raise value
                yield from rows_in(value, location, text_fields, clusters=clusters)
            except InputError as error:
                if not lenient:
                    raise
                yield Row({}, location, error=error)


def rows_in(
    value: object, location: str, text_fields: Sequence[str], *, clusters: bool = False
) -> Iterator[Row]:
    if isinstance(value, Mapping):
        row = Row({str(name): field for name, field in value.items()}, location)
        inner = _rows_within(row, text_fields, _LISTS_OF_ROWS[2 * clusters :])
        if inner is None:
            yield row
            return
        value = inner
    if not isinstance(value, list) or (value and all(map(_is_scalar, value))):
        raise _not_an_object(location)
    if all(isinstance(item, str) for item in value):
        yield Row({"sentences": value}, location, is_bare_list=True)
        return
    for number, item in enumerate(value, start=1):
        where = f"{location}, item {number}"
        if isinstance(item, list):
            yield Row({"sentences": item}, where, is_bare_list=True)
        elif isinstance(item, Mapping):
            yield Row({str(name): field for name, field in item.items()}, where)
        elif isinstance(item, str):
            yield Row({text_fields[0]: item}, where)
        else:
            raise _not_an_object(where)


def _rows_within(row: Row, text_fields: Sequence[str], lists: Sequence[str]) -> list[Any] | None:
    """The rows of an object that only wraps them, as a service's reply does."""
    own = (row.get(name) for name in (*text_fields, *SUMMARY_FIELDS[:2]))
    if row.name_of("sentences") or any(isinstance(text, str) for text in own):
        return None
    if isinstance(row.get(*LISTS_OF_TURNS), list) and not any(map(row.get, lists)):
        return None
    if (records := table_records(row.fields, text_fields)) is not None:
        return records
    found = [listed for listed in map(row.get, lists) if isinstance(listed, list)]
    return max(found, key=bool, default=None)


def _is_scalar(value: object) -> bool:
    return not isinstance(value, str | list | Mapping)


def _not_an_object(location: str) -> InputError:
    return InputError(f"{location}: expected a JSON object, with `sentences` or `text`")
