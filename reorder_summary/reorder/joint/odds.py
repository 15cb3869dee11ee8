"""Weigh the text model's opinion together with all else that is known of a set."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np

from reorder_summary.reorder.decoders import SUCCESSION_REWARD, Logits
from reorder_summary.reorder.joint import reasons
from reorder_summary.reorder.joint.cues import gather, index_of
from reorder_summary.reorder.joint.network import Relations
from reorder_summary.reorder.joint.origins import find_cues, with_origins
from reorder_summary.reorder.joint.reading import Needs, firm_needs, mild_needs
from reorder_summary.reorder.joint.weights import TEXT, CueWeights
from reorder_summary.reorder.learned import texts_of
from reorder_summary.reorder.task import Reason, Task
from reorder_summary.text.people import People

ENOUGH_ARTICLES = 8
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
    needs: Needs | None = None


def from_origins(task: Task, text: Relations, weights: CueWeights) -> Odds:
    """With the sources, positions and dates that the sentences state, if any."""
    logits = with_origins(text.precedence, task.sentences)
    calibration = np.where(logits == text.precedence, weights.text_scale, weights.origins_scale)
    reason = partial(reasons.from_origins, task.sentences, text.precedence)
    texts, needs = texts_of(task.sentences), None
    if task.standalone:
        needs = firm_needs(
            task.sentences, list(map(People(texts).naming, texts)), np.zeros_like(logits)
        )
    return Odds(logits, text.succession, reason, calibration, needs=needs)


def from_articles(task: Task, text: Relations, weights: CueWeights) -> Odds:
    assert task.cluster is not None
    index = index_of(task.cluster)
    evidence = gather(task.sentences, task.places, index)
    parts = weights.parts(evidence.cues | {TEXT: text.precedence}, index.is_dated)
    logits = weights.precedence(parts, text.precedence, list(map(bool, task.places)))
    if not index.is_dated:
        # The cues were fitted on ten articles or more, and the origins' weights on a few undated.
        few = max(1 - len(task.cluster.articles) / ENOUGH_ARTICLES, 0)
        # The sentences may state the dates that their articles lack.
        logits = (1 - few) * (logits + find_cues(logits, task.sentences)["date"])
        logits += few * with_origins(text.precedence, task.sentences)
    flow = text.succession + FLOW_IN_ARTICLE * evidence.follows + FLOW_OF_WORDS * evidence.likeness
    reason = partial(reasons.from_articles, task.sentences, evidence, parts)
    texts = texts_of(task.sentences)
    needs = (
        firm_needs(task.sentences, evidence.namings, evidence.follows)
        if task.standalone
        else mild_needs(texts)
    )
    return Odds(logits, flow, reason, weights.articles_scale, FLOW, needs)
