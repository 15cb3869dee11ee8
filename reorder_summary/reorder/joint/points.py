"""Order the points of a summary of reviews, which tell no story."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from reorder_summary.reorder.task import Arrangement
from reorder_summary.types import Sentence


def by_support(sentences: Sequence[Sentence]) -> Arrangement:
    """Praise together and complaints together, and within each, the commonest point first."""
    sides = Counter[str | None]()
    for sentence in sentences:
        sides[sentence.tone] += sentence.support or 0

    def rank(index: int) -> tuple[int, str, int]:
        own = sentences[index]
        return -sides[own.tone], own.tone or "", -(own.support or 0)

    def reason(first: int, second: int) -> str:
        if sentences[first].tone != sentences[second].tone:
            return f"it closes the {sentences[first].tone} points"
        return "at least as many of the texts make this point"

    return Arrangement(sorted(range(len(sentences)), key=rank), reason=reason)
