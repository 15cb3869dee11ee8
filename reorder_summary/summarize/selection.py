"""Fill a budget with the best whole sentences, leaving out repeats."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from reorder_summary.errors import InputError
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.text.terms import count_terms, split_words, unit_rows

DEFAULT_WORDS = 100
# Cosines between stem counts. A sentence that overlaps a chosen one waits until no other is left;
# one that repeats it is never taken.
OVERLAP_COSINE = 0.4
REPEAT_COSINE = 0.7
# The last few words of a budget are better left unused than spent on "He agreed."
SHORTEST_FILLER = 8


@dataclass(frozen=True)
class Budget:
    """At most one of: a number of words, sentences or characters, or a share of the sentences."""

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    characters: int | None = None

    def __post_init__(self) -> None:
        given = {name: value for name, value in vars(self).items() if value is not None}
        if len(given) > 1:
            raise InputError(f"give one budget, not {' and '.join(given)}")
        for name, value in given.items():
            if name == "ratio" and not (isinstance(value, Real) and 0 < float(value) <= 1):
                raise InputError(f"ratio must be above 0 and at most 1, but got {value!r}")
            if name != "ratio" and not (isinstance(value, Integral) and int(value) >= 1):
                raise InputError(f"{name} must be a whole number from 1, but got {value!r}")

    def limits(self, available: int) -> tuple[float, float]:
        """The most that the sentences may cost, and the most sentences."""
        if self.ratio is not None:
            return math.inf, max(round(self.ratio * available), 1)
        if self.sentences is not None:
            return math.inf, self.sentences
        if self.characters is not None:
            return self.characters + 1, math.inf  # the last sentence has no space after it
        return self.words or DEFAULT_WORDS, math.inf

    def cost(self, text: str) -> int:
        return len(text.split()) if self.characters is None else len(text) + 1


def select(
    texts: Sequence[str], scores: Scores, budget: Budget, start: Sequence[int] = ()
) -> list[int]:
    """The positions of the chosen sentences, ascending. There is always at least one.

    Those in `start` are taken first, whatever they are.
    """
    left, most_sentences = budget.limits(len(texts))
    vectors = unit_rows(count_terms(texts))
    by_stem = vectors.T.tocsr()
    # Rounding makes scores that differ only by floating-point noise tie on every machine.
    ranking = np.argsort(-np.round(scores, 12), kind="stable").tolist()
    likeness = np.zeros(len(texts))
    # A sentence made only of stop words has no vector, but can still be repeated.
    wordings: set[tuple[str, ...]] = set()
    chosen: list[int] = []

    def take(index: int) -> None:
        nonlocal left, likeness
        chosen.append(index)
        left -= budget.cost(texts[index])
        wordings.add(wording(texts[index]))
        likeness = np.maximum(likeness, (vectors[[index]] @ by_stem).toarray()[0])

    for index in start:
        take(index)
    filling = False
    for most_alike in (OVERLAP_COSINE, REPEAT_COSINE):
        for index in ranking:
            if len(chosen) >= most_sentences:
                return sorted(chosen)
            is_filler = chosen and filling and len(texts[index].split()) < SHORTEST_FILLER
            if likeness[index] > most_alike or is_filler:
                continue
            if budget.cost(texts[index]) > left:
                filling = True
            elif wording(texts[index]) not in wordings:
                take(index)
        if filling:
            break
    return sorted(chosen or ranking[:1])


def wording(text: str) -> tuple[str, ...]:
    return tuple(split_words(text.lower()))
