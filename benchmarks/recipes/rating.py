"""Fit the rating, and measure its agreement with people: python -m benchmarks.recipes.rating DATA

Each figure is from predictions whose fit saw neither the summary's topic nor its system.
"""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, nnls
from scipy.stats import rankdata

from benchmarks.corpora import read_rows
from benchmarks.logistic import Floats
from reorder_summary import Coherence, OrderScorer, split_sentences
from reorder_summary.batching import map_in_order
from reorder_summary.eval.rating import FAULTS, RATING_FILE, measure_faults, on_the_scale, relate

FOLDS = 5
RIDGE = 2.0
RESAMPLES = 500
# People were not asked about spoilt copies of their own summaries. These losses are assumed.
ASSUMED_LOSS = {"shuffled": 1.5, "repeated": 2.0}
ASSUMED_WEIGHT = 1.0

Measured = dict[str, Any]
Numbers = NDArray[np.intp]


@dataclass(frozen=True)
class Rated:
    faults: Floats
    grades: Floats
    topics: Numbers
    systems: Numbers

    @classmethod
    def of(cls, rows: list[Measured]) -> Rated:
        topics, systems = (
            np.unique([r[n] for r in rows], return_inverse=True)[1] for n in ("cluster", "system")
        )
        return cls(
            np.array([r["faults"] for r in rows]),
            np.array([r["grade"] for r in rows], float),
            topics,
            systems,
        )

    def within_topics(self, kept: NDArray[np.bool_]) -> Floats:
        """Faults and then the grade, each less its topic's mean."""
        table, topics = np.column_stack([self.faults, self.grades])[kept], self.topics[kept]
        for topic in set(topics.tolist()):
            table[topics == topic] -= table[topics == topic].mean(axis=0)
        return table


def faults_of(sentences: list[str]) -> list[float]:
    return [float(parts.sum()) for parts in measure_faults(sentences, relate).values()]


def measure(row: dict[str, Any], metric: Coherence, scorer: OrderScorer) -> Measured | None:
    sentences = row.get("sentences") or split_sentences(row["text"])
    if len(sentences) < 2:
        return None
    found = row | {"grade": row["scores"].get("coherence") or row["scores"]["structure_coherence"]}
    found["faults"] = faults_of(sentences)
    if row.get("human"):
        rng = random.Random(row["id"])
        half = sentences[: (len(sentences) + 1) // 2]
        found["shuffled"] = faults_of(rng.sample(sentences, len(sentences)))
        found["repeated"] = faults_of(half + half)
    else:
        found["λ metric"] = metric.score(sentences).at()
        # On DUC's long summaries the order score would take longer than all the rest.
        found["order"] = scorer.score(sentences) if "text" in row else np.nan
        found["length"] = len(" ".join(sentences).split())
    return found


def fit(tables: list[Floats], people: list[Measured]) -> Floats:
    """What each fault costs. None may be a gain."""
    spoilt = [
        [*np.subtract(r[how], r["faults"]), -loss]
        for r in people
        for how, loss in ASSUMED_LOSS.items()
    ]
    ridge = RIDGE * np.eye(len(FAULTS), len(FAULTS) + 1)
    rows = np.vstack([*tables, ASSUMED_WEIGHT * np.array(spoilt), ridge])
    return np.asarray(nnls(-rows[:, :-1], rows[:, -1])[0])


def held_out(sets: list[Rated], people: list[Measured]) -> list[Floats]:
    predictions = [np.zeros(len(each.grades)) for each in sets]
    topics = sorted({row["cluster"] for row in people})
    for topic, system in np.ndindex(FOLDS, FOLDS):
        tables = [
            s.within_topics((s.topics % FOLDS != topic) & (s.systems % FOLDS != system))
            for s in sets
        ]
        weights = fit(
            tables, [row for row in people if topics.index(row["cluster"]) % FOLDS != topic]
        )
        for each, predicted in zip(sets, predictions, strict=True):
            fold = (each.topics % FOLDS == topic) & (each.systems % FOLDS == system)
            predicted[fold] = (each.faults.mean(axis=0) - each.faults[fold]) @ weights
    return predictions


def spearman(first: Floats, second: Floats) -> float:
    return float(np.corrcoef(rankdata(first), rankdata(second))[0, 1])


def with_interval(statistic: Callable[[Numbers], float], count: int) -> str:
    rng = np.random.default_rng(0)
    drawn = [statistic(rng.integers(count, size=count)) for _ in range(RESAMPLES)]
    low, high = np.quantile(drawn, [0.025, 0.975])
    return f"{statistic(np.arange(count)):.3f} [{low:.2f}, {high:.2f}]"


def pairs_right(rated: Rated, scores: Floats) -> str:
    """A tie counts a half. Topics are resampled."""
    better = (rated.topics[:, None] == rated.topics) & (rated.grades[:, None] > rated.grades)
    right = (better * (1 + np.sign(scores[:, None] - scores)) / 2).sum(axis=1)
    hits, pairs = (np.bincount(rated.topics, each) for each in (right, better.sum(axis=1)))
    return with_interval(lambda drawn: hits[drawn].sum() / pairs[drawn].sum(), len(hits))


def over_systems(rated: Rated, scores: Floats) -> str:
    ours, theirs = (
        np.bincount(rated.systems, v) / np.bincount(rated.systems) for v in (scores, rated.grades)
    )
    return with_interval(lambda drawn: spearman(ours[drawn], theirs[drawn]), len(ours))


def within_articles(rated: Rated, scores: Floats) -> str:
    members = (rated.topics == topic for topic in range(rated.topics.max() + 1))
    each = np.array([spearman(scores[own], rated.grades[own]) for own in members])
    return with_interval(lambda drawn: float(each[drawn].mean()), len(each))


def report_and_save(duc: list[Measured], summeval: list[Measured]) -> None:
    people, systems = ([row for row in duc if row["human"] == human] for human in (True, False))
    # Fitting on people's grades too would teach it to tell people from systems, and little else.
    sets = [Rated.of(systems), Rated.of(summeval)]
    scores = {"rating": held_out(sets, people)}
    for name in ("order", "λ metric", "length"):
        scores[name] = [np.array([row[name] for row in rows]) for rows in (systems, summeval)]
    print(
        f"Score | pairs of {len(systems)} DUC summaries | DUC systems | {len(summeval)} of SummEval"
    )
    for name, (on_duc, on_summeval) in scores.items():
        figures = (
            *("" if name == "order" else of(sets[0], on_duc) for of in (pairs_right, over_systems)),
            within_articles(sets[1], on_summeval),
        )
        print(" | ".join([name, *figures]))

    weights = fit([each.within_topics(each.grades > 0) for each in sets], people)

    def mean_rating(flawless: float, rows: list[Measured], version: str = "faults") -> float:
        return float(np.mean([on_the_scale(flawless - weights @ row[version]) for row in rows]))

    flawless = brentq(
        lambda top: (
            mean_rating(top, duc + summeval) - np.mean([r["grade"] for r in duc + summeval])
        ),
        0,
        50,
    )
    for version in ("faults", *ASSUMED_LOSS):
        print(f"People's summaries, {version}: {mean_rating(flawless, people, version):.2f}")
    print(f"Systems' summaries: {mean_rating(flawless, systems):.2f}")
    usual = np.mean([row["faults"] for row in people], axis=0)
    named = {
        n: dict(zip(FAULTS, v.round(3).tolist(), strict=True))
        for n, v in (("weights", weights), ("usual", usual))
    }
    RATING_FILE.write_text(json.dumps({"flawless": round(flawless, 3), **named}, indent=2) + "\n")


def main(data: Path) -> None:
    metric, scorer = Coherence(), OrderScorer()
    rows = (read_rows(data / f"ratings/{name}.jsonl.gz") for name in ("duc2006", "summeval"))
    work = partial(measure, metric=metric, scorer=scorer)
    report_and_save(*(list(filter(None, map_in_order(work, each, parallel=True))) for each in rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
