"""Lay a summary's sentences out as prose."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise

from reorder_summary.types import Sentence

# In words.
_LONGEST_WHOLE = 150
_USUAL_PARAGRAPH = 85
_MOST_SENTENCES = 12


def as_shown(sentences: Sequence[Sentence]) -> list[str]:
    """Each one's text, polished if it was, after its speaker's name where the speaker changes."""
    speakers = [None, *(sentence.speaker for sentence in sentences)]
    return [
        f"{s.speaker}: " * (s.speaker not in (None, before)) + (s.revised or s.text)
        for s, before in zip(sentences, speakers, strict=False)
    ]


def paragraph_runs(sentences: Sequence[Sentence]) -> list[range]:
    """Paragraphs of about equal length, which end where the subject is likeliest to change."""
    turns = [n for n, (a, b) in enumerate(pairwise(sentences), 1) if a.speaker != b.speaker]
    ends = [0, *accumulate(len((s.revised or s.text).split()) for s in sentences)]
    starts: list[int] = []
    for start, end in pairwise([0, *turns, len(sentences)]):
        is_long = ends[end] - ends[start] > _LONGEST_WHOLE
        starts += _best_starts(sentences, ends, start, end) if is_long else [start]
    return [range(*bounds) for bounds in pairwise([*starts, len(sentences)]) if sentences]


def _best_starts(sentences: Sequence[Sentence], ends: list[int], start: int, end: int) -> list[int]:
    costs, last_start = {start: 0.0}, {}
    for stop in range(start + 1, end + 1):
        fault = 0 if stop == end else _closeness(sentences[stop - 1], sentences[stop])
        options = (
            (costs[n] + fault + ((ends[stop] - ends[n]) / _USUAL_PARAGRAPH - 1) ** 2, n)
            for n in range(max(stop - _MOST_SENTENCES, start), stop)
            if (n, stop) != (start, end) or stop == start + 1
        )
        costs[stop], last_start[stop] = min(options)
    starts = [end]
    while starts[-1] != start:
        starts.append(last_start[starts[-1]])
    return starts[:0:-1]


def _closeness(first: Sentence, second: Sentence) -> float:
    """What it costs to part them."""
    if first.tone or second.tone:
        return -0.5 if first.tone != second.tone else 0.2
    if (first.source, first.section) != (second.source, second.section):
        return -0.1
    is_next = first.position is not None and second.position == first.position + 1
    return 0.2 + 0.4 * is_next + 0.2 * (first.paragraph == second.paragraph)
