"""Read a file, or standard input, as bytes, text or lines."""

from __future__ import annotations

import gzip
import io
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from reorder_summary.errors import InputError, located
from reorder_summary.limits import LARGEST_FILE, MOST_LINES

PathName = str | PathLike[str]
STDIN = "-"

_GZIP_MAGIC = b"\x1f\x8b"
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_OPENING = 8192


def display_name(path: PathName) -> str:
    return "<stdin>" if str(path) == STDIN else str(path)


def format_suffix(path: PathName) -> str:
    """The lower-cased extension, looking through `.gz`."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


def decode(data: bytes) -> str:
    """Every line end becomes `\\n`."""
    # charset_normalizer misreads some short or mixed 8-bit text, and ftfy needs UTF-16's mark.
    found: object
    if b"\0" in data:
        from charset_normalizer import from_bytes

        found = from_bytes(data, cp_isolation=_WIDE).best()
    else:
        from ftfy import guess_bytes

        found = guess_bytes(data)[0]
    if found is None or "\0" in (text := str(found)):
        raise InputError("this is a binary file, or not in UTF-8, UTF-16 or Windows-1252")
    # Files that were joined end to end have a byte-order mark at each join.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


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
        self._fill(limit + 1)
        if len(self._read[0]) > limit:
            raise InputError(f"over the limit of {limit >> 20} MB, after any gunzip")
        return self._read[0]

    def whole(self) -> str:
        text = decode(self.data())
        if text.count("\n") > MOST_LINES:
            raise InputError(f"over the limit of {MOST_LINES:,} lines")
        return text

    def lines(self) -> Iterator[str]:
        if any(b"\0" in line for line in self._read):  # UTF-16 cannot be cut at a byte
            with located(self.name):
                text = self.whole()
            yield from io.StringIO(text)
            return
        for number, line in enumerate(chain(self._read, iter(self._next_line, b"")), start=1):
            with located(f"{self.name}, line {number}"):
                text = decode(line)
            yield from io.StringIO(text)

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
