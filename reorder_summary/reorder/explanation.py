"""Why a sentence stands where it does."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from reorder_summary.reorder.task import Arrangement
from reorder_summary.types import Sentence

KEPT_FIRST = "Kept first on request"


@dataclass(frozen=True)
class Placement:
    """One output sentence's origin and move."""

    source: str | None
    position: int | None
    date: datetime.date | None
    index: int
    """Its place in the input, from 0."""
    moved: int
    """By how many places; earlier is negative."""
    confidence: float | None
    """The model's probability that it belongs before the next one. None for the last."""
    reason: str | None = None
    """Why it does, in plain words."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"date": self.date.isoformat() if self.date else None}


def explain(sentences: Sequence[Sentence], found: Arrangement) -> list[Placement]:
    indices = list(found.order)
    steps = [(found.confidence(*pair), found.reason(*pair)) for pair in pairwise(indices)]
    # The model had no say in that, so its confidence would mislead.
    steps = [(None if why == KEPT_FIRST else sure, why) for sure, why in steps] + [(None, None)]
    return [
        Placement(s.source, s.position, s.date, index, place - index, *steps[place])
        for place, (index, s) in enumerate((index, sentences[index]) for index in indices)
    ]
