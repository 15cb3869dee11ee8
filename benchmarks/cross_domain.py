"""The shipped models outside news: python -m benchmarks.cross_domain DATA [MODEL...]"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.corpora import read_rows
from benchmarks.experiments import PAIR_MODELS, print_headings, print_row, tau
from reorder_summary import evaluate_ordering
from reorder_summary.reorder.registry import SHIPPED_MODELS

# How many texts most models order, how many the slow pair models do, and the papers' τ after
# training on the corpus itself.
CORPORA = {
    "neurips": (300, 30, "0.84 adjonly, 0.83 allpairs"),
    "acl": (300, 30, "0.87 adjonly, 0.85 allpairs"),
    "rocstories": (300, 100, "0.768 pointer"),
    "sind": (300, 100, "0.532 pointer"),
    "wikipedia": (100, 0, ""),
    "onestop": (55, 30, ""),
}


def test_texts(data: Path, name: str) -> list[list[str]]:
    if (data / name).is_dir():
        return [row["sentences"] for row in read_rows(data / name / "test.jsonl.gz")]
    rows = read_rows(data / f"passages/{name}.jsonl.gz")
    # OneStopEnglish has only 30 test texts, and no model has seen its 25 others.
    splits = ("test", "val") if name == "onestop" else ("test",)
    return [row["sentences"] for split in splits for row in rows if row["split"] == split]


def main(data: Path, models: Sequence[str]) -> None:
    print_headings("Texts", *(f"`{name}`" for name in models), "Papers, in domain")
    for name, (usual, for_pairs, published) in CORPORA.items():
        texts = test_texts(data, name)
        samples = (texts[: for_pairs if model in PAIR_MODELS else usual] for model in models)
        cells = (
            tau(evaluate_ordering(m, s)) if s else "" for m, s in zip(models, samples, strict=True)
        )
        print_row([name, *cells, published])


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or SHIPPED_MODELS)
