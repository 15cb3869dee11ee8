"""Write results to a file that is never left half written, and that a killed batch can resume."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import click
import safer

from reorder_summary.batching import map_in_order
from reorder_summary.cli.files import journal_of
from reorder_summary.errors import InputError
from reorder_summary.readers.folders import JOURNAL_OPENING
from reorder_summary.readers.rows import Row
from reorder_summary.text.terminal import show_controls

logger = logging.getLogger(__name__)


def check_destination(path: Path) -> Path:
    """Fail before the work, not after it."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"{path}: not a regular file, so it cannot be replaced")
    if not target.parent.is_dir() or not os.access(target.parent, os.W_OK):
        raise InputError(f"{path}: its folder does not exist, or cannot be written to")
    return path


def emit(text: str, path: Path | None = None) -> None:
    text = show_controls(text)
    if path is None:
        click.echo(text, nl=bool(text))
    else:
        replace_whole(path, [_as_line(text)] if text else [])


def replace_whole(path: Path, chunks: Iterable[bytes]) -> None:
    # A temporary file that safer names itself is private, whatever the umask says.
    temporary = path.resolve().with_name(f".{secrets.token_hex(8)}.tmp")
    with safer.open(path, "wb", temp_file=str(temporary)) as file:
        file.writelines(chunks)


def write_rows(
    rows: Iterable[Row],
    answer: Callable[[Row], str],
    path: Path,
    job: dict[str, object],
    *,
    resume: bool,
    parallel: bool = False,
    unpack: Callable[[str], str] = str,
) -> None:
    """Answer each row into a journal beside `path`, and replace `path` once all are there.

    The journal's first line describes the job. Each later one is a hash of an input row and its
    answer, so a resumed run can tell that it is reading the same rows.
    """
    journal = _check_journal(journal_of(path))
    heading = _as_line(json.dumps(job))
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
            lambda row: _key(row) + b" " + _as_line(answer(row)), rows, parallel=parallel
        ):
            file.write(line)
            file.flush()
        file.seek(len(heading))
        answers = (line.partition(b" ")[2][:-1].decode() for line in file)
        replace_whole(path, (_as_line(unpack(each)) for each in answers))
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


def _as_line(text: str) -> bytes:
    return f"{text}\n".encode(errors="backslashreplace")


def _another_job(journal: Path, cause: str) -> InputError:
    return InputError(f"{journal}: cannot resume, as {cause.strip()}; drop --resume to start again")
