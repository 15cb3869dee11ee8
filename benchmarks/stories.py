"""Grouping, what --seen tells, and a brief's speed: python -m benchmarks.stories DATA

The settings were chosen on DUC 2003, TAC 2009, Multi-News and the even rows of `piles`.
"""

from __future__ import annotations

import json
import logging
import random
import sys
import tempfile
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks.corpora import read_rows
from benchmarks.speed import run_process

PILES = 30
CLUSTERS_IN_A_PILE = 15


def b_cubed(articles: list[dict[str, Any]]) -> float:
    """Each article's `story` is its true one."""
    from reorder_summary import group_stories

    named = [each | {"source": str(number)} for number, each in enumerate(articles)]
    pairs = [
        (number, articles[int(str(article.source))]["story"])
        for number, group in enumerate(group_stories(named))
        for article in group
    ]
    found, true = (np.array(labels)[:, None] == labels for labels in zip(*pairs, strict=True))
    precision, recall = (((found & true).sum(1) / each.sum(1)).mean() for each in (found, true))
    return float(2 * precision * recall / (precision + recall))


def grouping(data: Path) -> None:
    from reorder_summary import read_documents
    from reorder_summary.collection.stories import Pile
    from reorder_summary.languages.known import DEFAULT_LANGUAGE

    rng = random.Random(0)
    for name in ("duc2004", "tac2010"):
        rows = read_rows(data / f"clusters/{name}.jsonl.gz")
        clusters = [[each | {"story": row["id"]} for each in row["documents"]] for row in rows]
        piles = (
            [
                article
                for cluster in rng.sample(clusters, CLUSTERS_IN_A_PILE)
                for article in rng.sample(cluster, min(rng.randint(1, 10), len(cluster)))
            ]
            for _ in range(PILES)
        )
        print(f"Piles of {name} clusters: B-cubed F {fmean(map(b_cubed, piles)):.3f}", flush=True)
    weeks = [b_cubed(row["documents"]) for row in read_rows(data / "kinds/piles.jsonl.gz")]
    print(f"Weeks of politics: {fmean(weeks):.3f}; the odd rows alone: {fmean(weeks[1::2]):.3f}")
    singles = [Pile(read_documents(f), DEFAULT_LANGUAGE) for f in (data / "duc2004/docs").iterdir()]
    print(f"Single clusters with no notice: {fmean(not p.unrelated_groups() for p in singles):.0%}")
    print(f"Those that --stories keeps whole: {fmean(len(p.groups()) == 1 for p in singles):.0%}")


def news() -> None:
    """On the invented pairs that the tests hold."""
    from reorder_summary import split_sentences, summarize_documents

    told, printed, retold = [], 0, 0
    for row in read_rows(Path(__file__).parents[1] / "tests/summarize/updates.jsonl"):
        summary = summarize_documents(
            [row["new"]], seen=[row["seen"]], language=row.get("language")
        )
        if row["news"]:
            told.append(row["news"] in summary.text)
        else:
            printed += len(summary.sentences)
            retold += len(split_sentences(row["new"]))
    print(f"Updates told: {sum(told)} of {len(told)}")
    print(f"Sentences of reworded articles that are dropped: {retold - printed} of {retold}")


def speed(data: Path) -> None:
    rows = read_rows(data / "news/bbc.jsonl.gz")
    with tempfile.TemporaryDirectory() as folder:
        for count in (200, 2000):
            path = Path(folder) / "feed.jsonl"
            path.write_text("".join(json.dumps(row) + "\n" for row in rows[:count]))
            arguments = [str(path), "--stories", "--format", "markdown"]
            seconds, peak = run_process([sys.executable, "-m", "reorder_summary", *arguments])
            print(f"A brief of {count:,} articles: {seconds:.1f} s and {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    # First, because a child process's peak memory counts that of its parent.
    speed(Path(sys.argv[1]))
    grouping(Path(sys.argv[1]))
    news()
