"""Ordering with the articles at hand: python -m benchmarks.with_articles DATA [MODEL]

Each collection is ordered with weights that were fitted without it. Multi-News is the only one of
its kind, so it is held out a fifth at a time, and its test rows always. joint-open is measured with
the weights that it ships with, which of these collections have seen only MultiLing.
"""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.recipes.cue_examples import examples_of, remembering
from benchmarks.recipes.cue_weights import fit, read_clusters
from reorder_summary import Reorderer, load_reorderer
from reorder_summary.collection.articles import Collection
from reorder_summary.eval.ordering import kendall_tau
from reorder_summary.eval.significance import estimate
from reorder_summary.licensing import OPEN_MODEL
from reorder_summary.readers.clusters import KnownCluster
from reorder_summary.reorder.joint.reorderer import JointReorderer
from reorder_summary.reorder.joint.weights import load_weights
from reorder_summary.runtime.folder import MODELS_FOLDER

COLLECTIONS = ("duc2003", "duc2004", "duc2006", "tac2009", "tac2010", "multiling2011", "multi-news")
FOLDS = 5
BINS = 10

Steps = list[tuple[float, bool]]
"""The confidence in each step, and whether the person's summary agrees."""


Case = tuple[Reorderer, KnownCluster, Collection | None]


def run(cases: Iterable[Case]) -> tuple[list[list[float]], Steps]:
    """Each cluster's τ on each of its extracts. Only the baselines need the shuffle."""
    rng = np.random.default_rng(0)
    taus, steps = [], []
    for reorderer, known, articles in cases:
        taus.append(found := list[float]())
        for extract in known.extracts:
            shuffle = rng.permutation(len(extract)).tolist()
            ordering = reorderer.reorder([extract[n] for n in shuffle], documents=articles)
            order = [shuffle[index] for index in ordering.indices]
            found.append(kendall_tau(order))
            for placement, (a, b) in zip(ordering.explanation, pairwise(order), strict=False):
                if placement.confidence is not None:
                    steps.append((placement.confidence, a < b))
    return [each for each in taus if each], steps


def interval(taus: list[list[float]]) -> str:
    found = estimate([sum(each) for each in taus], [len(each) for each in taus])
    return f"{found.value:.3f} [{found.low:.2f}, {found.high:.2f}]"


def calibration_error(steps: Steps) -> float:
    sure, right = np.array(steps).T
    gaps = np.bincount(np.minimum(sure * BINS, BINS - 1).astype(int), sure - right)
    return float(np.abs(gaps).sum() / len(steps))


def part_of(collection: str, number: int, usable: bool) -> tuple[str, int]:
    """What a cluster is held out with."""
    return collection, (number % FOLDS if usable else FOLDS) * (collection == "multi-news")


def main(data: Path, model: str) -> None:
    logging.disable(logging.WARNING)
    read = remembering(model)
    clusters = [
        (part_of(name, number, usable), known, usable)
        for name in COLLECTIONS
        for number, (known, usable) in enumerate(read_clusters(data / f"clusters/{name}.jsonl.gz"))
    ]
    is_refitted = model != OPEN_MODEL
    examples = [
        (part, example)
        for part, known, usable in clusters
        if usable and is_refitted
        for example in examples_of(known, read)
    ]

    @cache
    def without(held_out: tuple[str, int]) -> Reorderer:
        others = [example for part, example in examples if part != held_out]
        weights = fit(others) if is_refitted else load_weights(MODELS_FOLDER / model)
        return JointReorderer(model, read, weights=weights)

    print("Collection | with articles | chronological | position | text alone | calibration errors")
    for name in COLLECTIONS:
        cases = [(without(p), k, Collection(k.documents)) for p, k, _ in clusters if p[0] == name]
        taus, steps = run(cases)
        alone, steps_alone = run((joint, known, None) for joint, known, _ in cases)
        baselines = (
            run((baseline, known, articles) for _, known, articles in cases)[0]
            for baseline in map(load_reorderer, ("chronological", "position"))
        )
        errors = f"{calibration_error(steps):.3f}, {calibration_error(steps_alone):.3f} alone"
        print(" | ".join([name, *map(interval, [taus, *baselines, alone]), errors]), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else "joint")
