"""Read a file, or standard input, as lines of text."""

from __future__ import annotations

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.text.encoding import looks_binary, mend_stray_bytes, wide_encoding
from reorder_summary.text.limits import LARGEST_FILE, MOST_LINES

PathName = str | PathLike[str]
STDIN = "-"

_GZIP_MAGIC = b"\x1f\x8b"
_TOO_LARGE = f"over the limit of {LARGEST_FILE >> 20} MB, after any gunzip"
_BINARY = "this is a binary file, or not in UTF-8, UTF-16 or Windows-1252"
_CHUNK = 1 << 20


def display_name(path: PathName) -> str:
    return "<stdin>" if str(path) == STDIN else str(path)


def format_suffix(path: PathName) -> str:
    """The lower-cased extension, looking through `.gz`."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


class TextFile:
    """An open file, to be read once: by `lines`, or whole. Every line end becomes `\\n`."""

    def __init__(self, path: PathName, stream: io.TextIOWrapper) -> None:
        self.name = display_name(path)
        self.suffix = format_suffix(path)
        self._stream = stream
        self._blank_lines = 0
        while (line := self._next_line()).isspace() and self._blank_lines < MOST_LINES:
            self._blank_lines += 1
        self.first_line = line
        """The first that is not blank, by which the format is recognised."""

    def lines(self) -> Iterator[str]:
        opening = ["\n"] * self._blank_lines + [self.first_line] * bool(self.first_line)
        return chain(opening, iter(self._next_line, ""))

    def whole(self) -> str:
        parts = ["\n" * self._blank_lines, self.first_line]
        size = sum(len(part.encode()) for part in parts)
        with _naming(self.name):
            while size <= LARGEST_FILE and (chunk := self._stream.read(_CHUNK)):
                parts.append(chunk)
                size += len(chunk.encode(errors="replace"))
            if size > LARGEST_FILE:
                raise InputError(f"{self.name}: {_TOO_LARGE}")
            if sum(part.count("\n") for part in parts) > MOST_LINES:
                raise InputError(f"{self.name}: over the limit of {MOST_LINES:,} lines")
            return "".join(parts[:2]) + self._checked("".join(parts[2:]))

    def _next_line(self) -> str:
        with _naming(self.name):
            line = self._stream.readline(LARGEST_FILE + 1)
            if len(line) > LARGEST_FILE:
                raise InputError(f"{self.name}: a line is {_TOO_LARGE}")
            # Files that were joined end to end have a byte-order mark at each join.
            return self._checked(line).lstrip("\ufeff")

    def _checked(self, text: str) -> str:
        if looks_binary(text):
            raise InputError(f"{self.name}: {_BINARY}")
        return mend_stray_bytes(text)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise InputError(f"{name}: {_BINARY}") from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name}: the gzip data is damaged ({error})") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None


@contextmanager
def open_text(path: PathName) -> Iterator[TextFile]:
    """Open a file, gzipped or not. `-` is standard input."""
    with ExitStack() as stack:
        with _naming(display_name(path)):
            raw: Any = (
                sys.stdin.buffer if str(path) == STDIN else stack.enter_context(open(path, "rb"))
            )
            if not hasattr(raw, "peek"):  # a program has replaced standard input
                raw = io.BufferedReader(io.BytesIO(raw.read()))
            if raw.peek(2).startswith(_GZIP_MAGIC):
                raw = stack.enter_context(gzip.GzipFile(fileobj=raw))
            wide = wide_encoding(raw.peek(512))
        stream = io.TextIOWrapper(raw, wide or "utf-8", "strict" if wide else "surrogateescape")
        stack.callback(stream.detach)  # or standard input would be closed with it
        yield TextFile(path, stream)
