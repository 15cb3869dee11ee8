"""How closely the shipped pipeline follows en_core_web_md on DUC 2004, which it never saw.

python -m benchmarks.metric_agreement DATA en_core_web_md
"""

from __future__ import annotations

import random
import sys
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.corpora import read_rows
from reorder_summary import Coherence, read_documents, split_sentences
from reorder_summary.coherence import load_pipeline

Span = tuple[int, int, int, str]


def spans(pipeline: str | None, texts: list[str]) -> set[Span]:
    docs = load_pipeline(pipeline)[0].pipe(texts)
    return {(i, e.start_char, e.end_char, e.label_) for i, doc in enumerate(docs) for e in doc.ents}


def f1(ours: set[Span], theirs: set[Span], fields: int) -> float:
    found, wanted = ({span[:fields] for span in side} for side in (ours, theirs))
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def print_sensitivity(metrics: dict[str, Coherence], references: list[list[str]]) -> None:
    rng = random.Random(0)
    shuffled = [rng.sample(text, len(text)) for text in references for _ in range(10)]
    for name, metric in metrics.items():
        for order, texts in (("human order", references), ("shuffled", shuffled)):
            scores = [metric.score(text) for text in texts]
            means = 100 * np.array([(s.embedding, s.entity) for s in scores], float).mean(axis=0)
            print(f"{name}, references, {order}: embedding {means[0]:.1f}, entity {means[1]:.1f}")


def main(data: Path, teacher: str) -> None:
    texts = [s.text for d in read_documents(data / "duc2004/docs") for s in d.sentences]
    ours, theirs = spans(None, texts), spans(teacher, texts)
    print(f"Span F1 on {len(texts):,} sentences: {f1(ours, theirs, 3):.3f}", end="")
    print(f" ({f1(ours, theirs, 4):.3f} when the type must match too)")

    metrics = {"shipped": Coherence(), "teacher": Coherence(teacher)}
    rows = read_rows(data / "duc2004/system-summaries.jsonl")
    summaries = [found for row in rows if len(found := split_sentences(row["text"])) > 1]
    scores = [[metric.score(summary) for summary in summaries] for metric in metrics.values()]
    for lambda_ in (0, 0.5, 0.8, 1):
        values = np.array([[score.at(lambda_) for score in side] for side in scores], float)
        print(
            f"λ = {lambda_}: Spearman {spearmanr(*values).statistic:.3f} on {len(summaries)} "
            f"summaries; means {values[0].mean():.3f} (shipped) and {values[1].mean():.3f}"
        )
    references = [row["sentences"] for row in read_rows(data / "duc2004/references.jsonl")]
    print_sensitivity(metrics, references)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
