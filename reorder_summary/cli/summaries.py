"""The input of `reorder` and `score`: one text, or JSON Lines with a summary on each row."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from reorder_summary.cli.console import print_json, progress_bars, tracked
from reorder_summary.errors import InputError
from reorder_summary.text.files import display_name
from reorder_summary.text.rows import parse_rows
from reorder_summary.text.split import split_sentences

logger = logging.getLogger(__name__)


def sentences_of(path: str, content: str) -> list[str]:
    sentences = split_sentences(content)
    if not sentences:
        raise InputError(f"{display_name(path)}: it holds no text")
    return sentences


def answer_rows(path: str, content: str, answer: Callable[[list[Any]], dict[str, Any]]) -> None:
    """Print each row with the fields that `answer` makes of its sentences."""
    # Check every row first, so that a broken one never leaves half an answer.
    rows = list(parse_rows(path, content))
    for row in rows:
        row.sentences()
    reported = {"sentences"}
    # Rows that scroll past on a terminal show progress by themselves.
    with nullcontext(lambda *_: None) if sys.stdout.isatty() else progress_bars() as report:
        for row in tracked(rows, "Rows", report):
            try:
                added = answer(row.items())
            except InputError as error:
                raise InputError(f"{row.location}: {error}") from None
            for name in sorted(added.keys() & row.fields.keys() - reported):
                logger.warning("%s: the input's own `%s` field is replaced.", row.location, name)
                reported.add(name)
            print_json(row.fields | added)
