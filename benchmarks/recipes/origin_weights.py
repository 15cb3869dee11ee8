"""Fit the weights in origins.py: python -m benchmarks.recipes.origin_weights DATA

Only DUC has dates. It gives their one weight, so τ there is cross-validated by cluster.
That step reads the other weights from origins.py: run this again after changing them.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.corpora import read_rows
from benchmarks.experiments import evaluate, tau
from reorder_summary import Sentence, evaluate_ordering, load_reorderer
from reorder_summary.eval.ordering import kendall_tau
from reorder_summary.readers.corpus import read_ordered_texts
from reorder_summary.reorder.base import canonical_order
from reorder_summary.reorder.decoders import Logits, best_path
from reorder_summary.reorder.joint.origins import WEIGHTS, find_cues, with_origins
from reorder_summary.reorder.joint.reorderer import JointReorderer, RelateTexts
from reorder_summary.reorder.learned import texts_of

VALIDATION_EXTRACTS = 1000
RIDGE = 0.5
DATE_WEIGHTS = (0.5, 1.0, 1.5, 2.0, 3.0, 5.0)


def true_pair_cues(text: list[Sentence], reader: RelateTexts) -> dict[str, Logits]:
    """The cues of each pair, taken in its true order."""
    canonical = np.array(canonical_order(text))
    given = [text[index] for index in canonical]
    cues = find_cues(reader(texts_of(given)).precedence, given)
    return {name: cue[canonical[:, None] < canonical] for name, cue in cues.items()}


def fit(extracts: Sequence[dict[str, Logits]], names: Sequence[str]) -> dict[str, float]:
    """Logistic regression in which each extract counts once, as it does in τ."""
    rows = [np.column_stack([extract[name] for name in names]) for extract in extracts]
    cues, shares = np.vstack(rows), np.concatenate([np.full(len(r), 1 / len(r)) for r in rows])
    found = minimize(
        lambda w: shares @ np.logaddexp(0, -cues @ w) + RIDGE * w @ w, np.zeros(len(names))
    )
    return dict(zip(names, found.x.round(2).tolist(), strict=True))


def cross_validate(path: Path, reader: RelateTexts) -> None:
    texts = read_ordered_texts(path)
    clusters = np.array([row["id"].split(".")[0] for row in read_rows(path)])

    def order(sentences: list[Sentence], date_weight: float) -> list[int]:
        canonical = canonical_order(sentences)
        given = [sentences[index] for index in canonical]
        found = reader(texts_of(given))
        logits = with_origins(found.precedence, given, WEIGHTS | {"date": date_weight})
        return [canonical[index] for index in best_path(logits, found.succession)]

    taus = np.array([[kendall_tau(order(t, weight)) for weight in DATE_WEIGHTS] for t in texts])
    print("date:", DATE_WEIGHTS[taus.mean(axis=0).argmax()])
    chosen = {
        frozenset(text): DATE_WEIGHTS[taus[clusters != cluster].mean(axis=0).argmax()]
        for text, cluster in zip(texts, clusters, strict=True)
    }
    result = evaluate_ordering(lambda given: order(given, chosen[frozenset(given)]), texts)
    baseline = evaluate("chronological", path)
    print("Cross-validated:", tau(result, baseline), "against chronological's", tau(baseline))


def main(data: Path) -> None:
    joint = load_reorderer("joint")
    assert isinstance(joint, JointReorderer)
    texts = read_ordered_texts(data / "multi-news/extracts-val.jsonl.gz", VALIDATION_EXTRACTS)
    extracts = [true_pair_cues(text, joint.read) for text in texts]
    print(fit(extracts, [name for name in WEIGHTS if name != "date"]))
    cross_validate(data / "duc2004/extracts.jsonl", cache(joint.read))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
