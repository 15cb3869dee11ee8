"""Find the blocks of a text (paragraphs, list items, headings), and undo hard wraps."""

from __future__ import annotations

import re
from collections.abc import Iterator

_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff]"
)
_MARKER = re.compile(r"(?:[-*+\u2022\u25aa\u25e6]|#{1,6}|\d{1,2}[.)]) (?=\S)")
_FINISHED = re.compile(r"[.!?\u2026][\"'\u201d\u2019\u00bb)\]]*$")
_ABBREVIATED = re.compile(r"\b(?:Mrs?|Ms|Dr|St|Prof|Gov|Sen|Rep|Gen|[A-Z]|[ap]\.m)\.$")
_UNFINISHED = re.compile(r"(?:[,;\u2014]|\b(?:the|an?|of|to|and|or|in|at|by|for|with|from|said))$")
# A line was wrapped if, with the next word, it would be about as long as its neighbours.
_FULL_LINE = 0.7


def blocks(text: str) -> Iterator[str]:
    """Yield stretches of text that no sentence crosses, each on one line."""
    paragraph: list[str] = []
    for line in [*_INVISIBLE.sub("", text).splitlines(), ""]:
        if words := line.split():
            paragraph.append(" ".join(words))
        elif paragraph:
            yield from _paragraph_blocks(paragraph)
            paragraph = []


def _paragraph_blocks(lines: list[str]) -> Iterator[str]:
    one_to_a_line = all(_FINISHED.search(x[-9:]) and not _ABBREVIATED.search(x[-9:]) for x in lines)
    block: list[str] = []
    in_list = False
    for index, line in enumerate(lines):
        wrapped = index > 0 and not one_to_a_line and _continues(lines, index)
        marker = _MARKER.match(line)
        # In running text, a wrap can put a dash or a number at the start of a line.
        if marker and wrapped and not in_list and not _starts_list(lines, index):
            marker = None
        if block and (marker or not wrapped):
            yield " ".join(block)
            block = []
        in_list = bool(marker) or (in_list and wrapped)
        block.append(line[marker.end() :] if marker else line)
    yield " ".join(block)


def _continues(lines: list[str], index: int) -> bool:
    previous, line = lines[index - 1], lines[index]
    if previous.startswith("#") and _MARKER.match(previous):
        return False
    if line[0].islower() or _UNFINISHED.search(previous[-9:]) or _ABBREVIATED.search(previous[-9:]):
        return True
    width = max(map(len, lines[max(index - 2, 0) : index + 1]))
    return len(previous) + 1 + len(line.split(" ", 1)[0]) >= _FULL_LINE * width


def _starts_list(lines: list[str], index: int) -> bool:
    return lines[index - 1].endswith((":", ".")) or any(
        _MARKER.match(line) for line in lines[index + 1 : index + 2]
    )
