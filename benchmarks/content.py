"""ROUGE recall at 100 words on DUC 2004: python -m benchmarks.content DATA"""

from __future__ import annotations

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.corpora import read_rows
from reorder_summary import read_documents, summarize_documents
from reorder_summary.eval.bootstrap import estimate

WORDS = 100
MEASURES = ["rouge1", "rouge2"]


def recalls(summaries: dict[str, str], references: dict[str, list[str]]) -> np.ndarray:
    """Recall in percent for each cluster and measure, averaged over the cluster's references."""
    scorer = RougeScorer(MEASURES, use_stemmer=True)
    rows = []
    for cluster, texts in references.items():
        summary = " ".join(summaries[cluster].split()[:WORDS])
        scores = [scorer.score(reference, summary) for reference in texts]
        rows.append([np.mean([score[name].recall for score in scores]) for name in MEASURES])
    return np.asarray(100 * np.array(rows))


def main(data: Path) -> None:
    references = defaultdict(list)
    for row in read_rows(data / "duc2004/references.jsonl"):
        references[row["id"].split(".")[0] + "t"].append(" ".join(row["sentences"]))
    published = read_rows(data / "duc2004/system-summaries.jsonl")
    systems = {
        "published LexRank": {r["id"]: r["text"] for r in published if r["system"] == "LexRank"}
    }
    clusters = {name: read_documents(data / "duc2004/docs" / name) for name in references}
    for summarizer in ("textrank", "lexrank"):
        systems[summarizer] = {
            name: summarize_documents(
                documents, summarizer=summarizer, words=WORDS, reorderer="original"
            ).text
            for name, documents in clusters.items()
        }
    baseline = recalls(systems["published LexRank"], references)
    print(f"{len(references)} clusters; in brackets, the 95% interval of the paired difference")
    for name, summaries in systems.items():
        scores = recalls(summaries, references)
        cells = []
        for measure, ours, theirs in zip(MEASURES, scores.T, baseline.T, strict=True):
            gain = estimate(ours - theirs)
            cells.append(f"{measure} {ours.mean():.2f} [{gain.low:+.2f}, {gain.high:+.2f}]")
        print(f"{name:18}", *cells, sep="  ")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
