"""Find the files in folders, in name order, without hidden ones or those that we wrote."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from pathlib import Path

from natsort import natsorted

from reorder_summary.errors import InputError
from reorder_summary.readers.files import STDIN, PathName

logger = logging.getLogger(__name__)

# What Windows and macOS leave in folders and archives, hidden there by other means than a dot.
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}

JOURNAL_SUFFIX = ".partial"
JOURNAL_OPENING = b'{"command": "'
_OPENING = 8192
_REPORT = re.compile(
    rb"(?is)\s*<!doctype html>(?:(?!<body).)*?"
    rb'(?:<meta name="generator" content="reorder-summary"'
    # Pages of the first releases name no generator, and are known by their style sheet.
    rb"|</title>\s*<style>\s*:root \{ --ink: #1c1f24; --faint: #555c66; --paper: #fff;)"
)


def visible_entries(folder: Path) -> list[Path]:
    """`2.txt` comes before `10.txt`."""

    def is_hidden(path: Path) -> bool:
        return path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES

    try:
        return natsorted(
            sorted(filterfalse(is_hidden, folder.iterdir())), key=lambda path: path.name
        )
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None


def subfolders(folder: Path) -> list[Path]:
    """Those that are not hidden, in name order."""
    return [entry for entry in visible_entries(folder) if entry.is_dir()]


def find_clusters(folder: Path) -> list[Path]:
    """The folders within a folder. If there are none, it is one cluster itself."""
    clusters = subfolders(folder)
    for entry in visible_entries(folder) if clusters else ():
        if not entry.is_dir() and not is_own_file(entry):
            logger.warning("Skipped %s: it is not in a cluster's folder", entry)
    return clusters or [folder]


def is_folder(path: PathName) -> bool:
    """`-` is standard input, even if a folder has that name."""
    return str(path) != STDIN and os.path.isdir(path)


def is_one_file(paths: Sequence[PathName]) -> bool:
    """A file that is named alone is read whatever it is, and any fault in it is an error."""
    return len(paths) == 1 and not is_folder(paths[0])


def is_own_file(path: PathName) -> bool:
    """Whether it is one of our report pages, or the journal of an unfinished batch."""
    # What is read from a pipe here would be lost to the readers.
    if str(path) == STDIN or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        opening = file.read(_OPENING)
    is_journal = str(path).endswith(JOURNAL_SUFFIX) and opening.startswith(JOURNAL_OPENING)
    return is_journal or bool(_REPORT.match(opening))


def find_files(paths: Iterable[PathName]) -> Iterator[PathName | InputError]:
    """The files at or under the paths, and an error in place of any that cannot be reached."""
    visited = set[str]()
    for path in paths:
        yield from _walk(path, visited)


def files_read(paths: Sequence[PathName]) -> Iterator[PathName]:
    """The files in which `read_documents` would look for articles."""
    for found in find_files(paths):
        if not isinstance(found, InputError) and (is_one_file(paths) or not is_own_file(found)):
            yield found


def _walk(path: PathName, visited: set[str]) -> Iterator[PathName | InputError]:
    if not is_folder(path):
        yield path
    elif (real := os.path.realpath(path)) not in visited:
        visited.add(real)
        try:
            entries = visible_entries(Path(path))
        except InputError as error:
            yield error
            return
        for entry in entries:
            if os.path.isdir(entry) or os.path.isfile(entry):
                yield from _walk(entry, visited)
            else:  # reading a named pipe would never end
                yield InputError(f"{entry}: not a regular file, or not readable")
