"""The pointer network's baselines and ablations on ROCStories: Yin et al.'s Tables 1 and 2.

python -m benchmarks.pointer_ablations DATA OUT
"""

from __future__ import annotations

import sys
from pathlib import Path

from benchmarks.experiments import (
    SMALL_POINTER,
    evaluate,
    percent,
    print_headings,
    print_row,
    tau,
    train,
)

TEST_STORIES = 2000
# Each system's switch, with the paper's τ and PMR.
SYSTEMS = {
    ("--variant", "full"): (0.768, 46.0),
    ("--without", "future"): (0.741, 40.9),
    ("--without", "history-1"): (0.762, 44.7),
    ("--without", "history-2"): (0.764, 45.7),
    ("--variant", "mtl"): (0.746, 41.3),
    ("--variant", "msa"): (0.744, 40.8),
    ("--variant", "baseline"): (0.736, 40.0),
}


def main(data: Path, out: Path) -> None:
    corpus = data / "rocstories"
    # The training split is not at hand, so `val` is trained on, less a tenth for stopping.
    shared = (*SMALL_POINTER, "--epochs", 3, "--val-texts", 1000, "--pair-loss-weight", 0.5)
    rows, full = [], None
    for switch, published in SYSTEMS.items():
        folder = train("pointer", corpus / "val.jsonl.gz", out / switch[1], *switch, *shared)
        result = evaluate(folder, corpus / "test.jsonl.gz", TEST_STORIES)
        rows.append(
            [f"`{' '.join(switch)}`", tau(result, full), percent(result, "pmr"), *published]
        )
        full = full or result
    print_headings("System", "τ", "PMR", "Paper's τ", "Paper's PMR")
    for row in rows:
        print_row(row)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
