"""How much each sentence has to do with a question or a topic."""

from __future__ import annotations

import logging

import numpy as np

from reorder_summary.errors import InputError
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.pagerank import Scores

logger = logging.getLogger(__name__)

RARITY_POWER = 0.5


def relevance(candidates: Candidates, query: str | None) -> Scores:
    """From 0 to 1. A word of the query counts for more, the fewer sentences have it."""
    texts = candidates.texts
    if query is None:
        return np.zeros(len(texts))
    if not isinstance(query, str) or not query.strip():
        raise InputError(f"the query must be some words, but is {query!r:.60}")
    counts = candidates.collection.terms.counts([candidates.language.topic_of(query), *texts])
    matches = counts[1:][:, counts[[0]].indices].toarray() > 0
    found = (matches * np.log((len(texts) + 1) / (matches.sum(axis=0) + 0.5)) ** RARITY_POWER).sum(
        axis=1
    )
    if not found.any():
        logger.warning("No word of the query is in the articles, so it makes no difference.")
    return np.asarray(found / (found.max() or 1))
