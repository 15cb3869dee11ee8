"""ROUGE-2 recall beyond English news: python -m benchmarks.kinds DATA [all|even|odd] [NAME...]"""

from __future__ import annotations

import logging
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.corpora import read_rows
from reorder_summary import summarize_documents
from reorder_summary.eval.metrics import estimate
from reorder_summary.languages.known import find_language
from reorder_summary.text.words import tokens

BASELINES = ("textrank", "lexrank", "lead")
FILES = ("papers", "reports", "meetings", "reviews", "languages")
HALVES = {"all": slice(None), "even": slice(0, None, 2), "odd": slice(1, None, 2)}

Row = dict[str, Any]


@dataclass(frozen=True)
class Stems:
    """rouge-score's own tokeniser drops accented letters, and stems as English."""

    code: str

    def tokenize(self, text: str) -> list[str]:
        return find_language(self.code).stems(tokens(text))


def subsets(data: Path) -> Iterator[tuple[str, list[Row]]]:
    for file in FILES:
        found: defaultdict[str, list[Row]] = defaultdict(list)
        for row in read_rows(data / f"kinds/{file}.jsonl.gz"):
            own = row["id"].split("-")[0] if file == "reviews" else file
            found[row.get("language", own)].append(row)
        yield from found.items()


def budget_of(row: Row) -> int:
    return round(fmean(len(reference.split()) for reference in row["references"]))


def measure(row: Row, summarizer: str) -> tuple[float, float]:
    """ROUGE-2 recall at the references' mean length, without speakers' names; the budget's use."""
    code, words = row.get("language"), budget_of(row)
    summary = summarize_documents(
        row["documents"], summarizer=summarizer, words=words, reorderer="original", language=code
    )
    kept = " ".join(sentence.text for sentence in summary.sentences).split()[:words]
    scorer = RougeScorer(["rouge2"], use_stemmer=True, tokenizer=Stems(code) if code else None)
    scores = (scorer.score(each, " ".join(kept))["rouge2"].recall for each in row["references"])
    return 100 * fmean(scores), len(kept) / words


def main(data: Path, half: str = "all", *names: str) -> None:
    logging.disable(logging.WARNING)
    for name, rows in subsets(data):
        if names and name not in names:
            continue
        found = {
            each: np.array([measure(row, each) for row in rows[HALVES[half]]]).T
            for each in ("coverage", *BASELINES)
        }
        (ours, used), best = found["coverage"], max((found[n][0] for n in BASELINES), key=np.mean)
        ratio = estimate(ours, np.maximum(best, 1e-9))
        print(
            f"{name} ({len(ours)}):",
            *(f"{each} {scores.mean():.1f}," for each, (scores, _) in found.items()),
            f"ratio {ratio.value:.2f} [{ratio.low:.2f}, {ratio.high:.2f}],",
            f"budget used {used.mean():.0%} (least {used.min():.0%})",
            flush=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
