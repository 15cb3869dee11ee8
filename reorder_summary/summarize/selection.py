"""Fill a budget with the best whole sentences, or share it among several stories."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.stories import Group
from reorder_summary.options import Budget, Options, count_words
from reorder_summary.text.words import tokens
from reorder_summary.types import Document, Sentence

# Cosines between stem counts. A sentence that overlaps a chosen one waits until no other is left;
# one that repeats it is never taken.
OVERLAP_COSINE = 0.4
REPEAT_COSINE = 0.7
# The last few words of a budget are better left unused than spent on "He agreed."
SHORTEST_FILLER = 8


def select(
    candidates: Candidates, scores: Floats, budget: Budget, start: Sequence[int] = ()
) -> list[int]:
    """The positions of the chosen sentences, ascending. There is always at least one.

    Those in `start` are taken first, whatever they are. Any other that scores minus infinity
    is not on offer.
    """
    texts, vectors, costs = candidates.texts, candidates.vectors, candidates.costs(budget)
    offered = np.isfinite(scores)
    left, most_sentences = budget.limits(int(offered.sum()))
    by_stem = vectors.T.tocsr()
    # Rounding makes scores that differ only by floating-point noise tie on every machine.
    ranking = np.argsort(-np.round(scores, 12), kind="stable")[: offered.sum()].tolist()
    likeness = np.zeros(len(texts))
    # A sentence made only of stop words has no vector, but can still be repeated.
    wordings: set[tuple[str, ...]] = set()
    chosen: list[int] = []

    def take(index: int) -> None:
        nonlocal left, likeness
        chosen.append(index)
        left -= costs[index]
        wordings.add(tokens(texts[index]))
        likeness = np.maximum(likeness, (vectors[[index]] @ by_stem).toarray()[0])

    for index in start:
        take(index)
    filling = False
    for most_alike in (OVERLAP_COSINE, REPEAT_COSINE):
        for index in ranking:
            if len(chosen) >= most_sentences:
                return sorted(chosen)
            is_filler = chosen and filling and count_words(texts[index]) < SHORTEST_FILLER
            if likeness[index] > most_alike or is_filler:
                continue
            if costs[index] > left:
                filling = True
            elif tokens(texts[index]) not in wordings:
                take(index)
        if filling:
            break
    return sorted(chosen or ranking[:1])


def select_in_order(candidates: Candidates, scores: Floats, budget: Budget) -> list[int]:
    """Best first, until one does not fit. Only an exact repeat is passed over."""
    offered = np.isfinite(scores)
    left, most_sentences = budget.limits(int(offered.sum()))
    costs = candidates.costs(budget)
    chosen: dict[tuple[str, ...], int] = {}
    for index in np.argsort(-scores, kind="stable")[: offered.sum()].tolist():
        if (own := tokens(candidates.texts[index])) in chosen:
            continue
        if chosen and (costs[index] > left or len(chosen) >= most_sentences):
            break
        chosen[own] = index
        left -= costs[index]
    return sorted(chosen.values())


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
