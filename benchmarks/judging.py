"""The judge on text that it was not fitted on: python -m benchmarks.judging DATA"""

from __future__ import annotations

import logging
import sys
from pathlib import Path

import numpy as np

from benchmarks.article_pool import is_held_out, key_of
from benchmarks.corpora import read_rows
from benchmarks.editor_labels import Labels
from benchmarks.logistic import area_under_curve
from reorder_summary import summarize_documents
from reorder_summary.eval.metrics import estimate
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
    good = []
    for row in Labels(data).rows("faults"):
        if is_held_out(row["cluster"]) and row["openings"]:
            first = summarize_documents(row["documents"]).sentences[0]
            good.append(key_of(first.text) in [row["sentences"][n] for n in row["openings"]])
    found = estimate(good)
    print(f"Good openings: {found.value:.1%} [{found.low:.1%}, {found.high:.1%}] of {len(good)}")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for measure in (standings, openings):
        measure(Path(sys.argv[1]))
