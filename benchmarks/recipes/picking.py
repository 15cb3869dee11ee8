"""Fit the models by which sentences are picked: python -m benchmarks.recipes.picking DATA

Faults and merits are fitted on model-labelled clusters, and concepts on people's summaries of them.
Each area under the curve that it prints is from a fit without the collection that it is taken on.
"""

from __future__ import annotations

import json
import logging
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.cluster_labels import FITTED_ON, Labelled, key_of, labelled_clusters
from benchmarks.logistic import Floats, area_under_curve, fit_logistic
from reorder_summary.collection.articles import Collection
from reorder_summary.readers.objects import as_documents
from reorder_summary.reading.fitted import WEIGHTS_FILE, Features, fitted_weights
from reorder_summary.reading.judge import Judge
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.concepts import Concepts, codes_in
from reorder_summary.summarize.shortlist import Shortlist
from reorder_summary.summarize.textrank import textrank

PENALTY = 0.3


@dataclass(frozen=True)
class Table:
    names: list[str]
    rows: Floats
    targets: Floats
    """From 0 to 1."""

    @classmethod
    def of(cls, features: Features, targets: Floats, kept: Any, row: int = 0) -> Table:
        """Of a feature that is a matrix, `row` is taken."""
        vectors = (
            x[row] if np.ndim(x) == 2 else x for x in map(np.asarray, [*features.values(), 1])
        )
        columns = [np.broadcast_to(vector, len(targets))[kept] for vector in vectors]
        return cls([*features, "bias"], np.column_stack(columns).astype(float), targets[kept])


@dataclass(frozen=True)
class Cluster:
    labelled: Labelled
    candidates: Candidates
    concepts: Concepts

    @classmethod
    def of(cls, labelled: Labelled) -> Cluster:
        collection = Collection(as_documents(labelled.row["documents"]))
        candidates = Candidates(collection, cut_datelines=True)
        return cls(labelled, candidates, Concepts(candidates, textrank(candidates)))


def concept_tables(cluster: Cluster) -> Iterator[tuple[str, Table]]:
    concepts, terms = cluster.concepts, cluster.candidates.collection.terms
    references = (codes_in(terms.words(each))[1] for each in cluster.labelled.row["references"])
    shares = np.mean([np.isin(concepts.codes, codes) for codes in references], axis=0)
    for name, kept in (("word", concepts.is_word), ("pair", ~concepts.is_word)):
        yield name, Table.of(concepts.features(), shares, kept)


def sentence_tables(cluster: Cluster) -> Iterator[tuple[str, Table]]:
    candidates, labelled = cluster.candidates, cluster.labelled
    found = {key_of(text): n for n, text in reversed(list(enumerate(candidates.texts)))}
    keys = [key for key in labelled.labels["sentences"] if key in found]
    if (opening := labelled.labels["sentences"][labelled.labels["best"]]) not in keys:
        return
    content = cluster.concepts.content(np.ones(len(candidates.texts)))
    judge = Judge(candidates.collection)
    shortlist = Shortlist(candidates, judge, content, [found[key] for key in keys])
    row = keys.index(opening)
    is_opening = np.array(keys) == opening

    def marked(label: str) -> Floats:
        return np.isin(keys, list(labelled.having(label))).astype(float)

    everything = np.ones(len(keys), bool)
    # What else is wrong with junk was seldom marked.
    later = ~is_opening & (marked("junk") == 0)
    yield "bad_opening", Table.of(shortlist.found.as_opening, 1 - marked("good"), everything)
    yield "junk", Table.of(shortlist.as_junk, marked("junk"), everything)
    yield "unclear", Table.of(shortlist.clarity.after(is_opening[None]), marked("unclear"), later)
    yield "repeat", Table.of(shortlist.as_repeat, marked("repeat"), later, row)
    yield "overtaken", Table.of(shortlist.as_overtaken, marked("overtaken"), later, row)
    for name in ("key", "trivia"):
        yield name, Table.of(shortlist.as_content, marked(name), later, row)


def fit(tables: list[Table]) -> Floats:
    rows = np.vstack([table.rows for table in tables])
    targets = np.concatenate([table.targets for table in tables])
    signed, importance = np.vstack([rows, -rows]), np.append(targets, 1 - targets)
    return fit_logistic(signed[importance > 0], importance[importance > 0], PENALTY)


def fit_and_report(name: str, by_part: dict[str, list[Table]]) -> dict[str, float]:
    areas = []
    for part, own in by_part.items():
        weights = fit([t for other, tables in by_part.items() if other != part for t in tables])
        scores = np.concatenate([table.rows @ weights for table in own])
        is_true = np.concatenate([table.targets for table in own]) > 0
        areas.append(f"{part} {area_under_curve(scores, is_true):.3f}")
    print(f"{name}: {', '.join(areas)}", flush=True)
    tables = [table for own in by_part.values() for table in own]
    return dict(zip(tables[0].names, fit(tables).round(3).tolist(), strict=True))


def main(data: Path) -> None:
    logging.disable(logging.WARNING)
    clusters = {part: list(map(Cluster.of, labelled_clusters(data, part))) for part in FITTED_ON}
    weights: dict[str, dict[str, float]] = {}
    # The second step's features include the content that the first step's weights give.
    for tables_of in (concept_tables, sentence_tables):
        models: defaultdict[str, defaultdict[str, list[Table]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for part, own in clusters.items():
            for name, table in (each for cluster in own for each in tables_of(cluster)):
                models[name][part].append(table)
        weights |= {name: fit_and_report(name, by_part) for name, by_part in models.items()}
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")
        fitted_weights.cache_clear()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
