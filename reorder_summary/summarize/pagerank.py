"""PageRank on an undirected graph."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from reorder_summary.arrays import Floats

DAMPING = 0.85
_TOLERANCE = 1e-10
_MOST_STEPS = 200


def pagerank(multiply: Callable[[Floats], Floats], size: int) -> Floats:
    """`multiply(x)` is the symmetric weight matrix times x, so the matrix need never be built."""
    degrees = multiply(np.ones(size))
    linked = degrees > 1e-9
    shares = np.divide(1.0, degrees, out=np.zeros(size), where=linked)
    scores = np.full(size, 1 / size)
    for _ in range(_MOST_STEPS):
        jumping = 1 - DAMPING + DAMPING * scores[~linked].sum()
        previous, scores = scores, DAMPING * multiply(scores * shares) + jumping / size
        if np.abs(scores - previous).sum() < _TOLERANCE:
            break
    return scores
