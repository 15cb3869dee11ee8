"""Split text into sentences: sentencex, behind a layer for layout and quotation marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from reorder_summary.limits import (
    LONGEST_SENTENCE,
    check_sentence_count,
    check_sentence_length,
)
from reorder_summary.text.characters import mend
from reorder_summary.text.conventions import Conventions
from reorder_summary.text.layout import blocks
from reorder_summary.text.stops import abbreviation_pattern, mask_stops
from reorder_summary.text.unpunctuated import is_unpunctuated, split_unpunctuated

# Past this length, two marks are more likely strays than one quotation.
_LONGEST_QUOTATION = 400
_WINDOW = LONGEST_SENTENCE + 2 * _LONGEST_QUOTATION
_PAIRED_MARKS = ('""', "\u201c\u201d", "''", "\u2018\u2019", "``", "()")
_BEFORE_AN_OPENING = ' (["\u201c\u2014:'
# sentencex never splits an item of a list, and its last item runs to the end of the paragraph.
_BULLETS = "\u2022\u2043\u204c\u204d\u25a0-\u25ff\u2605\u2606\u27a2-\u27a4"
_LIST_MARK = re.compile(r"(?<!\S)\((?:\d\d?|[A-Za-z]|[ivxlcdmIVXLCDM]{1,8})\)(?= [^a-z])")
_BEFORE_A_BARE_MARK = re.compile(r" (?=(?:\d+|[A-Za-z]|[ivxlcdmIVXLCDM]{1,8})\.?\) [^a-z])")
_BULLET = re.compile(rf"(?<!\S)[{_BULLETS}](?= [^a-z{_BULLETS}])")
# "(See fig. 3.) Then…"
_SENTENCE_IN_BRACKETS = re.compile(
    r"(?:^|(?<=[.!?\"\u201d] ))\([A-Z](?:[^()]|\([^()]*\)){1,400}[.!?]\) (?=[\"\u201c(]?[A-Z])"
)


def split_paragraphs(
    text: str, rules: Conventions, abbreviations: Iterable[str], quiet: bool
) -> list[list[str]]:
    """The sentences of each paragraph, list item or other block."""
    own = abbreviation_pattern(abbreviations)
    text = _readable_quotes(mend(text, rules))
    if is_unpunctuated(text):
        text = "\n\n".join(split_unpunctuated(text, rules, quiet))
    paragraphs, count = [], 0
    for block in blocks(text, rules):
        sentences = []
        for sentence in filter(None, map(str.strip, _split_long(block, rules, own))):
            sentences.append(check_sentence_length(sentence))
            check_sentence_count(count := count + 1)
        paragraphs.append(sentences)
    return list(filter(None, paragraphs))


def _readable_quotes(text: str) -> str:
    """Turn newswire's ``quotes'' into "quotes"."""
    text = re.sub(r"```(?=[^`]{1,400}'')", "\"'", text)
    text = re.sub(r"(?<!`)``(?!`)[ \t]*\n?| ?''(?!')", '"', text)
    return re.sub(r"(?<![\w`])`(?=\w[^`]{0,200}?'(?!\w))", "'", text)


def _split_long(
    block: str, rules: Conventions, abbreviations: re.Pattern[str] | None
) -> Iterator[str]:
    """Split a window at a time, because sentencex slows down with the square of some inputs."""
    start = 0
    while len(block) - start > _WINDOW:
        window = block[start : start + _WINDOW]
        # The last sentences may be cut short, or lie in a quotation that closes further on.
        settled = 0
        for piece in _split(window, rules, abbreviations):
            if settled and settled + len(piece) > _WINDOW - _LONGEST_QUOTATION:
                break
            yield piece
            settled += len(piece)
        start += settled
    yield from _split(block[start:], rules, abbreviations)


def _split(block: str, rules: Conventions, abbreviations: re.Pattern[str] | None) -> Iterator[str]:
    import sentencex

    # The splitter sees a masked copy of the same length; the sentences are cut from the original.
    masked = list(mask_stops(block, rules, abbreviations))
    for marks in _PAIRED_MARKS:
        _mask_strays(block, masked, opening=marks[0], closing=marks[1])
    shown = _BEFORE_A_BARE_MARK.sub("x", _LIST_MARK.sub(lambda f: "X" * len(f[0]), "".join(masked)))
    boundaries = sentencex.get_sentence_boundaries(rules.code, _BULLET.sub("X", shown))
    starts = sorted(
        {0, *(boundary["start_index"] for boundary in boundaries[1:])}
        | {found.end() for found in _SENTENCE_IN_BRACKETS.finditer(block)}
        | {found.start() for found in _BULLET.finditer(block)}
    )
    for start, end in zip(starts, [*starts[1:], len(block)], strict=True):
        yield block[start:end]


def _mask_strays(block: str, masked: list[str], opening: str, closing: str) -> None:
    """Mask each mark that has no partner nearby.

    sentencex never splits between a pair of marks, so one stray ('90s, or a speech that runs over
    several paragraphs) would otherwise swallow the sentences up to the next.
    """
    waiting = None
    for mark in re.finditer(f"[{opening}{closing}]", block):
        at = mark.start()
        before, after = block[max(at - 1, 0) : at] or " ", block[at + 1 : at + 2]
        if before.isalnum() and after.isalnum() and closing in "'\u2019":
            continue  # an apostrophe
        if mark[0] == opening and (opening != closing or before in _BEFORE_AN_OPENING):
            masked[at], waiting = "X", at
        elif waiting is not None and at - waiting <= _LONGEST_QUOTATION:
            masked[waiting], waiting = opening, None
        elif at and masked[at - 1] in ".!?":
            # Move the stop past the mark, so that the mark stays with its sentence.
            masked[at - 1], masked[at], waiting = "x", masked[at - 1], None
        else:
            masked[at], waiting = "x", None
