"""The lead baseline: the first sentence of each article, then the second of each, and so on."""

from __future__ import annotations

import numpy as np

from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.pagerank import Scores


def lead(candidates: Candidates) -> Scores:
    """Among sentences of one position, the earliest article's comes first."""
    return np.asarray(-candidates.positions - candidates.articles / (candidates.articles.max() + 1))
