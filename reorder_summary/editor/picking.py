"""Pick a summary from a shortlist, in its reading order, or mend one that is given."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reorder_summary.arrays import Flags, Floats, surprise
from reorder_summary.editor.network import Network, Table
from reorder_summary.editor.search import Beam, cheapest_path
from reorder_summary.editor.shortlist import Shortlist

FAULTS = {
    "opening": "it does not make a clear opening",
    "unclear": "it refers to something that the summary does not introduce",
    "repeat": "it repeats what the summary says",
    "trivia": "it is a minor detail or a side story",
    "junk": "it looks like a caption, boilerplate or broken text",
    "overtaken": "a later report seems to overtake it",
    "sequence": "it is out of sequence",
}
"""The network gives the log-odds of each, for a sentence where it would stand."""
STOP = Table.of({"stop": 1})
MOST_STEPS = 40
LEAST_SHARE = 2 / 3
# The search weighs about this many summaries so far in all, so a long one gets a narrow beam.
_STATES, _WIDEST = 80, 16
# More than any summary can gain, so that the search stops short only if it must.
_FOR_STOPPING_SHORT = 1e4
_NEVER_WORTH_IT = ("junk", "overtaken", "repeat")
# The log-odds of a chance of 95%.
_SURELY = 2.95


@dataclass(frozen=True)
class Rules:
    """What the caller has promised, whatever the network thinks. Each is over the shortlist."""

    may_open: Flags
    may_follow: Flags
    """A sentence is used only after some row that is true in its column."""
    clash: Flags
    """Pairs that are never used together."""
    one_of: Flags
    """At least one of these is used, if there are any."""
    least_share: float = LEAST_SHARE
    """Of the budget, before the summary may stop."""
    bound: Flags | np.bool_ = np.False_
    """These are used only straight after the sentence that they follow in their article."""


def risks(found: dict[str, Floats]) -> dict[str, Floats]:
    """Minus the log of the chance that each fault is absent, so that risks add up."""
    return {name: np.logaddexp(0, found[name]) for name in FAULTS}


def _scores(shortlist: Shortlist, network: Network, beam: Beam) -> dict[str, Floats]:
    """The network's, except that nothing can overtake the latest article."""
    found = network(*shortlist.after(beam))
    return found | {"overtaken": np.where(shortlist.is_last_word, -np.inf, found["overtaken"])}


def best_summary(shortlist: Shortlist, network: Network, rules: Rules) -> list[int]:
    """Places in the shortlist, in reading order. There are none only if no sentence fits."""
    material, costs, settings = shortlist.material, shortlist.costs, network.settings
    favour = settings["favour"] * shortlist.of_sentences.column("given")
    same_article = shortlist.of_pairs.column("same_article")
    lateness = shortlist.of_sentences.column("lateness")
    # A budget in sentences asks for that many.
    least_share = 1 if material.counts_sentences else rules.least_share

    def step_costs(beam: Beam) -> Floats:
        read = ~beam.remaining
        used = read @ costs
        fits = beam.remaining & (used[:, None] + costs <= material.room)
        found = _scores(shortlist, network, beam)
        logits = np.hstack([found["next"], network(shortlist.state_of(beam), STOP)["next"]])
        unlikely = surprise(logits, np.hstack([fits, np.full((len(fits), 1), beam.length > 0)]))
        adding = unlikely[:, :-1] + settings["caution"] * sum(risks(found).values())
        adding -= settings["content"] * shortlist.gains(read) + favour
        # In a set, many steps are right and so none is likely, which would favour long sentences.
        adding -= settings.get("for_a_step", 0)
        # The likeliest single step stays in the same article, though most of an editor's do not.
        adding -= settings.get("breadth", 0) * (read @ same_article == 0)
        # For the same reason it seldom reaches the latest articles, which tell how the story ended.
        reached = (read * lateness).max(axis=1, keepdims=True)
        adding -= settings.get("ending", 0) * np.maximum(lateness - reached, 0)
        if not beam.length:
            fits &= rules.may_open
            # Junk would otherwise open wherever that helps to fill the budget.
            clean = fits & (found["junk"] < _SURELY)
            return np.append(np.where(clean if clean.any() else fits, adding, np.inf), np.inf)[None]
        # Every finished summary earns this once, so it only keeps such summaries in the beam.
        adding -= settings.get("for_one_of", 0) * np.outer(~(read @ rules.one_of), rules.one_of)
        fits &= (read @ rules.may_follow) & ~(read @ rules.clash) & (beam.length < MOST_STEPS)
        fits &= ~rules.bound | (shortlist.of_pairs.column("follows")[beam.last] > 0)
        if not material.counts_sentences:
            fits &= np.all([found[fault] < settings["ruled_out"] for fault in _NEVER_WORTH_IT], 0)
        short = np.maximum(least_share - used / material.room, 0)
        short += rules.one_of.any() & ~(read @ rules.one_of)
        stopping = unlikely[:, -1] + _FOR_STOPPING_SHORT * short
        return np.column_stack([np.where(fits, adding, np.inf), stopping])

    if not (rules.may_open & (costs <= material.room)).any():
        return []
    width = int(np.clip(_STATES / material.room_in_sentences, 2, _WIDEST))
    return cheapest_path(len(costs), step_costs, width=width)


def faults_after(shortlist: Shortlist, network: Network, read: Sequence[int]) -> dict[str, Floats]:
    """The risk of each fault, for each sentence, if it came straight after these."""
    found = _scores(shortlist, network, Beam.of([read], len(shortlist.members)))
    return {name: risk[0] for name, risk in risks(found).items()}


def worst_risk(shortlist: Shortlist, network: Network, summary: Sequence[int]) -> float:
    """That of the summary's most doubtful sentence, when it is read in this order."""
    steps = (faults_after(shortlist, network, summary[:n]) for n in range(len(summary)))
    return max(sum(r[own] for r in step.values()) for own, step in zip(summary, steps, strict=True))
