"""Why a sentence stands where it does."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import Any

from reorder_summary.collection.differences import Mismatch
from reorder_summary.limits import MOST_SENTENCES_IN_A_REPORT
from reorder_summary.reorder.task import Arrangement, Task
from reorder_summary.types import Sentence

KEPT_FIRST = "Kept first on request"


@dataclass(frozen=True)
class Placement:
    """One output sentence's origin and move. One that has a `mismatch` has no origin."""

    source: str | None
    position: int | None
    date: datetime.date | None
    index: int | None
    """Its place in the input, from 0. None for a sentence that editing brought in."""
    moved: int
    """By how many places; earlier is negative."""
    confidence: float | None
    """The model's probability that it belongs before the next one. None for the last."""
    reason: str | None = None
    """Why it does, in plain words."""
    mismatch: Mismatch | None = None
    """Set if articles were given, and none of them has the sentence word for word."""
    precedes: tuple[float | None, ...] = field(default=(), repr=False, compare=False)
    """The same probability for each later sentence, which the report's heat map shows."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "position": self.position,
            "date": self.date.isoformat() if self.date else None,
            "index": self.index,
            "moved": self.moved,
            "confidence": self.confidence,
            "reason": self.reason,
        } | ({"mismatch": self.mismatch.to_dict()} if self.mismatch else {})


def explain(task: Task, found: Arrangement) -> list[Placement]:
    """A placement for each sentence, in the order that was found."""
    order, mismatches = list(found.order), task.mismatches()

    def step(first: int, second: int) -> tuple[float | None, str | None]:
        sure, why = found.confidence(first, second), found.reason(first, second)
        if why == KEPT_FIRST:
            return None, why  # the model had no say, so its confidence would mislead
        # A reason may speak of where the articles have either sentence.
        is_unfounded = mismatches[first] or mismatches[second] or (sure is not None and sure < 0.5)
        return sure, None if is_unfounded else why

    placements = []
    is_mapped = len(order) <= MOST_SENTENCES_IN_A_REPORT
    for place, index in enumerate(order):
        own = Sentence("") if mismatches[index] else task.sentences[index]
        later = order[place + 1 : None if is_mapped else place + 2]
        sure, why = step(index, later[0]) if later else (None, None)
        placements.append(
            Placement(
                own.source,
                own.position,
                own.date,
                index,
                place - index,
                sure,
                why,
                mismatches[index],
                tuple(found.confidence(index, other) for other in later),
            )
        )
    return placements
