"""Find the files in folders, and read each, or standard input, as bytes, text or lines."""

from __future__ import annotations

import gzip
import io
import logging
import os
import re
import stat
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import filterfalse
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from natsort import natsorted

from reorder_summary.errors import LARGEST_FILE, MOST_LINES, InputError, located

logger = logging.getLogger(__name__)

PathName = str | PathLike[str]
STDIN = "-"

_GZIP_MAGIC = b"\x1f\x8b"
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"
# Rarer ones, such as Mac Icelandic, would be taken for a short text in a common one.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le cp874
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 iso8859-1 iso8859-2 iso8859-5
    iso8859-7 koi8-r koi8-u cp866 mac-roman gb18030 big5hkscs cp932 euc_jis_2004 iso2022_jp_2
    cp949""".split()
# A terminal's colour codes say nothing of the encoding.
_CONTROL_CODE = re.compile(rb"(?!\x1b\[[0-9;]*m)[\x00-\x08\x0b\x0e-\x1f]")
_BYTES_AT_ONCE = 2**16
_OPENING = 8192


def display_name(path: PathName) -> str:
    """What a message calls it."""
    return "<stdin>" if str(path) == STDIN else str(path)


def charset_named(label: str | None) -> str | None:
    """Python's name for a declared charset. Programs say "utf-8" or "ascii" whatever they write."""
    from w3lib.encoding import resolve_encoding

    return None if not label or re.search("(?i)utf|ascii", label) else resolve_encoding(label)


def format_suffix(path: PathName) -> str:
    """The lower-cased extension, looking through `.gz`."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


def decode(data: bytes, declared: str | None = None) -> str:
    """Every line end becomes `\\n`. `declared` is the charset that a page or a message names."""
    text = data.decode(declared or _encoding_of(data), errors="replace")
    # Files that were joined end to end have a byte-order mark at each join.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def _encoding_of(data: bytes) -> str:
    # Plain UTF-8 need not wait for chardet. Control codes may mean UTF-16, ISO-2022 or no text.
    if not _CONTROL_CODE.search(data):
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf-8"
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data), prefer_superset=True, include_encodings=_ENCODINGS
    )
    if not found["encoding"]:
        raise InputError("this is a binary file, or its text is in no known encoding")
    return found["encoding"]


class InputFile:
    """An open file, to be read by `lines` as they arrive, or whole."""

    def __init__(self, path: PathName, stream: BinaryIO, close: Callable[[], None]) -> None:
        self.name = display_name(path)
        self.suffix = format_suffix(path)
        self._stream = stream
        self.close = close
        self._read = [self._next_line()]
        while self._read[-1] and not _ascii_view(self._read[-1]) and len(self._read) <= MOST_LINES:
            self._read.append(self._next_line())
        self.first_line = _ascii_view(self._read[-1]).partition("\r")[0].strip()
        """The first that is not blank, to recognise a format by. Only its ASCII is reliable."""

    @property
    def is_on_disk(self) -> bool:
        """Unlike a pipe or a terminal, it never keeps a reader waiting."""
        try:
            return stat.S_ISREG(os.fstat(self._stream.fileno()).st_mode)
        except OSError:  # it is in memory
            return False

    def opening(self) -> str:
        """Like `first_line`, but longer. After it, the file no longer streams."""
        self._fill(_OPENING)
        return _ascii_view(self._read[0][:_OPENING])

    def data(self, limit: int = LARGEST_FILE) -> bytes:
        """All its bytes, after any gunzip."""
        self._fill(limit + 1)
        if len(self._read[0]) > limit:
            raise InputError(f"over the limit of {limit >> 20} MB, after any gunzip")
        return self._read[0]

    def whole(self) -> str:
        """All its text."""
        text = decode(self.data())
        if text.count("\n") > MOST_LINES:
            raise InputError(f"over the limit of {MOST_LINES:,} lines")
        return text

    def lines(self) -> Iterator[str]:
        """Its lines as they arrive, with no limit on their number."""
        if any(b"\0" in line for line in self._read):  # UTF-16 cannot be cut at a byte
            with located(self.name):
                text = self.whole()
            yield from io.StringIO(text)
            return
        number, lines = 1, list(self._read)
        # Many lines show an encoding better than one, but a pipe's writer may be waiting.
        at_once, size = _BYTES_AT_ONCE * self.is_on_disk, sum(map(len, lines))
        while lines:
            while size < at_once and (line := self._next_line()):
                lines.append(line)
                size += len(line)
            with located(f"{self.name}, line {number}"):
                text = decode(b"".join(lines))
            yield from io.StringIO(text)
            number += len(lines)
            lines = list(filter(None, [self._next_line()]))
            size = sum(map(len, lines))

    def _fill(self, size: int) -> None:
        with _plain_errors():
            missing = max(size - sum(map(len, self._read)), 0)
            self._read = [b"".join([*self._read, self._stream.read(missing)])]

    def _next_line(self) -> bytes:
        with located(self.name), _plain_errors():
            line = self._stream.readline(LARGEST_FILE + 1)
            if len(line) > LARGEST_FILE:
                raise InputError(
                    f"a line is over the limit of {LARGEST_FILE >> 20} MB, after any gunzip"
                )
            return line


def _ascii_view(data: bytes) -> str:
    return data.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).decode("latin-1").strip()


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged ({error})") from None
    except OSError as error:
        raise InputError(f"{error.strerror or error}") from None


@contextmanager
def open_input(path: PathName) -> Iterator[InputFile]:
    """Open a file, gzipped or not. `-` is standard input."""
    with ExitStack() as stack:
        with located(display_name(path)), _plain_errors():
            raw: Any = (
                sys.stdin.buffer if str(path) == STDIN else stack.enter_context(open(path, "rb"))
            )
            if not hasattr(raw, "peek"):  # a program has replaced standard input
                raw = io.BufferedReader(io.BytesIO(raw.read()))
            if raw.peek(2).startswith(_GZIP_MAGIC):
                raw = stack.enter_context(gzip.GzipFile(fileobj=raw))
        yield InputFile(path, raw, stack.close)


# What Windows and macOS leave in folders and archives, hidden there by other means than a dot.
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}

JOURNAL_SUFFIX = ".partial"
JOURNAL_OPENING = b'{"command": "'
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
