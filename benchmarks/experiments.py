"""What the reproductions share: train once, evaluate, and print Markdown."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from reorder_summary import evaluate_ordering, load_reorderer
from reorder_summary.cli.main import main
from reorder_summary.eval.metrics import is_significant
from reorder_summary.eval.ordering import Evaluation
from reorder_summary.readers.rows import read_ordered_texts
from reorder_summary.runtime.folder import CONFIG_FILE

# These score every pair of sentences, so they are given fewer texts.
PAIR_MODELS = ("adjonly", "allpairs")
# The shipped pointer's departures from the paper's settings, which suit two cores.
SMALL_POINTER = ("--hidden-size", 256, "--optimizer", "adamw", "--learning-rate", 1e-3)


def train(method: str, data: Path, out: Path, *options: object) -> Path:
    """Run `reorder-summary train`, unless it has finished before."""
    if not (out / CONFIG_FILE).exists():
        arguments = ["train", method, data, "--out", out, *options]
        main([str(argument) for argument in arguments], standalone_mode=False)
    return out


def evaluate(reorderer: str | Path, data: Path, limit: int | None = None) -> Evaluation:
    return evaluate_ordering(load_reorderer(reorderer).order, read_ordered_texts(data, limit))


def tau(result: Evaluation, against: Evaluation | None = None) -> str:
    """τ with its interval, and a star if it differs from `against`."""
    found = result.metrics["tau"]
    star = r"\*" if against and is_significant(result.p_values(against)["tau"]) else ""
    return f"{found.value:.3f} [{found.low:.3f}, {found.high:.3f}]{star}"


def percent(result: Evaluation, metric: str) -> str:
    return f"{100 * result.metrics[metric].value:.1f}"


def print_row(cells: Iterable[object]) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_headings(*headings: str) -> None:
    print()
    print_row(headings)
    print("|---" * len(headings) + "|")
