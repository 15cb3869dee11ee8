"""Fit the first reading of documents, meetings and reviews.

python -m benchmarks.recipes.skim DATA
"""

from __future__ import annotations

import logging
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from benchmarks.kind_cases import Case, all_cases, opinions_of
from benchmarks.logistic import Floats, fit_logistic
from reorder_summary.arrays import probabilities
from reorder_summary.collection.articles import Kind
from reorder_summary.editor.facts import corrections
from reorder_summary.editor.network import ALWAYS, EDITOR_FOLDER, Network, Table
from reorder_summary.editor.skim import skim_name, word_marks
from reorder_summary.summarize.baselines import textrank
from reorder_summary.summarize.coverage import cues_of

OUTPUTS = ("sentence", "word", "pair")
FOR_CUES, FOR_WORDS = 1.0, 2.5
# A word gets a weight if two corpora each have it in this share of their cases. So "decided" has
# one, and "remote", which is the subject of all AMI's meetings, has none.
_COMMON = {Kind.DOCUMENT: 0.2, Kind.SPEECH: 0.3, Kind.REMARKS: 0.1}
_SAMPLED_CONCEPTS = 0.2


def corpus_of(case: Case) -> str:
    """Amazon's and Yelp's reviews count as two, and the two kinds of report as one."""
    first, second, *_ = case.name.split("-")
    return {"fewsum": second, "gao": "crs"}.get(first, first)


def vocabulary_of(cases: Sequence[Case]) -> list[str]:
    users: defaultdict[str, Counter[str]] = defaultdict(Counter)
    sizes = Counter(map(corpus_of, cases))
    for case in cases:
        names, marks = word_marks(case.candidates)
        corpus = corpus_of(case)
        for column in np.unique(marks.indices):
            users[names[column]][corpus] += 1
    least = _COMMON[cases[0].kind]
    return sorted(
        name
        for name, own in users.items()
        if sum(count >= least * sizes[corpus] for corpus, count in own.items()) > 1
    )


def sentence_rows(case: Case, columns: dict[str, int]) -> tuple[Table, sparse.csr_array]:
    candidates = case.candidates
    taken_back = corrections(candidates) if case.kind is Kind.SPEECH else {}
    cues = cues_of(candidates, textrank(candidates), opinions_of(candidates), taken_back)
    names, marks = word_marks(candidates)
    known = [(n, columns[name]) for n, name in enumerate(names) if name in columns]
    places = np.array(known).T
    into = sparse.csr_array((np.ones(len(known)), tuple(places)), (len(names), len(columns)))
    return cues, sparse.csr_array(sparse.hstack([sparse.csr_array(cues.values), marks @ into]))


def fit(rows: Any, targets: Floats, importance: Floats, penalty: float | Floats) -> Floats:
    signed = sparse.vstack([sparse.csr_array(rows), -sparse.csr_array(rows)], format="csr")
    weights = np.append(targets * importance, (1 - targets) * importance)
    return fit_logistic(signed[weights > 0], weights[weights > 0], penalty)


def fit_skim(cases: Sequence[Case]) -> Network:
    """The cases are of one kind. A corpus with few cases counts for more than its size."""
    words = vocabulary_of(cases)
    columns = {name: n for n, name in enumerate(words)}
    tables, rows = zip(*(sentence_rows(case, columns) for case in cases), strict=True)
    cues, sizes = tables[0].names, Counter(map(corpus_of, cases))
    shares = [(len(cases) / len(sizes) / sizes[corpus_of(case)]) ** 0.5 for case in cases]
    weights = fit(
        sparse.vstack(rows),
        np.concatenate([case.worth for case in cases]),
        np.repeat(shares, [len(case.worth) for case in cases]),
        np.repeat([FOR_CUES, FOR_WORDS], [len(cues), len(words)]),
    )
    by_output = [dict(zip([*cues, *words], weights, strict=True))]
    summarised = [(case, own) for case, own in zip(cases, rows, strict=True) if case.references]
    concepts = [Table.of(c.concepts.features_by(probabilities(r @ weights))) for c, r in summarised]
    values = np.vstack([table.values for table in concepts])
    targets = np.concatenate([case.shares for case, _ in summarised])
    is_word = np.concatenate([case.concepts.is_word for case, _ in summarised])
    is_sampled = np.random.default_rng(0).random(len(targets)) < _SAMPLED_CONCEPTS
    for kept in (is_word & is_sampled, ~is_word & is_sampled):
        own = fit(values[kept], targets[kept], np.ones(kept.sum()), FOR_CUES)
        by_output.append(dict(zip(concepts[0].names, own, strict=True)))
    names = list(dict.fromkeys(name for own in by_output for name in own))
    linear = np.array([[own.get(name, 0) for own in by_output] for name in names])
    no_hidden_layer = np.zeros((len(names), 0)), np.zeros((0, len(OUTPUTS)))
    return Network(names, [ALWAYS], OUTPUTS, linear[:, None], *no_hidden_layer)


def main(data: Path) -> None:
    logging.disable(logging.WARNING)
    cases = [
        case
        for case in all_cases(data)
        if case.references or case.roles or case.kind is Kind.REMARKS
    ]
    for kind in _COMMON:
        network = fit_skim([case for case in cases if case.kind is kind])
        network.save(EDITOR_FOLDER / f"{skim_name(kind)}.npz")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
