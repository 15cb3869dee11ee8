"""Texts in their author's order, for training and evaluation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from reorder_summary.errors import InputError
from reorder_summary.text.files import PathName, display_name, read_text
from reorder_summary.text.rows import is_json_lines, parse_rows
from reorder_summary.text.split import split_sentences
from reorder_summary.text.types import Sentence

# Multi-News opens every summary with a dash, which would give the first sentence away.
_LEADING_DASH = re.compile(r"^\s*[\u2013\u2014-]\s+")


def read_ordered_texts(path: PathName, limit: int | None = None) -> list[list[Sentence]]:
    """Read JSON Lines rows with `sentences`, `summary` or `text`, or one text on each line."""
    texts = list(islice(_parse(path, read_text(path)), limit))
    if not any(len(text) > 1 for text in texts):
        raise InputError(
            f"{display_name(path)}: no text has two or more sentences; "
            "each line must hold one whole text, plain or as a JSON object"
        )
    return texts


def _parse(path: PathName, content: str) -> Iterator[list[Sentence]]:
    if not is_json_lines(path, content):
        yield from (_split_summary(line) for line in content.split("\n") if line.strip())
        return
    for row in parse_rows(path, content):
        summary = row.fields.get("summary")
        if "sentences" not in row.fields and isinstance(summary, str):
            yield _split_summary(summary)
        else:
            yield row.sentences()


def _split_summary(summary: str) -> list[Sentence]:
    text = _LEADING_DASH.sub("", summary.replace("NEWLINE_CHAR", "\n"))
    return [Sentence(sentence) for sentence in split_sentences(text)]
