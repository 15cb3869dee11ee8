"""allpairs against adjonly on equal compute, after Shen and Baldwin's Table 1.

python -m benchmarks.neurips_pairs DATA OUT
"""

from __future__ import annotations

import sys
from pathlib import Path

from benchmarks.experiments import evaluate, percent, print_headings, print_row, tau, train

SYSTEMS = (("allpairs", "all"), ("adjonly", "paper"), ("adjonly", "single"))
# Each encoder's options, and the paper's τ and PMR by recipe. Its BERT is BERT-base.
ENCODERS = {
    "biLSTM": (
        ("--encoder", "bilstm", "--token-budget", 4_000_000),
        {"all": (0.66, 14.2), "paper": (0.69, 18.2)},
    ),
    "MiniLM": (
        (
            *("--encoder", "sentence-transformers/all-MiniLM-L6-v2"),
            *("--token-budget", 300_000, "--learning-rate", 1e-4),
        ),
        {"all": (0.82, 33.8), "paper": (0.85, 42.3)},
    ),
}


def main(data: Path, out: Path) -> None:
    corpus = data / "neurips"
    shared = ("--texts", 0, "--epochs", 10, "--val", corpus / "val.jsonl.gz", "--val-texts", 100)
    rows = []
    for encoder, (options, published) in ENCODERS.items():
        allpairs = None
        for method, recipe in SYSTEMS:
            folder = out / f"{encoder}-{recipe}"
            train(method, corpus / "train.jsonl.gz", folder, "--recipe", recipe, *shared, *options)
            result = evaluate(folder, corpus / "test.jsonl.gz")
            ours = (tau(result, allpairs), percent(result, "pmr"))
            rows.append([encoder, f"{method}, `{recipe}`", *ours, *published.get(recipe, ("", ""))])
            allpairs = allpairs or result
    print_headings("Encoder", "Method and recipe", "τ", "PMR", "Paper's τ", "Paper's PMR")
    for row in rows:
        print_row(row)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
