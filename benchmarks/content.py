"""ROUGE-2 recall of each summariser: python -m benchmarks.content DATA"""

from __future__ import annotations

import logging
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.article_pool import is_held_out
from benchmarks.corpora import read_rows
from reorder_summary import Summary, edit_summary, summarize_documents
from reorder_summary.eval.metrics import estimate, paired_p_value

Rows = Sequence[dict[str, Any]]

PUBLISHED = ("LexRank", "ICSISumm")


def recalls(summaries: Sequence[str], clusters: Rows, words: int) -> np.ndarray:
    """In percent, for each cluster, averaged over its references."""
    scorer = RougeScorer(["rouge2"], use_stemmer=True)
    cut = (" ".join(summary.split()[:words]) for summary in summaries)
    return np.array(
        [
            100
            * fmean(
                scorer.score(" ".join(each), text)["rouge2"].recall for each in row["references"]
            )
            for text, row in zip(cut, clusters, strict=True)
        ]
    )


def summarized(clusters: Rows, with_topic: bool = False, **settings: Any) -> list[Summary]:
    return [
        summarize_documents(
            row["documents"],
            reorderer="original",
            query=row["topic"] if with_topic else None,
            **settings,
        )
        for row in clusters
    ]


def report(name: str, scores: dict[str, np.ndarray]) -> None:
    print(f"{name}; in brackets, the 95% interval of the paired difference from the first")
    baseline = next(iter(scores.values()))
    for label, found in scores.items():
        gain, p = estimate(found - baseline), paired_p_value(found - baseline)
        print(
            f"  {label}: {found.mean():.2f} [{gain.low:+.2f}, {gain.high:+.2f}], p = {p:.3f}",
            flush=True,
        )


def main(data: Path) -> None:
    logging.disable(logging.WARNING)
    published = {
        (r["system"], r["id"][:6]): r["text"]
        for r in read_rows(data / "duc2004/system-summaries.jsonl")
    }
    for name in ("duc2004", "tac2010", "multi-news"):
        rows = read_rows(data / f"clusters/{name}.jsonl.gz")
        clusters = [row for row in rows if is_held_out(f"{name}/{row['id']}")]
        ours = {
            each: summarized(clusters, summarizer=each)
            for each in ("textrank", "lexrank", "coverage")
        }
        ours["textrank --standalone"] = summarized(clusters, summarizer="textrank", standalone=True)
        texts = {label: [summary.text for summary in found] for label, found in ours.items()}
        texts["lexrank, edited"] = [
            edit_summary(summary.sentences, row["documents"]).text
            for summary, row in zip(ours["lexrank"], clusters, strict=True)
        ]
        for system in PUBLISHED if name == "duc2004" else ():
            texts[system] = [published[system, row["id"][:6].lower()] for row in clusters]
        report(name, {label: recalls(found, clusters, 100) for label, found in texts.items()})
        print(
            "  Sentences:",
            {n: round(fmean(len(s.sentences) for s in f), 2) for n, f in ours.items()},
        )
    clusters = read_rows(data / "clusters/duc2006.jsonl.gz")
    runs = {
        label: summarized(clusters, bool(n), words=250)
        for n, label in enumerate(("no query", "query"))
    }
    report("duc2006", {n: recalls([s.text for s in f], clusters, 250) for n, f in runs.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
