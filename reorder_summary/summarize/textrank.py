"""TextRank with BM25 edge weights (Barrios et al. 2016, arXiv:1602.03606).

Departures: BM25 is asymmetric, so an edge takes the sum of both directions; and in very short
inputs, where the formula gives no positive weight, every stem keeps a small one.
"""

from __future__ import annotations

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.summarize.pagerank import pagerank

K1 = 1.2
B = 0.75
EPSILON = 0.25
_SMALLEST_IDF = 0.01


def textrank(candidates: Candidates) -> Floats:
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
