"""Choose, on validation texts, how a trained model turns its pair scores into an order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import permutations
from statistics import fmean

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.reorder.base import Pair
from reorder_summary.reorder.decoders import DECODERS
from reorder_summary.reorder.pairwise import PairScorer, PairwiseReorderer
from reorder_summary.training.outcome import Decoding, Tau
from reorder_summary.training.pairwise.recipes import Text

# Scoring both directions of each pair doubles the cost, so it has to earn its place.
GAIN_FOR_BOTH_DIRECTIONS = 0.01


def compare_decodings(
    scorer: PairScorer, texts: Sequence[Text], tau: Tau, on_progress: Callable[[float], None]
) -> list[Decoding]:
    """Every way to decode, best first."""
    known: dict[Pair, float] = {}

    def look_up(pairs: Sequence[Pair]) -> Floats:
        return np.array([known[pair] for pair in pairs])

    for done, text in enumerate(texts, start=1):
        pairs = list(permutations(text, 2))
        known.update(zip(pairs, scorer(pairs).tolist(), strict=True))
        on_progress(done / len(texts))
    results = []
    for both in (False, True):
        for decoder in DECODERS:
            reorderer = PairwiseReorderer("", look_up, decoder=decoder, both_directions=both)
            # No shuffle is needed: the reorderer's output does not depend on its input's order.
            results.append(Decoding(decoder, both, fmean(tau(reorderer.order(t)) for t in texts)))
    return sorted(results, key=lambda r: r.both_directions * GAIN_FOR_BOTH_DIRECTIONS - r.tau)
