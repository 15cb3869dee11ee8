"""allpairs against adjonly, after Shen and Baldwin's Table 1.

python -m benchmarks.neurips_pairs DATA OUT

The ALBERT runs need a GPU. The depth-first sort is here only to show what its numbering does.
"""

from __future__ import annotations

import random
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.experiments import evaluate, percent, print_headings, print_row, tau, train
from reorder_summary import load_reorderer
from reorder_summary.arrays import Floats
from reorder_summary.eval.metrics import kendall_tau
from reorder_summary.readers.rows import read_ordered_texts
from reorder_summary.reorder.base import canonical_order
from reorder_summary.reorder.pairwise import PairwiseReorderer, topological

SYSTEMS = (("allpairs", "all"), ("adjonly", "paper"), ("adjonly", "single"))


def depth_first(logits: Floats, numbering: Sequence[int]) -> list[int]:
    """A topological sort that breaks cycles by the order in which it visits the nodes."""
    seen: set[int] = set()
    finished: list[int] = []

    def visit(node: int) -> None:
        if node not in seen:
            seen.add(node)
            for other in numbering:
                if logits[node, other] > 0:
                    visit(other)
            finished.append(node)

    for node in numbering:
        visit(node)
    return finished[::-1]


def compare_decoders(folder: Path, test: Path) -> list[str]:
    model, rng = load_reorderer(folder), random.Random(0)
    assert isinstance(model, PairwiseReorderer)
    orders = []
    for text in read_ordered_texts(test):
        true_places = canonical_order(text)
        logits = model.precedence([text[place].text for place in true_places])
        nodes = range(len(text))
        numberings = (rng.sample(nodes, len(nodes)), sorted(nodes, key=true_places.__getitem__))
        found = [topological(logits), *(depth_first(logits, each) for each in numberings)]
        orders.append([[true_places[node] for node in order] for order in found])
    return [
        f"{fmean(map(kendall_tau, column)):.3f}; {100 * fmean(o == sorted(o) for o in column):.1f}"
        for column in zip(*orders, strict=True)
    ]


def main(data: Path, out: Path) -> None:
    training, validation, test = (data / f"neurips/{n}.jsonl.gz" for n in ("train", "val", "test"))
    shared = ("--texts", 0, "--val", validation, "--val-texts", 100)
    rows, allpairs = [], None
    for method, recipe in SYSTEMS:
        options = ("--recipe", recipe, *shared, "--epochs", 10, "--token-budget", 4_000_000)
        folder = train(method, training, out / f"biLSTM-{recipe}", "--encoder", "bilstm", *options)
        result = evaluate(folder, test)
        rows.append([f"{method}, `{recipe}`", tau(result, allpairs), percent(result, "pmr")])
        allpairs = allpairs or result
    print_headings("biLSTM", "τ", "PMR")
    for row in rows:
        print_row(row)

    rows = []
    for method, recipe in SYSTEMS:
        settings = ("--epochs", 2, "--batch-size", 32 if recipe == "single" else 64)
        folder = train(
            method, training, out / f"ALBERT-{recipe}", "--recipe", recipe, *shared, *settings
        )
        rows.append([f"{method}, `{recipe}`", *compare_decoders(folder, test)])
    print_headings("ALBERT: τ; PMR", "Our sort", "Depth-first, shuffled", "Depth-first, true order")
    for row in rows:
        print_row(row)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
