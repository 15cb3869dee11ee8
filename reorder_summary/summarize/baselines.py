"""The published rankers of sentences: TextRank, LexRank and the lead baseline."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import sparse

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.terms import unit_rows
from reorder_summary.errors import InputError

K1 = 1.2
B = 0.75
EPSILON = 0.25
_SMALLEST_IDF = 0.01


def textrank(candidates: Candidates) -> Floats:
    """TextRank with BM25 edge weights (Barrios et al. 2016, arXiv:1602.03606).

    Departures: BM25 is asymmetric, so an edge takes the sum of both directions; and in very short
    inputs, where the formula gives no positive weight, every stem keeps a small one.
    """
    counts = candidates.counts
    size = len(candidates.texts)
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log(size - frequency + 0.5) - np.log(frequency + 0.5)
    idf = np.maximum(np.where(frequency > size / 2, EPSILON * idf.mean(), idf), _SMALLEST_IDF)

    lengths = counts.sum(axis=1)
    relative_length = np.repeat(lengths, np.diff(counts.indptr)) / max(lengths.mean(), 1e-12)
    matches = counts.copy()
    saturation = counts.data + K1 * (1 - B + B * relative_length)
    matches.data = idf[counts.indices] * counts.data * (K1 + 1) / saturation

    # BM25 of every sentence against every other is counts @ matches.T. Applying the two factors
    # in turn keeps time and memory linear in the length of the input.
    self_weights = 2 * counts.multiply(matches).sum(axis=1)
    counts_t, matches_t = counts.T, matches.T
    return pagerank(
        lambda x: counts @ (matches_t @ x) + matches @ (counts_t @ x) - self_weights * x, size
    )


THRESHOLD = 0.1
# Cosines are thresholded a block at a time, since most pairs share a word but few pass.
_BLOCK_PAIRS = 8_000_000
MOST_EDGES = 30_000_000


def lexrank(candidates: Candidates) -> Floats:
    """LexRank with a threshold and damping (Erkan and Radev 2004, JAIR 22).

    Departures: inverse document frequency is counted over the input's own sentences, as there is
    no background corpus; and a sentence has no edge to itself, so one like no other ranks last.
    """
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


def lead(candidates: Candidates) -> Floats:
    """The first sentence of each article, earliest first, then the second of each, and so on."""
    return np.asarray(-candidates.positions - candidates.articles / (candidates.articles.max() + 1))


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
