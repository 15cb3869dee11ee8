"""LexRank with a threshold and damping (Erkan and Radev 2004, JAIR 22).

Departures: inverse document frequency is counted over the input's own sentences, as there is no
background corpus; and a sentence has no edge to itself, so one that is like no other ranks last.
"""

from __future__ import annotations

import numpy as np
from scipy import sparse

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.terms import unit_rows
from reorder_summary.errors import InputError
from reorder_summary.summarize.pagerank import pagerank

THRESHOLD = 0.1
# Cosines are thresholded a block at a time, since most pairs share a word but few pass.
_BLOCK_PAIRS = 8_000_000
MOST_EDGES = 30_000_000


def lexrank(candidates: Candidates) -> Floats:
    weights = candidates.counts.copy()
    size = len(candidates.texts)
    frequency = np.bincount(weights.indices)
    weights.data *= np.log((size + 1) / frequency[weights.indices])
    vectors = unit_rows(weights)
    transposed = vectors.T.tocsr()
    blocks = []
    block_rows = max(_BLOCK_PAIRS // size, 1)
    for start in range(0, size, block_rows):
        cosines = vectors[start : start + block_rows] @ transposed
        cosines.data = (cosines.data > THRESHOLD).astype(float)
        cosines.eliminate_zeros()
        blocks.append(cosines)
        if sum(block.nnz for block in blocks) > MOST_EDGES:
            raise InputError(
                f"the sentences are so alike that lexrank's graph is over the limit of "
                f"{MOST_EDGES:,} edges; use textrank, which builds no graph"
            )
    edges = sparse.vstack(blocks, format="csr")
    self_edges = edges.diagonal()
    return pagerank(lambda x: edges @ x - self_edges * x, size)
