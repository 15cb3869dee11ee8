"""The judge on text that it was not fitted on: python -m benchmarks.judging DATA"""

from __future__ import annotations

import logging
import sys
from pathlib import Path

import numpy as np

from benchmarks.cluster_labels import HELD_OUT, key_of, labelled_clusters
from benchmarks.corpora import read_rows
from benchmarks.logistic import area_under_curve
from reorder_summary import summarize_documents
from reorder_summary.eval.significance import estimate
from reorder_summary.runtime.sentence_encoder import STANDINGS, shipped_encoder


def standings(data: Path) -> None:
    rows = read_rows(data / "labels/stands-alone-test.jsonl")
    chances = np.array(
        [r.standing for r in shipped_encoder("judge").read([r["text"] for r in rows])]
    )
    labels = np.array([row["label"] for row in rows])
    for number, name in enumerate(STANDINGS):
        area = area_under_curve(chances[:, number], labels == number)
        print(
            f"{name}: area under the curve {area:.3f}, on {(labels == number).sum()} of {len(rows)}"
        )


def openings(data: Path) -> None:
    """Of the clusters that have a good opening. One that was not labelled counts as bad."""
    everywhere = []
    for part in HELD_OUT:
        clusters = [each for each in labelled_clusters(data, part) if each.having("good")]
        firsts = (summarize_documents(each.row["documents"]).sentences[0] for each in clusters)
        good = [key_of(s.text) in c.having("good") for s, c in zip(firsts, clusters, strict=True)]
        print(f"{part}: {sum(good)} good openings of {len(good)}", flush=True)
        everywhere += good
    found = estimate(everywhere)
    print(f"All: {found.value:.1%} [{found.low:.1%}, {found.high:.1%}] of {len(everywhere)}")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for measure in (standings, openings):
        measure(Path(sys.argv[1]))
