"""A text's words and letters: which they are, where they stand, and which are quoted."""

from __future__ import annotations

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, count, pairwise, repeat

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


def tokens(text: str) -> tuple[str, ...]:
    """Its words in lower case, which two copies of a sentence share."""
    # A Turkish capital I with a dot would keep that dot as a mark of its own.
    return tuple(split_words(text.replace("\u0130", "i").lower()))


_TOKENISED_BRACKET = re.compile(r"-[LR][RSC]B-", re.IGNORECASE)
_OTHER = re.compile(r"[\W_]+")
_OTHER_ASCII = bytes(code for code in range(128) if not chr(code).isalnum())


def letters(text: str) -> str:
    """Its letters and digits in lower case, which survive what other tools do to a text."""
    return plain_letters(_TOKENISED_BRACKET.sub("", html.unescape(text)))


def plain_letters(text: str) -> str:
    """Each character counts for itself: "&amp;" gives "amp"."""
    if text.isascii():  # ten times as fast
        return text.encode().translate(None, _OTHER_ASCII).lower().decode()
    return _OTHER.sub("", unicodedata.normalize("NFKD", text).casefold())


Span = tuple[int, int]

# In letters. A page's running head may lie inside a sentence, so each end is sought by itself.
_ANCHORS = (40, 16, 6)
_FURTHEST_END = 600
_MARK = re.compile(r"[^\w\s]")


def find_spans(sentences: Sequence[str], text: str) -> Iterator[Span | None]:
    """Splitting changes spaces, quotation marks, ligatures and hyphens, but hardly any letter."""
    places, key = _letter_places(text), plain_letters(text)
    done = 0
    for sentence in sentences:
        own = plain_letters(sentence)
        if not own or not (found := _find(own, key, done)):
            yield None
            continue
        start, end = places[found[0]], places[found[1] - 1] + 1
        first = next(n for n, character in enumerate(sentence) if plain_letters(character))
        if text.startswith(sentence, max(start - first, 0)):
            yield start - first, start - first + len(sentence)
        else:
            yield _with_marks(sentence, text, start, end)
        done = bisect_left(places, end)


def _letter_places(text: str) -> list[int]:
    """For each letter of `plain_letters(text)`, the character that it comes from."""
    counts = {character: len(plain_letters(character)) for character in set(text)}
    return list(chain.from_iterable(map(repeat, count(), map(counts.__getitem__, text))))


def _find(own: str, key: str, done: int) -> Span | None:
    if (at := key.find(own, done)) >= 0:
        return at, at + len(own)
    for size in _ANCHORS:
        start = key.find(own[:size], done)
        earliest = start + max(len(own) - size, 0)
        end = key.find(own[-size:], earliest, earliest + _FURTHEST_END)
        if start >= 0 and end >= 0:
            return start, end + len(own[-size:])
    return None


def _with_marks(sentence: str, text: str, start: int, end: int) -> Span:
    """Take in the quotation marks and the stop around the letters."""
    if _MARK.match(sentence):
        while start and _MARK.match(text, start - 1):
            start -= 1
    if _MARK.match(sentence[-1]):
        while _MARK.match(text, end) and text[end] != "[":
            end += 1
    return start, end


QUOTED = "\ue000"
"""Stands for each character of a quotation."""

_CLOSED = re.compile(
    r'\u201c[^\u201c\u201d]*\u201d|(?<![\w.,!?])"[^"]*"'
    r"|(?<![\w.,!?])['\u2018](?=[A-Za-z])(?:[^'\u2018\u2019]|(?<=\w)['\u2019](?=\w))+['\u2019](?!\w)"
)
_LEFT_OPEN = re.compile(r'(?:\u201c|(?<![\w.,!?])"(?=\S)).*', re.DOTALL)
_OPENED_EARLIER = re.compile(r'.*["\u201d]', re.DOTALL)


def mask_quotations(sentence: str) -> str:
    """A copy of the same length. A quotation may open before the sentence, or close after it."""
    masked = _LEFT_OPEN.sub(_mask, _CLOSED.sub(_mask, sentence))
    earlier = _OPENED_EARLIER.match(masked)
    return _mask(earlier) + masked[earlier.end() :] if earlier else masked


def has_stray_mark(sentence: str) -> bool:
    """Whether a quotation mark or a bracket lacks its partner."""
    rest = _CLOSED.sub("", sentence)
    return bool(re.search('["\u201c\u201d]', rest)) or rest.count("(") != rest.count(")")


def _mask(found: re.Match[str]) -> str:
    return QUOTED * len(found[0])
