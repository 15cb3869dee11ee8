"""Answer a file of rows, or a folder of clusters, one by one. A stopped batch can be resumed."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click

from reorder_summary import __version__
from reorder_summary.batching import map_in_order
from reorder_summary.cli.console import as_json, progress_bars, tracked
from reorder_summary.cli.files import (
    as_line,
    check_destination,
    digest_of,
    journal_of,
    replace_whole,
    shared_inputs,
)
from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import warn_if_foreign
from reorder_summary.licensing import is_commercial
from reorder_summary.options import Options
from reorder_summary.readers.documents import cluster_documents, read_chosen
from reorder_summary.readers.files import (
    JOURNAL_OPENING,
    STDIN,
    InputFile,
    find_clusters,
    is_folder,
    open_input,
)
from reorder_summary.readers.rows import ARTICLE_FIELDS, SUMMARY_FIELDS, Row, has_rows, read_rows
from reorder_summary.report.prose import markdown_heading, markdown_text
from reorder_summary.text.characters import show_controls
from reorder_summary.types import Document, as_sentences

logger = logging.getLogger(__name__)

_NOT_SETTINGS = ("file", "paths", "output", "resume", "max_sentences", "llm_timeout")
# It precedes a failed cluster's entry in the journal, so that a resumed run counts that one too.
_FAILED = "!"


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
    fields = chosen.text_fields(SUMMARY_FIELDS)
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
        _write_answers(rows, answer_row, output, resume=resume, parallel=parallel)


def _tracked_rows(
    file: InputFile, fields: Sequence[str], report: Callable[..., None]
) -> Iterator[Row]:
    expected = _count_lines(click.get_current_context().params["file"])
    done = 0
    for done, row in enumerate(read_rows(file, fields), start=1):
        yield row
        report("Rows", done / expected if expected else None, f"{done:,}")
    file.close()  # the output may replace it, which Windows refuses while it is open
    if not done:
        raise InputError(f"{file.name}: it holds no rows")


def _count_lines(path: str) -> int | None:
    """For the progress bar, where the input can be read twice."""
    if not sys.stderr.isatty() or path == STDIN or not os.path.isfile(path):
        return None
    with open_input(path) as file:
        return sum(1 for line in file.lines() if line.strip())


def _describe_job() -> dict[str, object]:
    """All that a batch's answers depend on, but for its rows."""
    context = click.get_current_context()
    settings = {k: str(v) for k, v in sorted(context.params.items()) if k not in _NOT_SETTINGS}
    terms = {"commercial": str(is_commercial()), **shared_inputs()}
    return {"command": str(context.command.name), "version": __version__, **settings, **terms}


class _Folder(Row):
    """Its fields stand for its files, so that a resumed run can tell if they have changed."""


def summarize_each(
    paths: Sequence[str],
    chosen: Options,
    answer: Callable[[list[Document]], dict[str, Any] | str],
    form: str,
    output: Path | None,
    resume: bool,
) -> None:
    """Write what `answer` makes of each subfolder or row: fields for JSON, and otherwise text.

    A cluster that fails gets a row with `error`, and the command fails once all are done.
    """
    failures = 0

    def answer_cluster(row: Row) -> str:
        kept = _passed_through(row, chosen)
        try:
            documents = _documents(row, chosen)
            with located(row.location):
                return _entry(kept, answer(documents), form)
        except InputError as error:
            if chosen.strict:
                raise
            logger.warning("No summary for %s", error)
            if form == "json":
                return _FAILED + _entry(kept, {"error": str(error)}, form)
            cause = markdown_text(str(error)) if form == "markdown" else error
            return _FAILED + _entry(kept, f"No summary: {cause}", form)

    def unpack(line: str) -> str:
        nonlocal failures
        failures += line.startswith(_FAILED)
        entry = line.removeprefix(_FAILED)
        return entry if form == "json" else str(json.loads(entry))

    with progress_bars(hidden=output is None and sys.stdout.isatty()) as report:
        rows = (row for path in paths for row in _clusters(path, chosen, report))
        _write_answers(rows, answer_cluster, output, resume=resume, unpack=unpack)
    if failures:
        raise InputError(f"{failures} of the clusters have no summary; their entries say why")


def _entry(kept: dict[str, Any], answer: dict[str, Any] | str, form: str) -> str:
    """One line, even for prose, so that a stopped run can tell how far it got."""
    if isinstance(answer, dict):
        return as_json(kept | answer)
    name = " ".join(str(Row(kept, "").get("id")).split())
    heading = markdown_heading(name, 2) + "\n" if form == "markdown" else name
    return json.dumps(show_controls(f"{heading}\n{answer}\n"))


def _clusters(path: str, chosen: Options, report: Callable[..., None]) -> Iterator[Row]:
    if is_folder(path):
        for folder in tracked(find_clusters(Path(path)), "Clusters", report):
            yield _Folder({"id": folder.resolve().name, "files": digest_of(folder)}, str(folder))
        return
    expected, done = _count_lines(path), 0
    with open_input(path) as file:
        if not has_rows(file):
            raise InputError(f"{file.name}: --each needs a folder of folders, or a file of rows")
        fields = chosen.text_fields(ARTICLE_FIELDS)
        for done, row in enumerate(read_rows(file, fields, clusters=True, lenient=True), start=1):
            yield row
            report("Clusters", done / expected if expected else None, f"{done:,}")
    if not done:
        raise InputError(f"{file.name}: it holds no rows")


def _documents(row: Row, chosen: Options) -> list[Document]:
    if row.error:
        raise row.error
    if isinstance(row, _Folder):
        return read_chosen(row.location, chosen)
    return cluster_documents(row, chosen)


def _passed_through(row: Row, chosen: Options) -> dict[str, Any]:
    """All but the articles, which would dwarf the summary."""
    if isinstance(row, _Folder):
        return {"id": row.fields["id"]}
    bulk = ("documents", "articles", "sentences", *chosen.text_fields(ARTICLE_FIELDS))
    dropped = set(map(row.name_of, bulk))
    kept = {name: value for name, value in row.fields.items() if name not in dropped}
    return kept if row.name_of("id") else {"id": row.location} | kept


def _write_answers(
    rows: Iterable[Row],
    answer: Callable[[Row], str],
    path: Path | None,
    *,
    resume: bool,
    parallel: bool = False,
    unpack: Callable[[str], str] = str,
) -> None:
    """Print each answer, or gather them in a journal and replace `path` once all are there.

    The journal's first line describes the job. Each later one is a hash of an input row and its
    answer, so a resumed run can tell that it is reading the same rows.
    """
    if path is None:
        for each in map_in_order(answer, rows, parallel=parallel):
            click.echo(unpack(each))
        return
    job = _describe_job()
    journal = _check_journal(journal_of(path))
    heading = as_line(json.dumps(job))
    if journal.exists() and not resume:
        logger.warning("Starting again: without --resume, %s is discarded.", journal)
    with journal.open("a+b" if resume else "w+b") as file:
        file.seek(0)
        finished = _whole_lines(file)
        if (found := next(finished, None)) is None:
            file.write(heading)
            file.flush()  # so that a reader of its folder knows it for ours
        elif found != heading:
            raise _another_job(journal, _difference(found, job))
        rows = iter(rows)
        for line in finished:
            if (row := next(rows, None)) is None:
                raise _another_job(journal, "it has more rows than the input")
            if not line.startswith(_key(row)):
                raise _another_job(journal, f"{row.location} has changed")
        for line in map_in_order(
            lambda row: _key(row) + b" " + as_line(answer(row)), rows, parallel=parallel
        ):
            file.write(line)
            file.flush()
        file.seek(len(heading))
        answers = (line.partition(b" ")[2][:-1].decode() for line in file)
        replace_whole(path, (as_line(unpack(each)) for each in answers))
    journal.unlink()


def _check_journal(journal: Path) -> Path:
    """A file of the journal's name may be the user's own, such as an unfinished download."""
    if check_destination(journal).exists():
        with journal.open("rb") as file:
            if not JOURNAL_OPENING.startswith(file.read(len(JOURNAL_OPENING))):
                raise InputError(
                    f"{journal}: the answers would be gathered in this file, which holds "
                    "something else; move it, or name another --output"
                )
    return journal


def _difference(heading: bytes, job: dict[str, object]) -> str:
    try:
        earlier = json.loads(heading)
    except ValueError:
        return "its first line is damaged"
    changed = {
        name: earlier.get(name) for name in earlier | job if earlier.get(name) != job.get(name)
    }
    return f"these have changed, and were {json.dumps(changed):.300}"


def _key(row: Row) -> bytes:
    return hashlib.sha256(ascii(row.fields).encode()).hexdigest()[:16].encode()


def _whole_lines(file: BinaryIO) -> Iterator[bytes]:
    """A kill can cut the last line short. It is dropped, and its row is answered again."""
    end = 0
    while (line := file.readline()).endswith(b"\n"):
        end += len(line)
        yield line
    file.seek(end)
    file.truncate()


def _another_job(journal: Path, cause: str) -> InputError:
    return InputError(f"{journal}: cannot resume, as {cause.strip()}; drop --resume to start again")
