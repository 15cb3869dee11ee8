"""Texts in their author's order, for training and evaluation."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import split_sentences
from reorder_summary.readers.files import InputFile, PathName, open_input
from reorder_summary.readers.formats.corpora import clean_summary
from reorder_summary.readers.rows import SUMMARY_FIELDS, has_rows, read_rows
from reorder_summary.types import Sentence

ORDERED_FIELDS = ("summary", "text", *SUMMARY_FIELDS[2:])


def read_ordered_texts(path: PathName, limit: int | None = None) -> list[list[Sentence]]:
    """Read rows with `sentences`, `summary` or `text`, or one text on each line."""
    with open_input(path) as file:
        rows = (row.sentences(ORDERED_FIELDS) for row in read_rows(file, ORDERED_FIELDS))
        texts = list(islice(rows if has_rows(file) else plain_texts(file), limit))
    check_texts(texts, file.name)
    return texts


def check_texts(texts: list[list[Sentence]], name: str) -> None:
    if not any(len(text) > 1 for text in texts):
        raise InputError(
            f"{name}: no text has two or more sentences; "
            "each line must hold one whole text, plain or as a JSON object"
        )


def plain_texts(file: InputFile) -> Iterator[list[Sentence]]:
    for number, line in enumerate(file.lines(), start=1):
        if line.strip():
            with located(f"{file.name}, line {number}"):
                sentences = split_sentences(clean_summary(line))
            yield [Sentence(sentence) for sentence in sentences]
