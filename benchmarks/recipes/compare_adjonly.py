"""The adjacent-only recipes on equal compute.

python -m benchmarks.recipes.compare_adjonly DATA OUT
"""

from __future__ import annotations

import sys
from pathlib import Path

from reorder_summary.eval.ordering import kendall_tau
from reorder_summary.readers.corpus import read_ordered_texts
from reorder_summary.training.data import TrainingData
from reorder_summary.training.pairwise.recipes import Text
from reorder_summary.training.run import train_model
from reorder_summary.training.settings import TrainingSettings

TOKEN_BUDGET = 80_000
TRAINING_TEXTS = 500
VALIDATION_TEXTS = 80


def first_texts(path: Path, count: int) -> list[Text]:
    return [[sentence.text for sentence in text] for text in read_ordered_texts(path, count)]


def main(data: Path, out: Path) -> None:
    train = first_texts(data / "multi-news/train.jsonl.gz", TRAINING_TEXTS)
    validation = first_texts(data / "multi-news/val.jsonl.gz", VALIDATION_TEXTS)
    corpus = TrainingData(train, validation, len(train), "train.jsonl.gz", "val.jsonl.gz")
    for recipe in ("single", "touching", "paper"):
        decodings = train_model(
            corpus,
            out / recipe,
            TrainingSettings(recipe=recipe, learning_rate=2e-5, token_budget=TOKEN_BUDGET),
            tau=kendall_tau,
            licence="Non-commercial, as Multi-News is.",
            checkpoint_seconds=60,
            keep_checkpoint=False,
            on_progress=lambda stage, done: None,
        )
        print(recipe, *(found for found in decodings if not found.both_directions), sep="\n  ")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
