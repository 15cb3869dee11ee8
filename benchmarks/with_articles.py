"""Order what summarisers pick: python -m benchmarks.with_articles DATA WORK [REORDERER...]

Each reorderer gets the shuffled sentences of the held-out labelled sets, with their articles and
without. WORK is a folder in which the text models' readings are kept between runs.
"""

from __future__ import annotations

import logging
import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.order_cases import EDITOR, Case, read_cases
from benchmarks.remembered import remember_the_judge, remembering
from reorder_summary import Reorderer, load_reorderer
from reorder_summary.eval.metrics import estimate, kendall_tau

REORDERERS = ("joint-open", "joint", "joint-fast", "position", "chronological", "pointer")
# The pair models are slow, so they get every fourth set. The others are shown on those too.
SLOW, EVERY = ("adjonly", "allpairs"), 4
BINS = 10

Steps = list[tuple[float, bool]]
"""The confidence in each step, and whether the labelled order agrees."""


def run(
    reorderer: Reorderer, cases: Sequence[Case], with_articles: bool
) -> tuple[list[float], Steps]:
    taus, steps = [], []
    for case in cases:
        shuffle = random.Random(case.texts[0]).sample(range(len(case.texts)), len(case.texts))
        documents = case.documents if with_articles else None
        ordering = reorderer.reorder([case.texts[n] for n in shuffle], documents=documents)
        order = [shuffle[index] for index in ordering.indices]
        taus.append(kendall_tau(order))
        for placement, (a, b) in zip(ordering.explanation, pairwise(order), strict=False):
            if placement.confidence is not None:
                steps.append((placement.confidence, a < b))
    return taus, steps


def interval(taus: Sequence[float], cases: Sequence[Case]) -> str:
    """Whole clusters are resampled, since their sets share sentences."""
    by_cluster: defaultdict[str, list[float]] = defaultdict(list)
    for tau, case in zip(taus, cases, strict=True):
        by_cluster[case.cluster].append(tau)
    found = estimate([sum(own) for own in by_cluster.values()], list(map(len, by_cluster.values())))
    return f"{found.value:.3f} [{found.low:.2f}, {found.high:.2f}]"


def calibration_error(steps: Steps) -> float:
    sure, right = np.array(steps).T
    gaps = np.bincount(np.minimum(sure * BINS, BINS - 1).astype(int), sure - right)
    return float(np.abs(gaps).sum() / len(steps))


def main(data: Path, work: Path, names: Sequence[str]) -> None:
    logging.disable(logging.WARNING)
    remember_the_judge(work)
    held_out = [case for case in read_cases(data) if case.is_held_out and case.kind == EDITOR]
    twice = [case for case in held_out if case.second_order]
    agreement = interval([kendall_tau(case.second_order or ()) for case in twice], twice)
    print(f"{len(held_out)} sets. Two labellings of {len(twice)} agree at {agreement}.")
    for name in names:
        reorderer = remembering(name, work) if name.startswith("joint") else load_reorderer(name)
        cases = held_out[:: EVERY if name in SLOW else 1]
        reads_text = name not in ("position", "chronological")
        views = (True, False) if name.startswith("joint") else (not reads_text,)
        for with_articles in views:
            taus, steps = run(reorderer, cases, with_articles)
            line = [name, "articles" if with_articles else "text alone", interval(taus, cases)]
            if name not in SLOW:
                line.append(f"every fourth {interval(taus[::EVERY], cases[::EVERY])}")
            if steps:
                line.append(f"calibration error {calibration_error(steps):.3f}")
            print(" | ".join(line), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] or (*REORDERERS, *SLOW))
