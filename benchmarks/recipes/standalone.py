"""Fit the model of whether a sentence stands alone: python -m benchmarks.recipes.standalone DATA

It learns from openly licensed passages alone, and is measured on newswire that it has not seen.
"""

from __future__ import annotations

import json
import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.stats import mannwhitneyu

from benchmarks.corpora import read_rows
from benchmarks.logistic import fit_logistic
from reorder_summary.languages.english.signs import find_signs
from reorder_summary.languages.english.standalone import features, stands_alone
from reorder_summary.readers.clusters import read_known_clusters
from reorder_summary.runtime.folder import MODELS_FOLDER

# An encyclopaedia opens in one way only, so it gives few passages.
PASSAGES = {"wikinews": 2000, "ntrex": 2000, "wikipedia": 250}
FEWEST_USES = 8
PENALTY = 6.0


def labelled(data: Path) -> list[tuple[set[str], int]]:
    examples = []
    for name, most in PASSAGES.items():
        rows = [r for r in read_rows(data / f"passages/{name}.jsonl.gz") if r["split"] == "train"]
        for row in random.Random(0).sample(rows, min(most, len(rows))):
            opens = row["start"] == 0 and row["genre"] != "wikipedia-paragraph"
            for number, sentence in enumerate(row["sentences"]):
                if number or opens:
                    examples.append((features(sentence), -1 if number else 1))
    return examples


def main(data: Path) -> None:
    examples = labelled(data)
    uses = Counter(feature for found, _ in examples for feature in found)
    columns = {f: n for n, f in enumerate(sorted(f for f in uses if uses[f] >= FEWEST_USES))}
    rows = sparse.lil_array((len(examples), len(columns)))
    for number, (found, label) in enumerate(examples):
        rows[number, [columns[feature] for feature in found if feature in columns]] = label
    labels = np.array([label for _, label in examples])
    importance = np.where(labels > 0, (labels < 0).sum() / (labels > 0).sum(), 1.0)
    weights = fit_logistic(rows.tocsr(), importance, PENALTY)
    rounded = {feature: round(float(weights[n]), 2) for feature, n in columns.items()}
    (MODELS_FOLDER / "standalone.json").write_text(json.dumps(rounded, indent=0) + "\n")

    clusters = read_known_clusters(data / "clusters/tac2009.jsonl.gz")
    articles = [document.sentences for cluster in clusters for document in cluster.documents]
    leads = [article[0].text for article in articles if article]
    later = [sentence.text for article in articles for sentence in article[1:]]
    print(f"Fitted on {(labels > 0).sum():,} first and {(labels < 0).sum():,} later sentences.")
    for name, judge in (("model", stands_alone), ("rules", passes_the_rules)):
        ahead = mannwhitneyu(list(map(judge, leads)), list(map(judge, later))).statistic
        print(f"Area under the curve on TAC 2009, {name}: {ahead / len(leads) / len(later):.3f}")


def passes_the_rules(sentence: str) -> float:
    signs = find_signs(sentence)
    return float(not (signs.needs_previous or signs.quotation or signs.definites))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
