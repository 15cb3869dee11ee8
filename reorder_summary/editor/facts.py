"""Find the figures that change as a story goes on, and the sentences that later ones overtake."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.languages.language import Language

# How alike two sentences must be to speak of one fact: a toll, and any other figure.
_SAME_TOLL, _SAME_FIGURE = 0.15, 0.5


def overtaken(candidates: Candidates, shortlist: Sequence[int]) -> Floats:
    """1 for a figure that a later article revises. Without dates, a higher toll is the later."""
    stated: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
    everywhere = list(map(candidates.language.figures, candidates.texts))
    for index, found in enumerate(everywhere):
        for kind, value in found.items():
            stated[kind].append((index, value))
    arrays = {kind: np.array(found).T for kind, found in stated.items()}
    result = np.zeros(len(shortlist))
    cosines = (candidates.vectors[list(shortlist)] @ candidates.vectors.T).toarray()
    for row, index in enumerate(shortlist):
        for kind, value in everywhere[index].items():
            others, values = arrays[kind][0].astype(int), arrays[kind][1]
            is_toll = kind in candidates.language.tolls
            later = candidates.days[others] > candidates.days[index]
            # A toll may be revised down, but a much smaller number is more likely a part of it.
            revises = later & (values != value) & (values > value * 0.7 * is_toll)
            if is_toll:
                revises |= (
                    ~(candidates.days[others] < candidates.days[index]) & ~later & (values > value)
                )
                revises &= values < 50 * value
                # A figure that a still later article repeats has not been overtaken.
                if (confirmed := later & (values == value)).any():
                    revises &= candidates.days[others] > candidates.days[others[confirmed]].max()
            revises &= candidates.articles[others] != candidates.articles[index]
            if revises.any():
                alike = cosines[row, others[revises]].max()
                result[row] = max(result[row], alike >= (_SAME_TOLL if is_toll else _SAME_FIGURE))
    return result


def stale_forecasts(candidates: Candidates, shortlist: Sequence[int]) -> Floats:
    """For a sentence about what is to come, the share of the articles that were written later."""
    days = np.unique(candidates.days[~np.isnan(candidates.days)])
    later = (days > candidates.days[list(shortlist), None] + 1).sum(axis=1) / max(len(days) - 1, 1)
    texts = (candidates.texts[index] for index in shortlist)
    return np.asarray(later * list(map(candidates.language.is_forecast, texts)))


def clashes(texts: Sequence[str], language: Language) -> Floats:
    """1 for two sentences that give different numbers for one toll."""
    stated = list(map(language.figures, texts))
    result = np.zeros((len(texts),) * 2)
    for kind in language.tolls:
        values = np.array([each.get(kind, np.nan) for each in stated])
        result = np.maximum(result, np.abs(values - values[:, None]) > 0)
    return result
