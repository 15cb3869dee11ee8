"""Read documents from folders, files and standard input."""

from __future__ import annotations

import datetime
import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from reorder_summary.errors import InputError
from reorder_summary.text.files import STDIN, PathName, display_name, format_suffix, read_text
from reorder_summary.text.rows import Row, is_json_lines, parse_rows
from reorder_summary.text.sgml import is_sgml, parse_sgml
from reorder_summary.text.types import Document, as_date

logger = logging.getLogger(__name__)

_ISO_DATE = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")
_MARKUP_SUFFIXES = (".html", ".htm", ".xml", ".csv", ".tsv", ".rtf")


def read_documents(paths: PathName | Iterable[PathName], *, strict: bool = False) -> list[Document]:
    """Read plain text, DUC SGML and JSON Lines. `-` is standard input.

    Folders are read to any depth, in name order, without hidden files. An unusable file in a
    folder is skipped with a warning, unless `strict`; one that was asked for by name is an error.
    """
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    documents = []
    for path in named:
        if str(path) != STDIN and os.path.isdir(path):
            documents += _read_folder(Path(path), strict)
        else:
            documents += _read_file(path)
    return documents


def find_clusters(folder: Path) -> list[Path]:
    """The folders within a folder. If there are none, it is one cluster itself."""
    entries = _visible_entries(folder)
    clusters = [entry for entry in entries if entry.is_dir()]
    for entry in entries:
        if clusters and not entry.is_dir():
            logger.warning("Skipped %s: it is not in a cluster's folder", entry)
    return clusters or [folder]


def _visible_entries(folder: Path) -> list[Path]:
    """A folder's entries, less the hidden ones, with `2.txt` before `10.txt`."""

    def natural(path: Path) -> tuple[str, str]:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name), path.name

    try:
        return sorted((p for p in folder.iterdir() if not p.name.startswith(".")), key=natural)
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None


def _read_folder(folder: Path, strict: bool) -> list[Document]:
    documents = []
    for path in _walk(folder, set()):
        try:
            if not path.is_file():  # reading a named pipe would never end
                raise InputError(f"{path}: not a regular file")
            documents += _read_file(path)
        except InputError as error:
            if strict:
                raise
            logger.warning("Skipped %s", error)
    if not documents:
        raise InputError(f"{folder}: the folder holds no readable text")
    return documents


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    visited.add(folder.resolve())
    for entry in _visible_entries(folder):
        if not entry.is_dir():
            yield entry
        elif entry.resolve() not in visited:
            yield from _walk(entry, visited)


def _read_file(path: PathName) -> list[Document]:
    source = display_name(path)
    content = read_text(path)
    if is_sgml(content):
        documents = parse_sgml(content, source)
    elif format_suffix(path) in _MARKUP_SUFFIXES:
        raise InputError(f"{source}: {format_suffix(path)} is not read; save it as plain text")
    elif is_json_lines(path, content):
        documents = [_from_row(row) for row in parse_rows(path, content)]
    else:
        documents = [Document.from_text(content, source, _date_in_name(path))]
    if not any(s.has_words for document in documents for s in document.sentences):
        raise InputError(f"{source}: it holds no words")
    return documents


def _from_row(row: Row) -> Document:
    source = str(row.fields.get("source") or row.location)
    try:
        date = as_date(row.fields.get("date"))
    except InputError as error:
        raise InputError(f"{row.location}: {error}") from None
    sentences = tuple(
        replace(
            sentence,
            source=sentence.source or source,
            position=position if sentence.position is None else sentence.position,
            date=sentence.date or date,
        )
        for position, sentence in enumerate(row.sentences())
    )
    return Document(sentences, source, date)


def _date_in_name(path: PathName) -> datetime.date | None:
    found = _ISO_DATE.search(Path(path).name)
    try:
        return datetime.date.fromisoformat(found[0]) if found else None
    except ValueError:
        return None
