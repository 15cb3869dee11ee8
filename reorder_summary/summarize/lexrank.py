"""LexRank with a threshold and damping (Erkan and Radev 2004, JAIR 22).

Departures: inverse document frequency is counted over the input's own sentences, as there is no
background corpus; and a sentence has no edge to itself, so one that is like no other ranks last.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from reorder_summary.summarize.pagerank import Scores, pagerank
from reorder_summary.summarize.terms import count_terms, unit_rows

THRESHOLD = 0.1
# Cosines are thresholded a block at a time, since most pairs share a word but few pass.
_BLOCK_ROWS = 1024


def lexrank(texts: Sequence[str]) -> Scores:
    weights = count_terms(texts)
    size = len(texts)
    frequency = np.bincount(weights.indices)
    weights.data *= np.log((size + 1) / frequency[weights.indices])
    vectors = unit_rows(weights)
    transposed = vectors.T.tocsr()
    blocks = []
    for start in range(0, size, _BLOCK_ROWS):
        cosines = vectors[start : start + _BLOCK_ROWS] @ transposed
        cosines.data = (cosines.data > THRESHOLD).astype(float)
        cosines.eliminate_zeros()
        blocks.append(cosines)
    edges = sparse.vstack(blocks, format="csr")
    self_edges = edges.diagonal()
    return pagerank(lambda x: edges @ x - self_edges * x, size)
