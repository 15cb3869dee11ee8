"""Rows of JSON Lines, JSON or CSV. Every command reads a row's fields by these rules."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any

from reorder_summary.dates import is_missing
from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import split_sentences
from reorder_summary.readers.files import InputFile, PathName, open_input
from reorder_summary.readers.formats.corpora import clean_summary, take_highlights
from reorder_summary.readers.formats.tables import (
    field_key,
    only_long_field,
    read_csv,
    read_json,
    table_records,
)
from reorder_summary.readers.markup import field_text
from reorder_summary.types import Sentence, as_sentences

_BODY_FIELDS = ("body", "content", "article", "maintext", "full_text", "story", "page_content")
ARTICLE_FIELDS = ("text", *_BODY_FIELDS[:3], "document", *_BODY_FIELDS[3:], "article_body")
_OTHER_SUMMARIES = ("highlights", "summary_text", "generated_summary", "prediction", "abstract")
SUMMARY_FIELDS = ("text", "summary", *_OTHER_SUMMARIES, *_BODY_FIELDS)
LISTS_OF_TURNS = (
    "utterances segments messages turns snippets transcript transcription events".split()
)
SAMPLED_ROWS = 20

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_CSV_SUFFIXES = (".csv", ".tsv")
_JSON_OPENING = re.compile(r'\{\s*["}]|\[\s*(\{|"(?:[^"\\]|\\.)*+"\s*[,\]])|[\[{]\s*$')
_LISTS_OF_ROWS = ("articles", "documents", "docs", "data", "items", "rows", "results")
_STRING = r"'(?:[^'\\\n]|\\.)*+'|\"(?:[^\"\\\n]|\\.)*+\""
# As Python, JSON and NumPy print one. NumPy writes no commas.
_PRINTED_LIST = re.compile(rf"\s*\[\s*(?:(?:{_STRING}),?\s*)++\]\s*")


@dataclass(frozen=True)
class Row:
    """One record of a file or a data frame."""

    fields: dict[str, Any]
    """As they were written, so that they can be passed through."""
    location: str
    is_bare_list: bool = False
    """The row was only a list of strings, which are in `sentences`."""
    error: InputError | None = None
    """Why it has no fields, if the reader was told to go on past a broken line."""
    long_field: str | None = None
    """The field that holds prose in the rows around it."""

    @classmethod
    def of(cls, record: Mapping[Any, Any], location: str) -> Row:
        """From a mapping whose keys need not be strings."""
        return cls({str(name): value for name, value in record.items()}, location)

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

    def text_name(self, names: Sequence[str]) -> str:
        """The first of these fields that is filled in, or else the row's only long one."""
        if present := [name for name in names if self.name_of(name) is not None]:
            filled = [name for name in present if self.get(name) is not None]
            texts = (name for name in filled if isinstance(as_listed(self.get(name)), str | list))
            return next(chain(texts, filled, present))
        # A single name is the user's own choice.
        if len(names) > 1 and (found := self.long_field or only_long_field([self.fields])):
            return found
        raise InputError(
            f"the row needs a `sentences` list or a `{names[0]}` string, and has "
            f"{', '.join(self.fields) or 'no fields':.200}; --text-field names another"
        )

    def content(self, names: Sequence[str]) -> str | list[Any]:
        """Its `sentences`, or its text, which may be a list of sentences too."""
        name = "sentences" if self.get("sentences") is not None else self.text_name(names)
        value = as_listed(self.get(name))
        if isinstance(value, list) or (isinstance(value, str) and name != "sentences"):
            return value
        if value is None:
            return ""
        wanted = "a list" if name == "sentences" else f"a string, but is {value!r:.60}"
        raise InputError(f"`{name}` must be {wanted}")

    def items(
        self,
        text_fields: Sequence[str] = SUMMARY_FIELDS,
        abbreviations: Sequence[str] = (),
        language: str | None = None,
    ) -> list[Any]:
        """The row's `sentences` as they were written, or else its text, split."""
        with located(self.location):
            if isinstance(content := self.content(text_fields), list):
                return content
            text, highlights = take_highlights(content)
            text = clean_summary(text) if self.text_name(text_fields) == "summary" else text
            return highlights or split_sentences(field_text(text), abbreviations, language=language)

    def sentences(
        self, text_fields: Sequence[str] = SUMMARY_FIELDS, abbreviations: Sequence[str] = ()
    ) -> list[Sentence]:
        """Its `items`, as Sentences."""
        items = self.items(text_fields, abbreviations)
        with located(self.location):
            return as_sentences(items)


def as_listed(value: Any) -> Any:
    """A list, if it is one as a data frame keeps it or as a CSV cell holds it. Else as it was."""
    if isinstance(value, str) and _PRINTED_LIST.fullmatch(value):
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            with suppress(ValueError):
                return json.loads(value)
            return [ast.literal_eval(item) for item in re.findall(_STRING, value)]
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(value) if isinstance(value, tuple) else value


def with_long_field(rows: Iterable[Row]) -> Iterator[Row]:
    """Tell each row which field holds prose in the first rows, as its own may be short."""
    rows = iter(rows)
    first = list(islice(rows, SAMPLED_ROWS))
    name = only_long_field([row.fields for row in first])
    return (replace(row, long_field=name) for row in chain(first, rows))


def has_rows(file: InputFile) -> bool:
    """Whether it is JSON, JSON Lines, CSV or TSV."""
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
        names = (*text_fields, "sentences") if len(text_fields) > 1 else text_fields
        records = read_csv(content, file.name, names)
        yield from with_long_field(Row(cells, f"{file.name}, line {n}") for n, cells in records)
    else:
        for value, location in read_json(file):
            try:
                if isinstance(value, InputError):
                    raise value
                # On a line of its own, a list under `text` is one text and not a column.
                own = value if isinstance(value, dict) and file.suffix != ".json" else {}
                if isinstance((row := Row(own, location)).get(*text_fields), list):
                    yield row
                else:
                    yield from rows_in(value, location, text_fields, clusters=clusters)
            except InputError as error:
                if not lenient:
                    raise
                yield Row({}, location, error=error)


def rows_in(
    value: object, location: str, text_fields: Sequence[str], *, clusters: bool = False
) -> Iterator[Row]:
    """The rows of a JSON value: itself, its items, or those of a list that it wraps."""
    if isinstance(value, Mapping):
        row = Row.of(value, location)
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
            yield Row.of(item, where)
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


def read_summary_rows(file: InputFile, text_fields: Sequence[str]) -> Iterator[Row]:
    """Rows, or a plain file with a summary on each line, as research code writes it."""
    if has_rows(file):
        yield from read_rows(file, (*text_fields, "document"), clusters=True)
        return
    for number, line in enumerate(file.lines(), start=1):
        if line.strip():
            yield Row({text_fields[0]: clean_summary(line.strip())}, f"{file.name}, line {number}")


def _is_scalar(value: object) -> bool:
    return not isinstance(value, str | list | Mapping)


def _not_an_object(location: str) -> InputError:
    return InputError(f"{location}: expected a JSON object, with `sentences` or `text`")


ORDERED_FIELDS = ("summary", "text", *SUMMARY_FIELDS[2:])


def read_ordered_texts(path: PathName, limit: int | None = None) -> list[list[Sentence]]:
    """Read rows with `sentences`, `summary` or `text`, or one text on each line."""
    with open_input(path) as file:
        rows = (row.sentences(ORDERED_FIELDS) for row in read_rows(file, ORDERED_FIELDS))
        texts = list(islice(rows if has_rows(file) else plain_texts(file), limit))
    check_texts(texts, file.name)
    return texts


def check_texts(texts: list[list[Sentence]], name: str) -> None:
    """Refuse a corpus in which no text has an order to learn or to measure."""
    if not any(len(text) > 1 for text in texts):
        raise InputError(
            f"{name}: no text has two or more sentences; "
            "each line must hold one whole text, plain or as a JSON object"
        )


def plain_texts(file: InputFile) -> Iterator[list[Sentence]]:
    """The sentences of each line."""
    for number, line in enumerate(file.lines(), start=1):
        if line.strip():
            with located(f"{file.name}, line {number}"):
                sentences = split_sentences(clean_summary(line))
            yield [Sentence(sentence) for sentence in sentences]
