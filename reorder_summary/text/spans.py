"""Find where an article's sentences lie in the text that they were split from."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, count, repeat

from reorder_summary.text.letters import plain_letters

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
