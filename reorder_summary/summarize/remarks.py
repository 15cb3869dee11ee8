"""Pick from reviews, tickets and other short texts: the recurring points, good and bad."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from reorder_summary.arrays import Flags, Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.terms import Numbers
from reorder_summary.editor.concepts import Concepts, Content
from reorder_summary.editor.judge import Judge
from reorder_summary.options import Budget
from reorder_summary.summarize.filling import Filling
from reorder_summary.summarize.opinions import TONES, Opinions
from reorder_summary.summarize.points import Points
from reorder_summary.types import Sentence

# What is left of a sentence's worth for each "I" or "my".
_FOR_PERSONAL = 0.6
_FEWEST_WORDS, _LONG = 4, 25
# A sentence with no tone is more often a part of the writer's story than a point.
_NEUTRAL = 0.05
# With fewer texts, there is too little else to say for such sentences to be left out.
_MANY_TEXTS = 20
_LEAST_WEIGHT = 0.01
# A sentence in doubt takes a side, since one with none is seldom picked.
_ODDS_OF_SIDES = np.array([1, 0.5, 1])
_WITHOUT_A_SUBJECT = 0.3


def pick_from_remarks(
    candidates: Candidates, judge: Judge, concepts: Concepts, wanted: Floats, budget: Budget
) -> dict[int, Sentence]:
    """By their positions among the candidates, each with its `subject`, `support` and `tone`."""
    pattern = candidates.language.patterns.personal
    appeal = (
        wanted
        * _FOR_PERSONAL ** np.array([len(pattern.findall(text)) for text in candidates.texts])
        * np.where([signs.broken for signs in candidates.signs], 0.5, 1)
        * np.minimum(candidates.lengths / _FEWEST_WORDS, 1) ** 2
        * np.minimum(_LONG / candidates.lengths, 1)
    )
    promise = concepts.covers @ concepts.shared(wanted.clip(1)) * appeal / candidates.lengths
    opinions = Opinions(candidates)
    sides = (opinions.chances * _ODDS_OF_SIDES).argmax(axis=1) - 1
    points = Points(candidates, judge, concepts.covers, promise, sides)
    appeal *= points.sizes * np.maximum(points.typicality, 0.01)
    appeal *= np.sqrt(opinions.support + _WITHOUT_A_SUBJECT)
    filling = Filling(candidates, judge, _by_side(concepts, sides, wanted), appeal, budget)
    # Each text has one vote, which it shares among its sentences.
    votes = (wanted > 0) / np.bincount(candidates.articles)[candidates.articles]
    due = {side: votes[sides == side].sum() * (1 if side else _NEUTRAL) for side in TONES}
    # A point is made twice only if the summary would otherwise be under half its length.
    is_toned = (sides != 0) | (due[0] == max(due.values()))
    _share_out(filling, points, due, is_toned & (points.sizes > 1))
    _share_out(filling, points, due, is_toned | (len(set(candidates.articles)) < _MANY_TEXTS))
    while filling.is_open and filling.is_under_half and (best := filling.best()) is not None:
        filling.take(best)
    return {index: opinions.annotated(index) for index in filling.finished()}


def _share_out(filling: Filling, points: Points, due: dict[int, float], offered: Flags) -> None:
    """Take one sentence for each point, with each side's share by Sainte-Laguë's rule for seats."""
    sides = [side for side in TONES if due[side]]
    for index in filling.chosen:
        offered = offered & ~points.like(index)
    while filling.is_open and sides:
        taken = points.sides[filling.chosen]
        side = max(sides, key=lambda each: due[each] / (2 * np.sum(taken == each) + 1))
        if (best := filling.best(offered & (points.sides == side))) is None:
            sides.remove(side)
        else:
            filling.take(best)
            offered = offered & ~points.like(best)


def _by_side(concepts: Concepts, sides: Numbers, wanted: Floats) -> Content:
    """Praise of the battery and complaints of it are different things to say."""
    parts = [concepts.shared((sides == side) * wanted.clip(1)) for side in TONES]
    covers = (sparse.diags_array((sides == side) * 1.0) @ concepts.covers for side in TONES)
    return Content(sparse.hstack(list(covers), format="csr"), np.concatenate(parts) + _LEAST_WEIGHT)
