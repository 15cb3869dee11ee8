"""Split text into sentences: sentencex, behind a layer for layout and quotation marks."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from reorder_summary.text.layout import blocks
from reorder_summary.text.limits import (
    LONGEST_SENTENCE,
    check_sentence_count,
    check_sentence_length,
)

# Past this length, two marks are more likely strays than one quotation.
_LONGEST_QUOTATION = 400
_WINDOW = LONGEST_SENTENCE + 2 * _LONGEST_QUOTATION
_PAIRED_MARKS = ('""', "\u201c\u201d", "''", "\u2018\u2019", "``", "()")
_BEFORE_AN_OPENING = ' (["\u201c\u2014:'
# Stops that sentencex takes for the end of a sentence.
_INNER_STOP = re.compile(
    r"\b(?:Ms(?=\. [A-Z])"
    r"|[A-Z][a-z]{1,3}(?=\. [a-z]{2})"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?=\. \d)"
    r"|[ap]\.m(?=\. (?:[A-Z][a-z]{2,5}day|[A-Z]{1,2}[DMS]T|UTC)\b))\."
)


def split_sentences(text: str) -> list[str]:
    """Split English text, undoing hard wraps. A short quotation stays whole."""
    sentences = []
    for block in blocks(_readable_quotes(unicodedata.normalize("NFC", text))):
        for sentence in filter(None, map(str.strip, _split_long(block))):
            sentences.append(check_sentence_length(sentence))
            check_sentence_count(len(sentences))
    return sentences


def _readable_quotes(text: str) -> str:
    """Turn newswire's ``quotes'' into "quotes"."""
    text = re.sub(r"```(?=[^`]{1,400}'')", "\"'", text)
    text = re.sub(r"(?<!`)``(?!`)[ \t]*\n?| ?''(?!')", '"', text)
    return re.sub(r"(?<![\w`])`(?=\w[^`]{0,200}?'(?!\w))", "'", text)


def _split_long(block: str) -> Iterator[str]:
    """Split a window at a time, because sentencex slows down with the square of some inputs."""
    start = 0
    while len(block) - start > _WINDOW:
        window = block[start : start + _WINDOW]
        # The last sentences may be cut short, or lie in a quotation that closes further on.
        settled = 0
        for piece in _split(window):
            if settled and settled + len(piece) > _WINDOW - _LONGEST_QUOTATION:
                break
            yield piece
            settled += len(piece)
        start += settled
    yield from _split(block[start:])


def _split(block: str) -> Iterator[str]:
    import sentencex

    # The splitter sees a masked copy of the same length; the sentences are cut from the original.
    masked = list(_INNER_STOP.sub(lambda found: found[0][:-1] + "x", block))
    for marks in _PAIRED_MARKS:
        _mask_strays(block, masked, opening=marks[0], closing=marks[1])
    boundaries = sentencex.get_sentence_boundaries("en", "".join(masked))
    starts = [0, *(boundary["start_index"] for boundary in boundaries[1:])]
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
