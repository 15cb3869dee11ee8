"""Pick a summary's sentences, by any summariser."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from reorder_summary.summarize.concepts import Content, weigh_concepts
from reorder_summary.summarize.pool import Pool
from reorder_summary.summarize.query import relevance
from reorder_summary.summarize.rankers import Summarizer
from reorder_summary.summarize.search import pick_whole
from reorder_summary.summarize.selection import Budget, select

QUERY_EMPHASIS = 8.0


def pick(
    pool: Pool, summarizer: Summarizer, budget: Budget, query: str | None, standalone: bool
) -> list[int]:
    """The positions in the pool, ascending."""
    relevant = relevance(pool.texts, query)
    emphasis = 1 + QUERY_EMPHASIS * relevant
    scores = summarizer.rank(pool.texts)
    if summarizer.covers:
        return pick_whole(pool, weigh_concepts(pool, scores, emphasis), relevant, budget)
    offered = np.isfinite(scores)
    if standalone or query:
        lowest, spread = scores[offered].min(), np.ptp(scores[offered]) or 1.0
        scores = np.where(offered, (0.1 + (scores - lowest) / spread) * emphasis, 0)
    if standalone:
        # Each sentence is its own concept, worth its score for each of its words.
        weights = scores * [len(text.split()) for text in pool.texts]
        content = Content(sparse.eye_array(len(scores), format="csr"), weights)
        return pick_whole(pool, content, relevant, budget)
    if offered.all():
        return select(pool.texts, scores, budget)
    kept = np.flatnonzero(offered).tolist()
    return [kept[n] for n in select([pool.texts[index] for index in kept], scores[kept], budget)]
