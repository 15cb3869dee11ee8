"""The shipped reorderers on news: python -m benchmarks.ordering DATA [REORDERER...]

With names, only their rows are measured.
"""

from __future__ import annotations

import random
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.corpora import bbc_articles
from benchmarks.experiments import PAIR_MODELS, percent, print_headings, print_row, tau
from reorder_summary import OrderScorer, evaluate_ordering, load_reorderer
from reorder_summary.eval.metrics import estimate
from reorder_summary.licensing import DEFAULT_MODEL
from reorder_summary.readers.rows import read_ordered_texts
from reorder_summary.reorder.registry import SHIPPED_MODELS

Texts = Sequence[Sequence[object]]

OTHER_METRICS = ("pmr", "accuracy", "lcs", "first", "last")
ARTICLES = 60
PAIR_TEXTS = 40
SHUFFLES = 20


def report(name: str, texts: Texts, reorderers: Sequence[str]) -> None:
    first = None
    for reorderer in reorderers:
        result = evaluate_ordering(load_reorderer(reorderer).order, texts)
        label = "" if first else f"{name}, {len(result.orders)}"
        others = (percent(result, metric) for metric in OTHER_METRICS)
        print_row([label, f"`{reorderer}`", tau(result, first), *others])
        first = first or result


def report_order_score(texts: Texts) -> None:
    """A tie, which a shuffle that leaves the text as it was gives, counts against the score."""
    scorer, rng = OrderScorer(), random.Random(0)
    wins: dict[str, list[float]] = {"a shuffle": [], "the reversal": []}
    for text in texts:
        human = scorer.score(text) or 0
        shuffles = [rng.sample(text, len(text)) for _ in range(SHUFFLES)]
        for name, rivals in zip(wins, (shuffles, [list(text[::-1])]), strict=True):
            wins[name].append(sum(human > (scorer.score(r) or 0) for r in rivals) / len(rivals))
    for name, won in wins.items():
        found = estimate(won)
        print(f"Preferred to {name}: {found.value:.1%} [{found.low:.1%}, {found.high:.1%}]")


def main(data: Path, only: Sequence[str]) -> None:
    references = read_ordered_texts(data / "duc2004/references.jsonl")
    extracts = read_ordered_texts(data / "duc2004/extracts.jsonl")
    summaries = read_ordered_texts(data / "multi-news/test.jsonl.gz", 300)
    news_extracts = read_ordered_texts(data / "multi-news/extracts-test.jsonl.gz", 500)
    articles = [text for text in bbc_articles(data, held_out=True) if 20 <= len(text) <= 40]

    quick = [name for name in SHIPPED_MODELS if name not in PAIR_MODELS]
    print_headings("Texts", "Reorderer", "τ", "PMR", "Accuracy", "LCS", "First", "Last")
    sets: dict[str, tuple[Texts, Sequence[str]]] = {
        "DUC references": (references, SHIPPED_MODELS),
        "DUC extracts, text alone": ([list(map(str, t)) for t in extracts], SHIPPED_MODELS),
        "DUC extracts, with sources": (extracts, (DEFAULT_MODEL, "chronological", "position")),
        "Multi-News extracts, with sources": (
            news_extracts,
            (DEFAULT_MODEL, "position", "pointer"),
        ),
        "BBC articles of 20 to 40 sentences": (articles[:ARTICLES], (DEFAULT_MODEL, "pointer")),
        "Multi-News": (summaries, (*quick, "random")),
        "The first of those": (summaries[:PAIR_TEXTS], (DEFAULT_MODEL, *PAIR_MODELS)),
    }
    for name, (texts, reorderers) in sets.items():
        report(name, texts, [each for each in reorderers if each in only or not only])
    if not only:
        report_order_score(references)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
