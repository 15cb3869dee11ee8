"""Ordering with the articles at hand: python -m benchmarks.with_articles DATA [MODEL]

Each DUC and TAC collection is ordered with weights that were fitted on the other four.
"""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.recipes.cue_weights import Example, examples_of, fit, remembering
from reorder_summary import Reorderer, load_reorderer
from reorder_summary.collection.articles import Collection
from reorder_summary.eval.bootstrap import estimate
from reorder_summary.eval.ordering import kendall_tau
from reorder_summary.readers.clusters import KnownCluster, read_known_clusters
from reorder_summary.reorder.decoders import best_path
from reorder_summary.reorder.joint.reorderer import JointReorderer, RelateTexts
from reorder_summary.reorder.joint.weights import CueWeights

FITTED = ("duc2003", "duc2004", "duc2006", "tac2009", "tac2010")
UNSEEN = ("multiling2011", "multi-news")
GROUPS = ("text", "date", "place", "echo", "votes", "words", "salience", "context", "introduced")
BINS = 10

Steps = list[tuple[float, bool]]
"""The confidence in each step, and whether the person's summary agrees."""


def run(
    reorderer: Reorderer, clusters: Iterable[tuple[KnownCluster, Collection | None]]
) -> tuple[list[list[float]], Steps]:
    """Each cluster's τ on each of its extracts. Only the baselines need the shuffle."""
    rng = np.random.default_rng(0)
    taus, steps = [], []
    for known, cluster in clusters:
        taus.append(found := list[float]())
        for extract in known.extracts:
            shuffle = rng.permutation(len(extract)).tolist()
            ordering = reorderer.reorder([extract[n] for n in shuffle], documents=cluster)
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


def by_odds_alone(weights: CueWeights, examples: Iterable[Example]) -> float:
    """Mean τ from the pairs' odds, with no reward for neighbours. Rows are shuffled, for ties."""
    rng, taus = np.random.default_rng(0), []
    for each in examples:
        if each.is_extract and each.is_dated:
            logits = np.sum([*weights.parts(each.cues, True).values()], axis=0)
            shuffle = rng.permutation(len(logits))
            order = best_path(logits[np.ix_(shuffle, shuffle)], np.zeros_like(logits), weight=0)
            taus.append(kendall_tau(shuffle[order].tolist()))
    return fmean(taus)


def main(data: Path, read: RelateTexts, groups: Sequence[str] = GROUPS) -> None:
    logging.disable(logging.WARNING)
    known = {n: list(read_known_clusters(data / f"clusters/{n}.jsonl.gz")) for n in FITTED + UNSEEN}
    indexed = {name: [(k, Collection(k.documents)) for k in each] for name, each in known.items()}
    examples = {name: [e for k in known[name] for e in examples_of(k, read)] for name in FITTED}

    def left_out(name: str, without: Sequence[str] = ()) -> JointReorderer:
        others = [each for other in FITTED if other != name for each in examples[other]]
        return JointReorderer("joint", read, weights=fit(others, without))

    print("Collection | with articles | chronological | position | text alone | calibration errors")
    for name, clusters in indexed.items():
        joint = left_out(name)
        taus, steps = run(joint, clusters)
        alone, steps_alone = run(joint, ((k, None) for k, _ in clusters))
        baselines = (run(load_reorderer(b), clusters)[0] for b in ("chronological", "position"))
        errors = f"{calibration_error(steps):.3f}, {calibration_error(steps_alone):.3f} alone"
        print(" | ".join([name, *map(interval, [taus, *baselines, alone]), errors]), flush=True)
    for without in ([], *([group] for group in groups)):
        mean = fmean(
            by_odds_alone(left_out(name, without).weights, examples[name]) for name in FITTED
        )
        print(f"Mean τ of the five, without {without or 'nothing'}: {mean:.3f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), remembering(sys.argv[2] if sys.argv[2:] else "joint"))
