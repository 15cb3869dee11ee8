"""Share one budget among several unrelated stories."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from reorder_summary.collection.stories import Group
from reorder_summary.options import Options
from reorder_summary.types import Document, Sentence

_LEAST_FOR_A_STORY = {"words": 33, "characters": 200, "sentences": 1}
_NO_BUDGET: dict[str, Any] = dict.fromkeys(("words", "sentences", "characters", "ratio"))
# After so many stories whose shortest summary does not fit, the rest of the budget goes unused.
_MOST_MISSES = 3


class Told(Protocol):
    @property
    def sentences(self) -> list[Sentence]: ...


Part = TypeVar("Part", bound=Told)


def in_turn(
    stories: Sequence[Group], options: Options, tell: Callable[[list[Document], Options], Part]
) -> list[Part]:
    """Tell as many of the first stories as the budget has room for. What one leaves goes on."""
    budget = options.budget
    room, most = budget.limits(sum(len(a.sentences) for each in stories for a in each.articles))
    unit = "sentences" if most < math.inf else "characters" if budget.characters else "words"
    left, least = int(min(room, most)), _LEAST_FOR_A_STORY[unit]
    parts: list[Part] = []
    misses = 0
    for number, story in enumerate(stories):
        shares = max(min(round(left / least), len(stories) - number), 1)
        # A budget in characters has counted a space after every sentence, even the last.
        share = max(left // shares - (unit == "characters"), 1)
        own: dict[str, Any] = _NO_BUDGET | {unit: share}
        part = tell(story.articles, replace(options, **own))
        texts = [(s.revised or s.text) if budget.characters else s.text for s in part.sentences]
        spent = len(texts) if unit == "sentences" else sum(map(budget.cost, texts))
        if spent > left and parts:
            misses += 1
        elif texts:
            parts.append(part)
            left -= spent
        if left < least / 2 or misses == _MOST_MISSES:
            break
    return parts
