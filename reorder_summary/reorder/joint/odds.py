"""Weigh the text model's opinion together with all else that is known of a set."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np

from reorder_summary.reorder.decoders import SUCCESSION_REWARD, Logits
from reorder_summary.reorder.joint import reasons
from reorder_summary.reorder.joint.cues import gather
from reorder_summary.reorder.joint.network import Relations
from reorder_summary.reorder.joint.origins import find_cues, with_origins
from reorder_summary.reorder.joint.reader_costs import ReaderCosts, firm_costs, mild_costs
from reorder_summary.reorder.joint.situation import MANY_ARTICLES, situation_of
from reorder_summary.reorder.joint.weights import TEXT, CueWeights
from reorder_summary.reorder.learned import texts_of
from reorder_summary.reorder.task import Reason, Task

# With articles: the reward for likely neighbours, and what makes two sentences such.
FLOW = 0.1
FLOW_IN_ARTICLE = 2.0
FLOW_OF_WORDS = 4.0


@dataclass(frozen=True)
class Odds:
    precedence: Logits
    succession: Logits
    reason: Reason
    calibration: Logits | float = 1.0
    """The factor that turns `precedence` into honest log-odds."""
    flow: float = SUCCESSION_REWARD
    reader_costs: ReaderCosts | None = None


def from_origins(task: Task, text: Relations, weights: CueWeights) -> Odds:
    """With the sources, positions and dates that the sentences state, if any."""
    logits = with_origins(text.precedence, task.sentences)
    calibration = np.where(logits == text.precedence, weights.text_scale, weights.origins_scale)
    reason = partial(reasons.from_origins, task.sentences, text.precedence)
    costs = None
    if task.standalone:
        found = task.judge.assess(texts_of(task.sentences))
        costs = firm_costs(found, task.sentences, np.zeros_like(logits))
    return Odds(logits, text.succession, reason, calibration, reader_costs=costs)


def from_articles(task: Task, text: Relations, weights: CueWeights) -> Odds:
    evidence, situation = gather(task), situation_of(task)
    parts = weights.parts(evidence.cues | {TEXT: text.precedence}, situation)
    logits = weights.precedence(parts, text.precedence, list(map(bool, task.places)))
    if not situation.is_dated:
        # The sentences may state the dates that their articles lack.
        logits = logits + find_cues(logits, task.sentences)["date"]
        if weights.few is None:
            # An earlier release fitted these on ten articles, and the origins' weights on a few.
            few = max(1 - len(task.documents) / MANY_ARTICLES, 0)
            logits = (1 - few) * logits + few * with_origins(text.precedence, task.sentences)
    flow = text.succession + FLOW_IN_ARTICLE * evidence.follows + FLOW_OF_WORDS * evidence.likeness
    reason = partial(reasons.from_articles, task.sentences, evidence, parts)
    costs = (
        firm_costs(evidence.assessment, task.sentences, evidence.follows)
        if task.standalone
        else mild_costs(evidence.assessment)
    )
    return Odds(logits, flow, reason, weights.articles_scale, FLOW, costs)
