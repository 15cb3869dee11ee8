"""Read a corpus and divide it into training and validation texts."""

from __future__ import annotations

import hashlib
import logging
import random
from dataclasses import dataclass
from pathlib import Path

from reorder_summary.errors import InputError
from reorder_summary.readers.files import PathName, display_name
from reorder_summary.readers.rows import read_ordered_texts
from reorder_summary.training.pairwise.recipes import Text
from reorder_summary.training.settings import TrainingSettings

logger = logging.getLogger(__name__)

# Validation scores every pair of a text, so a very long one would outlast the training.
LONGEST_VALIDATION_TEXT = 32


@dataclass(frozen=True)
class TrainingData:
    train: list[Text]
    validation: list[Text]
    available: int
    name: str
    validation_name: str

    @property
    def is_lowercase(self) -> bool:
        return all(sentence == sentence.lower() for text in self.train for sentence in text)

    def describe(self) -> dict[str, str | int]:
        return {
            "name": self.name,
            "texts": len(self.train),
            "available": self.available,
            "validation_name": self.validation_name,
            "validation_texts": len(self.validation),
        }

    def fingerprint(self) -> str:
        return hashlib.sha256(ascii(self.train).encode()).hexdigest()[:12]


def load_training_data(
    path: PathName,
    validation_path: PathName | None,
    validation_texts: int,
    settings: TrainingSettings,
) -> TrainingData:
    texts = _read(path)
    available = len(texts)
    random.Random(settings.seed).shuffle(texts)
    if validation_path is None:
        held_out = min(validation_texts, max(available // 10, 1))
        validation, texts = texts[:held_out], texts[held_out:]
    else:
        validation = _read(validation_path)[:validation_texts]
        seen = set(validation)
        texts = [text for text in texts if text not in seen]
    if not texts:
        raise InputError(
            f"{display_name(path)}: no text is left to train on once those for validation are out"
        )
    train = texts[: settings.texts or None]
    logger.info(
        "Training on %d of %d texts, and validating on %d.", len(train), available, len(validation)
    )
    return TrainingData(
        list(train),
        [text[:LONGEST_VALIDATION_TEXT] for text in validation],
        available,
        Path(display_name(path)).name,
        Path(display_name(validation_path or path)).name,
    )


def _read(path: PathName) -> list[tuple[str, ...]]:
    texts = [tuple(sentence.text for sentence in text) for text in read_ordered_texts(path)]
    usable = list(dict.fromkeys(text for text in texts if len(text) > 1))
    if left_out := len(texts) - len(usable):
        logger.warning(
            "%s: left out %d texts that are repeats or have fewer than two sentences.",
            display_name(path),
            left_out,
        )
    return usable
