"""Pick a summary as a whole: a beam search that grows it in an order in which it can be read."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import chain

import numpy as np

from reorder_summary.collection.terms import Numbers
from reorder_summary.options import DEFAULT_WORDS, Budget
from reorder_summary.reading.fitted import chance
from reorder_summary.reading.judge import Judge
from reorder_summary.reading.prominence import lead_texts
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.concepts import Content
from reorder_summary.summarize.facts import overtaken
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.preferences import Chosen, Preferences
from reorder_summary.summarize.selection import select
from reorder_summary.summarize.shortlist import USUAL_WORDS, Shortlist, density_of

# The judge reads this many for each sentence that the budget has room for, within these limits.
READ_FOR_EACH = 8
FEWEST_READ, MOST_READ = 36, 200
BEAM_WIDTH = 32
# Beyond this many sentences the budget is filled one sentence at a time.
MOST_SEARCHED = 30
FOR_A_SENTENCE = 0.15
# The share of a budget that may go unused at no cost.
SLACK = 0.05
SLACK_FOR_LEFTOVERS = 0.6
# In sentences.
_ROOMY = 3
_MOST_CHECKED = 1000
FOR_RELEVANCE = 0.3
SCARCE_ANSWERS = 4.0


@dataclass(frozen=True)
class Offer:
    sentences: Chosen
    """Which of the candidates may be picked."""
    is_leftover: bool = False
    """Much was ruled out, as old or beside the point."""
    close_articles: Chosen | None = None
    """Given if a program grouped the articles, so that some may tell a different story."""
    openings: Chosen | None = None
    """Given if a later article reverses an earlier one: which of the candidates may open."""


def pick_whole(
    candidates: Candidates,
    judge: Judge,
    content: Content,
    relevance: Scores,
    budget: Budget,
    offer: Offer,
) -> list[int]:
    """The positions among the candidates, ascending. There is always at least one."""
    offered = offer.sentences
    room, most = budget.limits(len(candidates.texts))
    costs = candidates.costs(budget)
    density, unit = density_of(candidates, content)
    merit = density + FOR_RELEVANCE * relevance - _plain_faults(candidates)
    expected = min(most, room / costs.sum() * candidates.lengths.sum() / USUAL_WORDS)
    size = int(np.clip(READ_FOR_EACH * expected, FEWEST_READ, MOST_READ))
    members = _most_promising(candidates, np.where(costs > room, -np.inf, merit), offered, size)
    shortlist = Shortlist(candidates, judge, content, members)
    preferences = Preferences(
        shortlist, min(DEFAULT_WORDS / USUAL_WORDS / expected, 1), offer.close_articles
    )
    chosen: list[int] = []
    if most < len(candidates.texts) or room < math.inf:
        covers = content.covers[members]
        used = np.unique(covers.indices)
        bonus = FOR_A_SENTENCE * _on_subject(candidates) + _for_answers(candidates, relevance)
        may_open = np.ones(len(members), bool)
        if offer.openings is not None and offer.openings[members].any():
            may_open = offer.openings[members]
        found = _search(
            Content(covers[:, used], content.weights[used] / unit),
            preferences,
            bonus[members],
            candidates.lengths[members] / USUAL_WORDS,
            costs[members],
            (room, most, SLACK_FOR_LEFTOVERS if offer.is_leftover else SLACK),
            may_open,
        )
        chosen = [members[index] for index in found]
    # A short summary rather leaves words unused than takes a sentence that spoils it.
    is_done = len(chosen) >= most or (most == math.inf and 0 < len(chosen) < MOST_SEARCHED)
    # Half a summary is a fault too, unless it is a line or two among other stories.
    is_a_line = expected < _ROOMY and offer.close_articles is not None
    if most == math.inf and not (is_a_line or offer.is_leftover):
        is_done &= bool(costs[chosen].sum() >= room / 2)
    if is_done and (costs.sum() > room * (most == math.inf) or not offered.all()):
        return sorted(chosen)
    # A sentence that the judge has not read is taken to be a middling one.
    judged = preferences.usual_costs() + shortlist.found.leans / 2
    faults = np.full(len(merit), np.median(judged))
    faults[members] = judged
    if most == math.inf:
        wanted = offered & ~_unwanted(shortlist)
        offered = wanted if wanted.any() else offered
        if chosen and expected < _ROOMY:  # there is no room to introduce anything
            offered = offered & np.isin(
                np.arange(len(offered)), np.compress(shortlist.found.stands_alone > 0.5, members)
            )
    return select(candidates, np.where(offered, merit - faults, -np.inf), budget, chosen)


def _plain_faults(candidates: Candidates) -> Scores:
    return np.array([(signs.fragment + signs.quotation / 2) / 2 for signs in candidates.signs])


def _unwanted(shortlist: Shortlist) -> Chosen:
    """Junk and overtaken figures stay out, even if there is room for them."""
    candidates = shortlist.candidates
    unwanted = np.array([signs.broken for signs in candidates.signs])
    unwanted[shortlist.members] |= chance("junk", shortlist.as_junk) > 0.5
    if len(unwanted) <= _MOST_CHECKED:
        unwanted |= overtaken(candidates, range(len(unwanted))) > 0
    # Notes have no finished sentences at all.
    return np.asarray(unwanted & (unwanted.mean() <= 0.8))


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


def _most_promising(candidates: Candidates, merit: Scores, offered: Chosen, size: int) -> list[int]:
    """The leads, the best of the rest, and what the very best follow."""
    by_merit = np.argsort(-np.round(merit, 9), kind="stable")
    ranking = by_merit[offered[by_merit]].tolist()
    wanted = set(lead_texts(candidates.collection))
    leads = (index for index in ranking if candidates.texts[index] in wanted)
    before = (candidates.previous(index) for index in ranking[: size // 8])
    # Each text is read once, however many papers ran it.
    best: dict[str, int] = {}
    for index in chain(leads, (n for n in before if n is not None and offered[n]), ranking):
        best.setdefault(candidates.texts[index], index)
        if len(best) == size:
            break
    return sorted(best.values())


def _search(
    content: Content,
    preferences: Preferences,
    bonus: Scores,
    lengths: Scores,
    costs: Scores,
    limits: tuple[float, float, float],
    may_open: Chosen,
) -> list[int]:
    room, most, slack = limits
    chosen = np.zeros((1, len(costs)), dtype=bool)
    values, openings = np.zeros(1), np.zeros(1, np.intp)
    best, best_value = chosen[0], -np.inf
    covers = content.covers.toarray()
    # Sets of one size are compared after charging for their words, or long sentences would win.
    charge = 0.6 * lengths
    for size in range(1, int(min(most, MOST_SEARCHED)) + 1):
        uncovered = (chosen.astype(float) @ covers) == 0
        gains = (uncovered * content.weights) @ covers.T + bonus
        gains -= preferences.costs(chosen, openings)
        fits = ~chosen & ((chosen @ costs)[:, None] + costs <= room) & (may_open | (size > 1))
        totals = np.where(fits, np.round(values[:, None] + gains, 9), -np.inf)
        charged = totals - (chosen @ charge)[:, None] - charge
        if not np.isfinite(totals).any():
            break
        # A budget in sentences asks for that many, and one in words for the most content.
        judged = charged
        if most == math.inf:
            unused = 1 - ((chosen @ costs)[:, None] + costs) / room
            judged = totals - np.maximum(unused - slack, 0) * room * lengths.sum() / costs.sum()
        parent, added = np.unravel_index(judged.argmax(), judged.shape)
        if judged[parent, added] > best_value or most < math.inf or size == MOST_SEARCHED:
            best, best_value = chosen[parent].copy(), judged[parent, added]
            best[added] = True
        parents, additions = _next_beam(chosen, totals, charged)
        chosen, values = chosen[parents], totals[parents, additions]
        chosen[np.arange(len(chosen)), additions] = True
        openings = additions if size == 1 else openings[parents]
    return np.flatnonzero(best).tolist()


def _next_beam(chosen: Chosen, totals: Scores, charged: Scores) -> tuple[Numbers, Numbers]:
    """The sets to grow, and the sentence to add to each. No two give the same set."""
    kept: dict[bytes, tuple[int, int]] = {}
    for flat in np.argsort(-charged, axis=None, kind="stable"):
        parent, added = divmod(int(flat), totals.shape[1])
        if len(kept) == BEAM_WIDTH or not np.isfinite(totals[parent, added]):
            break
        grown = chosen[parent].copy()
        grown[added] = True
        kept.setdefault(grown.tobytes(), (parent, added))
    parents, additions = np.array(list(kept.values())).T
    return parents, additions
