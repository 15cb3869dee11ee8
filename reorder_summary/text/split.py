"""Split text into sentences: sentencex, behind a layer for layout and quotation marks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reorder_summary.text.layout import blocks

# Past this length, two marks are more likely strays than one quotation.
_LONGEST_QUOTATION = 400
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
    return [sentence for block in blocks(_readable_quotes(text)) for sentence in _split(block)]


def _readable_quotes(text: str) -> str:
    """Turn newswire's ``quotes'' into "quotes"."""
    text = re.sub(r"```(?=[^`]{1,400}'')", "\"'", text)
    text = re.sub(r"(?<!`)``(?!`)[ \t]*\n?| ?''(?!')", '"', text)
    return re.sub(r"(?<![\w`])`(?=\w[^`]{0,200}?'(?!\w))", "'", text)


def _split(block: str) -> Iterator[str]:
    import sentencex

    # The splitter sees a masked copy of the same length; the sentences are cut from the original.
    masked = list(_INNER_STOP.sub(lambda found: found[0][:-1] + "x", block))
    for marks in _PAIRED_MARKS:
        _mask_strays(block, masked, opening=marks[0], closing=marks[1])
    boundaries = sentencex.get_sentence_boundaries("en", "".join(masked))
    starts = [0, *(boundary["start_index"] for boundary in boundaries[1:])]
    for start, end in zip(starts, [*starts[1:], len(block)], strict=True):
        if sentence := block[start:end].strip():
            yield sentence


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
