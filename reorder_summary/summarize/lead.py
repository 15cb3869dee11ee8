"""The lead baseline: the first sentence of each article, then the second of each, and so on."""

from __future__ import annotations

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates


def lead(candidates: Candidates) -> Floats:
    """Among sentences of one position, the earliest article's comes first."""
    return np.asarray(-candidates.positions - candidates.articles / (candidates.articles.max() + 1))
