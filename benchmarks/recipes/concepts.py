"""Fit the chance that a person's summary has a word, or a pair of words.

python -m benchmarks.recipes.concepts DATA
"""

from __future__ import annotations

import logging
import sys
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.article_pool import ArticlePool
from benchmarks.logistic import Floats, fit_logistic
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.concepts import Concepts, codes_in
from reorder_summary.editor.network import ALWAYS, EDITOR_FOLDER, Network, Table
from reorder_summary.readers.objects import as_documents
from reorder_summary.summarize.baselines import textrank

FITTED_ON = ("duc2003/", "tac2009/", "multi-news/train")
PENALTY = 0.3


def examples_of(row: dict[str, Any]) -> tuple[Table, Floats, Any]:
    """Each concept's features, the share of the summaries that have it, and if it is one word."""
    collection = Collection(as_documents(row["documents"]))
    candidates = Candidates(collection, cut_datelines=True)
    concepts = Concepts(candidates, textrank(candidates))
    references = (codes_in(collection.terms.words(each))[1] for each in row["references"])
    shares = np.mean([np.isin(concepts.codes, codes) for codes in references], axis=0)
    return Table.of(concepts.features()), shares, concepts.is_word


def fit(rows: Floats, shares: Floats) -> Floats:
    signed, importance = np.vstack([rows, -rows]), np.append(shares, 1 - shares)
    return fit_logistic(signed[importance > 0], importance[importance > 0], PENALTY)


def main(data: Path) -> None:
    logging.disable(logging.WARNING)
    clusters = ArticlePool(data).clusters
    found = [examples_of(row) for name, row in clusters.items() if name.startswith(FITTED_ON)]
    tables, shares, is_word = zip(*found, strict=True)
    rows, names = np.vstack([table.values for table in tables]), tables[0].names
    targets, words = np.concatenate(shares), np.concatenate(is_word)
    linear = np.column_stack([fit(rows[kept], targets[kept]) for kept in (words, ~words)])
    no_hidden_layer = np.zeros((len(names), 0)), np.zeros((0, 2))
    network = Network(names, [ALWAYS], ["word", "pair"], linear[:, None], *no_hidden_layer)
    network.save(EDITOR_FOLDER / "concepts.npz")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
