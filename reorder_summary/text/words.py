"""Cut a text into words."""

from __future__ import annotations

import re
from itertools import pairwise

# Python does not count the vowel signs of Arabic and of India's scripts as letters.
_LETTER = r"[\w\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_WORD = re.compile(rf"{_LETTER}+(?:'{_LETTER}+)*")
_IDEOGRAPHS = re.compile("[\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff]+")
_ASCII_GAPS = bytes(code if re.match(rb"\w", bytes([code])) else 32 for code in range(256))


def split_words(text: str) -> list[str]:
    """Chinese and Japanese give each pair of characters, as search engines index them."""
    if text.isascii() and "'" not in text:  # three times as fast
        return text.encode().translate(_ASCII_GAPS).decode().split()
    return _WORD.findall(_IDEOGRAPHS.sub(_in_pairs, text).replace("\u2019", "'"))


def _in_pairs(run: re.Match[str]) -> str:
    return f" {' '.join(map(''.join, pairwise(run[0]))) or run[0]} "


def wording(text: str) -> tuple[str, ...]:
    """Its words in lower case, which two copies of a sentence share."""
    # A Turkish capital I with a dot would keep that dot as a mark of its own.
    return tuple(split_words(text.replace("\u0130", "i").lower()))
