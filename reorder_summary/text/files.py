"""Turn a file, or standard input, into text."""

from __future__ import annotations

import codecs
import gzip
import sys
import zlib
from os import PathLike
from pathlib import Path

from reorder_summary.errors import InputError

PathName = str | PathLike[str]
STDIN = "-"

_GZIP_MAGIC = b"\x1f\x8b"
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_ENCODINGS_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def display_name(path: PathName) -> str:
    return "<stdin>" if str(path) == STDIN else str(path)


def format_suffix(path: PathName) -> str:
    """The lower-cased extension, looking through `.gz`."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


def read_text(path: PathName) -> str:
    """Read a file, gzipped or not, with `\\n` line ends. `-` is standard input."""
    name = display_name(path)
    try:
        data = sys.stdin.buffer.read() if str(path) == STDIN else Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    if data.startswith(_GZIP_MAGIC):
        try:
            data = gzip.decompress(data)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name}: the gzip data is damaged ({error})") from None
    text = _decode(data, name)
    if "\0" in text or text.startswith("%PDF-"):
        raise InputError(f"{name}: this is a binary file, not text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, name: str) -> str:
    marked = [encoding for mark, encoding in _ENCODINGS_BY_MARK.items() if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InputError(f"{name}: this is a binary file, or not in UTF-8, UTF-16 or Windows-1252")
