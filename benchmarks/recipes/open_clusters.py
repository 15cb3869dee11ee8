"""Make clusters from Wikinews, for joint-open's cues.

python -m benchmarks.recipes.open_clusters DATA OUT.jsonl

One article stands for a person's summary of the articles that are most like it. Each of its
sentences is replaced by the most like sentence of those, which gives an extract in a known order.
The copy has no dates.
"""

from __future__ import annotations

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.corpora import read_rows
from reorder_summary.collection.terms import Terms, unit_rows
from reorder_summary.languages.known import DEFAULT_LANGUAGE

CLUSTERS = 500
MOST_ARTICLES = 10
SAME_STORY = 0.25
# Past this, a sentence was copied from an earlier report, and its order with it.
COPIED = 0.8
LEAST_DICE, FEWEST_SHARED_STEMS = 0.3, 3
SUMMARY_SENTENCES, SHORTEST_EXTRACT = 10, 4


def read_articles(data: Path) -> list[list[str]]:
    articles: dict[str, dict[int, str]] = defaultdict(dict)
    for row in read_rows(data / "passages/wikinews-full.jsonl.gz"):
        articles[row["doc"]].update(enumerate(row["sentences"], row["start"]))
    return [[each[place] for place in sorted(each)] for each in articles.values()]


def aligned(summary: list[str], sources: list[str], terms: Terms) -> list[str]:
    has = (terms.counts([*summary, *sources]) > 0).astype(float)
    own, others = has[: len(summary)], has[len(summary) :]
    shared = (own @ others.T).toarray()
    dice = 2 * shared / np.maximum(own.sum(axis=1)[:, None] + others.sum(axis=1), 1)
    matches = (
        sources[best]
        for row, best in enumerate(dice.argmax(axis=1))
        if LEAST_DICE <= dice[row, best] < COPIED and shared[row, best] >= FEWEST_SHARED_STEMS
    )
    return list(dict.fromkeys(matches))


def make_clusters(articles: list[list[str]]) -> Iterator[dict[str, object]]:
    wholes = [" ".join(article) for article in articles]
    terms = Terms([], DEFAULT_LANGUAGE)
    counts = terms.counts(wholes)
    rarity = np.log(len(articles) / np.bincount(counts.indices))
    vectors = unit_rows(sparse.csr_array(counts.log1p().multiply(rarity)))
    by_stem = vectors.T.tocsr()
    for number in np.random.default_rng(0).permutation(len(articles)).tolist():
        cosines = (vectors[[number]] @ by_stem).toarray()[0]
        cosines[number] = 0
        nearest = np.argsort(-cosines, kind="stable")[:MOST_ARTICLES]
        members = [articles[other] for other in nearest if cosines[other] >= SAME_STORY]
        if len(members) < 2:
            continue
        summary = articles[number][:SUMMARY_SENTENCES]
        extract = aligned(summary, [text for member in members for text in member], terms)
        if len(extract) >= SHORTEST_EXTRACT:
            documents = [{"sentences": member} for member in members]
            yield {"documents": documents, "extracts": [extract]}


def main(data: Path, out: Path) -> None:
    clusters = zip(range(CLUSTERS), make_clusters(read_articles(data)), strict=False)
    out.write_text("".join(json.dumps(cluster) + "\n" for _, cluster in clusters))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
