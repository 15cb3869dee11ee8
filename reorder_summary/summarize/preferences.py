"""What each fault of a summary costs, in units of one good sentence's content."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reorder_summary.reading.costs import ReadingCosts
from reorder_summary.reading.judge import Assessment, Judge
from reorder_summary.summarize import facts
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.selection import OVERLAP_COSINE, REPEAT_COSINE
from reorder_summary.text.words import wording

Chosen = NDArray[np.bool_]
"""A row for each set, and a column for each sentence of the shortlist."""

OVERTAKEN = 2.5
STALE_FORECAST = 0.7
ANOTHER_DAY = 0.35
OVERLAP = 2.0
DEPTH = 0.03
ONE_SIDED = 0.12

_LOOK_BACK = 20


class Preferences:
    """The cost of adding each sentence of a shortlist to a set that is read before it.

    The judge says what a reader would not follow. This adds what is stale, repeated or one-sided.
    """

    def __init__(self, candidates: Candidates, judge: Judge, shortlist: Sequence[int]) -> None:
        found = judge.assess([candidates.texts[index] for index in shortlist])
        positions = candidates.positions[list(shortlist)]
        earlier = [_text_before(candidates, index) for index in shortlist]
        self._reading = ReadingCosts(found, positions.tolist(), earlier)
        self._own = DEPTH * np.log1p(positions)
        self._own += OVERTAKEN * facts.overtaken(candidates, shortlist)
        self._own += STALE_FORECAST * facts.stale_forecasts(candidates, shortlist)
        previous = np.array([candidates.previous(index) for index in shortlist], dtype=float)
        self._precedes = np.array(shortlist)[:, None] == previous
        articles = candidates.articles[list(shortlist)]
        self._same_article = (articles[:, None] == articles).astype(int)
        # With few articles, leaving one out loses a large part of the story.
        count = len(set(candidates.articles.tolist()))
        self._one_sided = ONE_SIDED * min(3 / count, 1) * (count > 1)
        self._with = _pair_costs(candidates, shortlist, found)

    def costs(self, chosen: Chosen) -> Scores:
        costs = self._own + self._reading.after(chosen, ~(chosen @ self._precedes))
        if chosen.any():
            costs += np.stack([self._with[row].max(axis=0) for row in chosen])
            costs += self._one_sided * np.minimum(chosen @ self._same_article, 3)
        return np.asarray(costs)


def _text_before(candidates: Candidates, index: int) -> str:
    start = index - min(int(candidates.positions[index]), _LOOK_BACK)
    return " ".join(candidates.texts[max(start, 0) : index])


def _pair_costs(candidates: Candidates, shortlist: Sequence[int], found: Assessment) -> Scores:
    vectors = candidates.vectors[list(shortlist)]
    cosines = (vectors @ vectors.T).toarray()
    wordings = np.array([hash(wording(text)) for text in found.texts])
    is_repeat = (cosines > REPEAT_COSINE) | (wordings[:, None] == wordings)
    # "Tuesday" in two articles may be two different days.
    days = np.where(
        [sign.relative_day for sign in found.signs],
        np.floor(candidates.days[list(shortlist)]),
        np.nan,
    )
    costs = OVERLAP * np.maximum(cosines - OVERLAP_COSINE + 0.1, 0)
    costs += ANOTHER_DAY * (np.abs(days - days[:, None]) > 0)
    articles = candidates.articles[list(shortlist)]
    costs += (
        OVERTAKEN * facts.clashes(found.texts, found.language) * (articles[:, None] != articles)
    )
    return np.where(is_repeat, np.inf, costs)
