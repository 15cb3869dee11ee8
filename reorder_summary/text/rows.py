"""JSON Lines rows, each of which holds one text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.text.files import PathName, display_name, format_suffix
from reorder_summary.text.split import split_sentences
from reorder_summary.text.types import Sentence, as_sentences

_JSON_OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*[{"])')


@dataclass(frozen=True)
class Row:
    fields: dict[str, Any]
    location: str

    def items(self) -> list[Any]:
        """The row's `sentences` as they were written, or else its `text`, split."""
        sentences, text = self.fields.get("sentences"), self.fields.get("text")
        if isinstance(sentences, list):
            return sentences
        if sentences is not None:
            raise InputError(f"{self.location}: `sentences` must be a list")
        if not isinstance(text, str):
            raise InputError(
                f"{self.location}: the row needs a `sentences` list or a `text` string"
            )
        return split_sentences(text)

    def sentences(self) -> list[Sentence]:
        items = self.items()
        try:
            return as_sentences(items)
        except InputError as error:
            raise InputError(f"{self.location}: {error}") from None


def is_json_lines(path: PathName, text: str) -> bool:
    return format_suffix(path) in (".jsonl", ".ndjson", ".json") or bool(_JSON_OPENING.match(text))


def parse_rows(path: PathName, text: str) -> Iterator[Row]:
    # Not splitlines(), which also breaks at separators that are legal inside a JSON string.
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        location = f"{display_name(path)}, line {number}"
        try:
            fields = json.loads(line)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{location}: not valid JSON ({error.msg}); JSON Lines has one object on each line"
            ) from None
        if not isinstance(fields, dict):
            raise InputError(f"{location}: expected a JSON object, with `sentences` or `text`")
        yield Row(fields, location)
