"""Tell how bytes are encoded from the bytes themselves, never from the locale."""

from __future__ import annotations

import codecs
import re

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_WIDE_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BINARY = re.compile(r"\0|\A%PDF-")
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x19\x1c-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def wide_encoding(opening: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark or by the zeros between its Latin letters."""
    for mark, encoding in _WIDE_BY_MARK.items():
        if opening.startswith(mark):
            return encoding
    even, odd = opening[:512:2], opening[1:512:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) // 50:
            return encoding
    return None


def mend_stray_bytes(text: str) -> str:
    """Read as Windows-1252 what UTF-8 could not, having left it as surrogates.

    Raises UnicodeError if that fails too.
    """
    if not (strays := len(_STRAY_BYTE.findall(text))):
        return text
    # Some Windows-1252 pairs are valid UTF-8 by chance, so the commoner kind decides.
    if len(text) - len(text.encode("ascii", "ignore")) < 2 * strays:
        return text.encode(errors="surrogateescape").decode("cp1252")
    return _STRAY_BYTE.sub(lambda byte: bytes([ord(byte[0]) - 0xDC00]).decode("cp1252"), text)


def looks_binary(text: str) -> bool:
    return (
        bool(_BINARY.search(text))
        or len(_CONTROL.findall(text, 0, 4096)) > 4 + len(text[:4096]) / 20
    )
