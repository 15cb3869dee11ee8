"""Pick from reviews, tickets and other short texts: the recurring points, good and bad."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy import sparse

from reorder_summary.collection.terms import Numbers
from reorder_summary.options import Budget
from reorder_summary.reading.judge import Judge
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.concepts import Concepts, Content
from reorder_summary.summarize.filling import Filling
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.points import TONES, Points
from reorder_summary.types import Sentence

# What is left of a sentence's worth for each "I" or "my", and once its point has been made.
_FOR_PERSONAL, _MADE = 0.65, 0.05
_FEWEST_WORDS, _LONG = 4, 25
# A sentence with no tone is more often a part of the writer's story than a point.
_NEUTRAL = 0.1
_COUNTED = 200


def pick_from_remarks(
    candidates: Candidates, judge: Judge, concepts: Concepts, wanted: Scores, budget: Budget
) -> dict[int, Sentence]:
    """By their positions among the candidates, each with its `support` and its `tone`."""
    points = Points(candidates)
    sides = points.sides
    personal = np.array(
        [len(candidates.language.wording.personal.findall(t)) for t in candidates.texts]
    )
    appeal = (
        wanted
        * _FOR_PERSONAL**personal
        * np.where([signs.broken for signs in candidates.signs], 0.5, 1)
        * np.minimum(candidates.lengths / _FEWEST_WORDS, 1) ** 2
        * np.minimum(_LONG / candidates.lengths, 1)
    )
    content = _by_side(concepts, sides, wanted)
    appeal *= _recurrence(
        points, content.covers @ content.weights * appeal / (candidates.lengths + 8)
    )
    filling = Filling(candidates, judge, content, appeal, budget)
    # Each text has one vote, which it shares among its sentences.
    votes = (wanted > 0) / np.bincount(candidates.articles)[candidates.articles]
    shares = {side: float(votes[sides == side].sum()) for side in TONES}
    due = {side: count * (1 if side else _NEUTRAL) for side, count in shares.items() if count}
    fresh = np.ones(len(sides))
    while filling.is_open and due:
        # Sainte-Laguë's rule for seats, which is fair to a small side.
        side = max(due, key=lambda s: due[s] / (2 * np.sum(sides[filling.chosen] == s) + 1))
        if (best := filling.best(fresh * (sides == side))) is None:
            del due[side]
            continue
        filling.take(best)
        fresh[points.making(best)] *= _MADE
    return {
        index: replace(
            candidates.sentences[index],
            support=points.texts_in(points.making(index)),
            tone=TONES[int(sides[index])],
        )
        for index in filling.finished()
    }


def _recurrence(points: Points, promise: Scores) -> Scores:
    """How often each one's point is made, and in words how like its own.

    Counting is slow, so only the most promising of each side are counted.
    """
    counts = np.ones(len(promise))
    ranking = np.argsort(-promise.round(9), kind="stable")
    for side in TONES:
        for index in ranking[points.sides[ranking] == side][:_COUNTED]:
            counts[index] = max(points.likeness(index)[points.making(index)].sum(), 1)
    return np.sqrt(counts - 0.8)


def _by_side(concepts: Concepts, sides: Numbers, wanted: Scores) -> Content:
    """Praise of the battery and complaints of it are different things to say."""
    parts = [concepts.shared((sides == side) * wanted.clip(1)) for side in TONES]
    covers = (sparse.diags_array((sides == side) * 1.0) @ concepts.covers for side in TONES)
    return Content(sparse.hstack(list(covers), format="csr"), np.concatenate(parts))
