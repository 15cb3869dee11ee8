"""Pick a summary as a whole: a beam search that grows it in an order in which it can be read."""

from __future__ import annotations

import math

import numpy as np

from reorder_summary.options import Budget
from reorder_summary.reading.costs import plain_costs
from reorder_summary.reading.judge import Judge
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.concepts import Content
from reorder_summary.summarize.facts import overtaken
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.preferences import Chosen, Preferences
from reorder_summary.summarize.selection import select

SHORTLIST = 100
BEAM_WIDTH = 32
# Beyond this many sentences the budget is filled one sentence at a time.
MOST_SEARCHED = 30
USUAL_WORDS = 22
FOR_A_SENTENCE = 0.33
# The share of a budget that may go unused at no cost.
SLACK = 0.2
_MOST_CHECKED = 1000
FOR_RELEVANCE = 0.3
SCARCE_ANSWERS = 4.0


def pick_whole(
    candidates: Candidates, judge: Judge, content: Content, relevance: Scores, budget: Budget
) -> list[int]:
    """The positions among the candidates, ascending. There is always at least one."""
    room, most = budget.limits(len(candidates.texts))
    words = np.array([len(text.split()) for text in candidates.texts])
    costs = np.array(list(map(budget.cost, candidates.texts)))
    worth = content.covers @ content.weights
    density = worth / np.maximum(words, USUAL_WORDS / 2)
    unit = USUAL_WORDS * np.sort(density)[-10:].mean() or 1.0
    merit = USUAL_WORDS * density / unit + FOR_RELEVANCE * relevance
    shortlist = _shortlist(candidates, merit - np.where(costs > room, np.inf, 0))
    chosen: list[int] = []
    if most < len(candidates.texts) or room < math.inf:
        covers = content.covers[shortlist]
        used = np.unique(covers.indices)
        found = _search(
            Content(covers[:, used], content.weights[used] / unit),
            Preferences(candidates, judge, shortlist),
            (FOR_A_SENTENCE * _on_subject(candidates) + _for_answers(candidates, relevance))[
                shortlist
            ],
            words[shortlist] / USUAL_WORDS,
            costs[shortlist],
            (room, most),
        )
        chosen = [shortlist[index] for index in found]
    # A short summary rather leaves words unused than takes a sentence that spoils it.
    is_done = len(chosen) >= most or (most == math.inf and 0 < len(chosen) < MOST_SEARCHED)
    if is_done and costs.sum() > room * (most == math.inf):
        return sorted(chosen)
    return _fill(candidates, judge, merit, budget, chosen, spare=most == math.inf)


def _fill(
    candidates: Candidates,
    judge: Judge,
    merit: Scores,
    budget: Budget,
    chosen: list[int],
    spare: bool,
) -> list[int]:
    """With `spare`, junk and overtaken figures stay out even if there is room for them."""
    found = judge.assess(candidates.texts)
    scores = merit - (plain_costs(found) + found.needs_previous / 2)
    if spare:
        unwanted = np.array([signs.junk for signs in found.signs])
        if len(unwanted) <= _MOST_CHECKED:
            unwanted |= overtaken(candidates, range(len(unwanted))) > 0
        # Notes have no finished sentences at all.
        unwanted &= unwanted.mean() <= 0.8
        scores[unwanted] = -np.inf
    return select(candidates, scores, budget, chosen)


def _for_answers(candidates: Candidates, relevance: Scores) -> Scores:
    """The fewer sentences answer a query, the more each is worth, with the one that leads to it."""
    answers = relevance**2
    scarcity = SCARCE_ANSWERS / max(answers.sum(), 1) ** 2
    leads_to = np.append(answers[1:] * (np.diff(candidates.articles) == 0), 0)
    return np.asarray(FOR_RELEVANCE * answers + scarcity * (answers + 0.3 * leads_to))


def _on_subject(candidates: Candidates) -> Scores:
    """1 for a sentence as like the rest as most are, down to -1 for one that shares nothing."""
    likeness = candidates.vectors @ candidates.vectors.sum(axis=0) - 1
    return np.asarray(np.clip(2 * likeness / max(np.median(likeness), 1e-9) - 1, -1, 1))


def _shortlist(candidates: Candidates, merit: Scores) -> list[int]:
    """The best sentences, with what the very best follow, and the best leads."""
    ranking = np.argsort(-np.round(merit, 9), kind="stable").tolist()
    before = (candidates.previous(index) for index in ranking[: SHORTLIST // 4])
    leads = [index for index in ranking if candidates.positions[index] == 0][: SHORTLIST // 8]
    return sorted({*ranking[:SHORTLIST], *leads, *(n for n in before if n is not None)})


def _search(
    content: Content,
    preferences: Preferences,
    bonus: Scores,
    lengths: Scores,
    costs: Scores,
    limits: tuple[float, float],
) -> list[int]:
    room, most = limits
    chosen = np.zeros((1, len(costs)), dtype=bool)
    values = np.zeros(1)
    best, best_value = chosen[0], -np.inf
    # Sets of one size are compared after charging for their words, or long sentences would win.
    charge = 0.6 * lengths
    for size in range(1, int(min(most, MOST_SEARCHED)) + 1):
        uncovered = (chosen.astype(float) @ content.covers) == 0
        gains = (uncovered * content.weights) @ content.covers.T + bonus - preferences.costs(chosen)
        fits = ~chosen & ((chosen @ costs)[:, None] + costs <= room)
        totals = np.where(fits, np.round(values[:, None] + gains, 9), -np.inf)
        charged = totals - (chosen @ charge)[:, None] - charge
        if not np.isfinite(totals).any():
            break
        # A budget in sentences asks for that many, and one in words for the most content.
        judged = charged
        if most == math.inf:
            unused = 1 - ((chosen @ costs)[:, None] + costs) / room
            judged = totals - np.maximum(unused - SLACK, 0) * room * lengths.sum() / costs.sum()
        parent, added = np.unravel_index(judged.argmax(), judged.shape)
        if judged[parent, added] > best_value or most < math.inf or size == MOST_SEARCHED:
            best, best_value = chosen[parent].copy(), judged[parent, added]
            best[added] = True
        chosen, values = _next_beam(chosen, totals, charged)
    return np.flatnonzero(best).tolist()


def _next_beam(chosen: Chosen, totals: Scores, charged: Scores) -> tuple[Chosen, Scores]:
    kept: dict[bytes, tuple[Chosen, float]] = {}
    for flat in np.argsort(-charged, axis=None, kind="stable"):
        parent, added = divmod(int(flat), totals.shape[1])
        if len(kept) == BEAM_WIDTH or not np.isfinite(totals[parent, added]):
            break
        grown = chosen[parent].copy()
        grown[added] = True
        kept.setdefault(grown.tobytes(), (grown, totals[parent, added]))
    sets, values = zip(*kept.values(), strict=True)
    return np.array(sets), np.array(values)
