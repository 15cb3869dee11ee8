"""The shipped models outside news: python -m benchmarks.cross_domain DATA [TEXTS [MODEL...]]

TEXTS limits adjonly and allpairs, which take hours on a slow processor.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.corpora import read_rows
from benchmarks.experiments import evaluate, print_headings, print_row, tau
from reorder_summary import evaluate_ordering
from reorder_summary.registry import SHIPPED_MODELS

TEXTS = 300
PASSAGES = ("wikipedia", "onestop")
PASSAGE_TEXTS = 100
# With each paper's τ after training on the corpus itself.
CORPORA = {
    "neurips": ("NeurIPS", "0.84 adjonly, 0.83 allpairs"),
    "acl": ("ACL", "0.87 adjonly, 0.85 allpairs"),
    "rocstories": ("ROCStories", "0.768 pointer"),
    "sind": ("SIND", "0.532 pointer"),
}


def main(data: Path, pair_texts: int, models: Sequence[str]) -> None:
    print_headings("Texts", *(f"`{name}`" for name in models), "Papers, in domain")
    for folder, (name, published) in CORPORA.items():
        test = data / folder / "test.jsonl.gz"
        limits = {"adjonly": pair_texts, "allpairs": pair_texts}
        cells = [tau(evaluate(model, test, limits.get(model, TEXTS))) for model in models]
        print_row([name, *cells, published])
    for name in PASSAGES:
        rows = read_rows(data / f"passages/{name}.jsonl.gz")
        texts = [row["sentences"] for row in rows if row["split"] == "test"][:PASSAGE_TEXTS]
        print_row([name, *(tau(evaluate_ordering(model, texts)) for model in models), ""])


if __name__ == "__main__":
    main(
        Path(sys.argv[1]),
        int(sys.argv[2]) if sys.argv[2:] else TEXTS,
        sys.argv[3:] or SHIPPED_MODELS,
    )
