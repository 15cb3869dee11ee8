"""Cut a text into words."""

from __future__ import annotations

import re

# Python does not count the vowel signs of Arabic and of India's scripts as letters.
_LETTER = r"[\w\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_WORD = re.compile(rf"{_LETTER}+(?:'{_LETTER}+)*")
_ASCII_GAPS = bytes(code if re.match(rb"\w", bytes([code])) else 32 for code in range(256))


def split_words(text: str) -> list[str]:
    if text.isascii() and "'" not in text:  # three times as fast
        return text.encode().translate(_ASCII_GAPS).decode().split()
    return _WORD.findall(text.replace("\u2019", "'"))


def wording(text: str) -> tuple[str, ...]:
    """Its words in lower case, which two copies of a sentence share."""
    return tuple(split_words(text.lower()))
