"""The shipped reorderers on news, in their own domain: python -m benchmarks.ordering DATA"""

from __future__ import annotations

import sys
from pathlib import Path

from benchmarks.experiments import evaluate, percent, print_headings, print_row, tau
from reorder_summary.registry import SHIPPED_MODELS

# Name, file, how many texts, and the baselines that its sentences' origins allow.
TEST_SETS = (
    ("Multi-News", "multi-news/test.jsonl.gz", 300, ()),
    ("DUC references", "duc2004/references.jsonl", None, ()),
    ("Multi-News extracts", "multi-news/extracts-test.jsonl.gz", 100, ("position",)),
    ("DUC extracts", "duc2004/extracts.jsonl", None, ("position", "chronological")),
)
OTHER_METRICS = ("pmr", "accuracy", "lcs", "first", "last")


def main(data: Path) -> None:
    print_headings("Texts", "Reorderer", "τ", "PMR", "Accuracy", "LCS", "First", "Last")
    for name, file, limit, baselines in TEST_SETS:
        first = None
        for reorderer in (*SHIPPED_MODELS, *baselines, "random"):
            result = evaluate(reorderer, data / file, limit)
            label = "" if first else f"{name}, {len(result.orders)}"
            others = (percent(result, metric) for metric in OTHER_METRICS)
            print_row([label, f"`{reorderer}`", tau(result, first), *others])
            first = first or result


if __name__ == "__main__":
    main(Path(sys.argv[1]))
