"""Fit the weights of the order score's terms: python -m benchmarks.recipes.order_score DATA

They are those that best tell people's DUC 2003 summaries from shuffles of them.
"""

from __future__ import annotations

import random
import sys
from pathlib import Path

import numpy as np

from benchmarks.logistic import fit_logistic
from reorder_summary import OrderScorer
from reorder_summary.readers.documents import read_known_clusters

SUMMARIES_FOR_A_CLUSTER = 2
SHUFFLES = 4
PENALTY = 1.0


def main(data: Path) -> None:
    scorer, rng, gaps = OrderScorer(), random.Random(0), []
    for cluster in read_known_clusters(data / "clusters/duc2003.jsonl.gz"):
        for text in (each for each in cluster.references[:SUMMARIES_FOR_A_CLUSTER] if each[1:]):
            human = scorer.terms(text)
            for _ in range(SHUFFLES):
                shuffled = scorer.terms(rng.sample(text, len(text)))
                gaps.append([human[name] - shuffled[name] for name in human])
    weights = fit_logistic(np.array(gaps), np.full(len(gaps), 1 / SHUFFLES), PENALTY)
    print(dict(zip(human, weights.round(2).tolist(), strict=True)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
