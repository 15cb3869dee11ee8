"""The input of `reorder` and `score`: one text, or a stream of rows with a summary on each."""

from __future__ import annotations

import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from reorder_summary import __version__
from reorder_summary.batching import map_in_order
from reorder_summary.cli.console import as_json, progress_bars
from reorder_summary.cli.files import shared_inputs
from reorder_summary.cli.output import write_rows
from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import split_sentences, warn_if_foreign
from reorder_summary.licensing import is_commercial
from reorder_summary.options import Options
from reorder_summary.readers.articles import parse_articles
from reorder_summary.readers.files import STDIN, InputFile, open_input
from reorder_summary.readers.rows import SUMMARY_FIELDS, Row, read_rows
from reorder_summary.readers.sentences import as_sentences
from reorder_summary.types import Sentence

logger = logging.getLogger(__name__)

_NOT_SETTINGS = ("file", "paths", "output", "resume", "max_sentences")


def read_summary(
    file: InputFile, abbreviations: Sequence[str] = (), language: str | None = None
) -> list[Sentence]:
    text = "\n\n".join(article.body for article in parse_articles(file))
    with located(file.name):
        sentences = as_sentences(split_sentences(text, abbreviations, language=language))
        if not any(sentence.has_words for sentence in sentences):
            raise InputError("it holds no words")
    warn_if_foreign(map(str, sentences), file.name, language)
    return sentences


def answer_rows(
    file: InputFile,
    answer: Callable[[list[Any], Row], dict[str, Any]],
    output: Path | None,
    resume: bool,
    chosen: Options,
    parallel: bool,
) -> None:
    """Write each row with the fields that `answer` makes of its sentences."""
    # A pipe is not read ahead, since its writer may be waiting for the last answer.
    parallel = parallel and file.is_on_disk
    fields = (chosen.text_field,) if chosen.text_field else SUMMARY_FIELDS
    reported = {"sentences"}
    seen_foreign = False
    warning = threading.Lock()

    def answer_row(row: Row) -> str:
        nonlocal seen_foreign
        items = row.items(fields, chosen.abbreviations, chosen.language)
        with located(row.location):
            texts = map(str, as_sentences(items))
            with warning:
                seen_foreign = seen_foreign or warn_if_foreign(texts, row.location, chosen.language)
            added = answer(items, row)
        with warning:
            for name in sorted(added.keys() & row.fields.keys() - reported):
                logger.warning("%s: the input's own `%s` field is replaced.", row.location, name)
                reported.add(name)
        return as_json(row.fields | added)

    # Rows that scroll past on a terminal show progress by themselves.
    with progress_bars(hidden=output is None and sys.stdout.isatty()) as report:
        rows = _tracked_rows(file, fields, report)
        if output is None:
            for line in map_in_order(answer_row, rows, parallel=parallel):
                click.echo(line)
        else:
            write_rows(rows, answer_row, output, describe_job(), resume=resume, parallel=parallel)


def _tracked_rows(
    file: InputFile, fields: Sequence[str], report: Callable[..., None]
) -> Iterator[Row]:
    expected = count_lines(click.get_current_context().params["file"])
    done = 0
    for done, row in enumerate(read_rows(file, fields), start=1):
        yield row
        report("Rows", done / expected if expected else None, f"{done:,}")
    file.close()  # the output may replace it, which Windows refuses while it is open
    if not done:
        raise InputError(f"{file.name}: it holds no rows")


def count_lines(path: str) -> int | None:
    """For the progress bar, where the input can be read twice."""
    if not sys.stderr.isatty() or path == STDIN or not os.path.isfile(path):
        return None
    with open_input(path) as file:
        return sum(1 for line in file.lines() if line.strip())


def describe_job() -> dict[str, object]:
    """All that a batch's answers depend on, but for its rows."""
    context = click.get_current_context()
    settings = {k: str(v) for k, v in sorted(context.params.items()) if k not in _NOT_SETTINGS}
    terms = {"commercial": str(is_commercial()), **shared_inputs()}
    return {"command": str(context.command.name), "version": __version__, **settings, **terms}
