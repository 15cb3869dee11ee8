"""Order the points of a summary of reviews, which tell no story."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from reorder_summary.reorder.task import Arrangement
from reorder_summary.types import Sentence


def by_support(sentences: Sequence[Sentence]) -> Arrangement:
    """Praise together and complaints together, and within each, the commonest subject first.

    Sentences whose tone is not sure come last.
    """
    sides = Counter[str | None]()
    for sentence in sentences:
        sides[sentence.tone] += sentence.support or 0

    def rank(index: int) -> tuple[bool, int, str, int]:
        own = sentences[index]
        return not own.tone, -sides[own.tone], own.tone or "", -(own.support or 0)

    def reason(first: int, second: int) -> str:
        if sentences[first].tone != sentences[second].tone:
            return f"it closes the {sentences[first].tone} points"
        return "at least as many of the texts mention its subject"

    return Arrangement(sorted(range(len(sentences)), key=rank), reason=reason)
