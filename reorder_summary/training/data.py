"""Read a corpus, hold out texts for validation, and cut texts into pairs by a recipe."""

from __future__ import annotations

import hashlib
import logging
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from pathlib import Path

from reorder_summary.errors import InputError
from reorder_summary.readers.files import PathName, display_name
from reorder_summary.readers.rows import read_ordered_texts
from reorder_summary.reorder.base import Pair
from reorder_summary.training.settings import TrainingSettings

logger = logging.getLogger(__name__)

# Validation scores every pair of a text, so a very long one would outlast the training.
LONGEST_VALIDATION_TEXT = 32

Text = Sequence[str]
LabelledPair = tuple[Pair, bool]
"""Two segments, and whether they stand in their author's order."""
Recipe = Callable[[Sequence[Text], random.Random], Iterator[LabelledPair]]

SEGMENT_LENGTHS = (1, 2, 3)


@dataclass(frozen=True)
class TrainingData:
    """The texts of a run, each a sequence of sentences in their right order."""

    train: list[Text]
    validation: list[Text]
    available: int
    name: str
    validation_name: str

    @property
    def is_lowercase(self) -> bool:
        return all(sentence == sentence.lower() for text in self.train for sentence in text)

    def describe(self) -> dict[str, str | int]:
        """For the model's record."""
        return {
            "name": self.name,
            "texts": len(self.train),
            "available": self.available,
            "validation_name": self.validation_name,
            "validation_texts": len(self.validation),
        }

    def fingerprint(self) -> str:
        """Tells whether a resumed run has the same texts."""
        return hashlib.sha256(ascii(self.train).encode()).hexdigest()[:12]


def load_training_data(
    path: PathName,
    validation_path: PathName | None,
    validation_texts: int,
    settings: TrainingSettings,
) -> TrainingData:
    """With no file of validation texts, up to a tenth of the corpus is held out."""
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


def paper(texts: Sequence[Text], rng: random.Random) -> Iterator[LabelledPair]:
    """Shen and Baldwin's pairs: each segment and the same one a sentence later, both ways round."""
    for text, length in product(texts, SEGMENT_LENGTHS):
        for start in range(len(text) - length):
            first = " ".join(text[start : start + length])
            second = " ".join(text[start + 1 : start + 1 + length])
            yield (first, second), True
            yield (second, first), False


def single(texts: Sequence[Text], rng: random.Random) -> Iterator[LabelledPair]:
    """Neighbouring sentences, one way round."""
    for text in texts:
        for first, second in pairwise(text):
            yield _either_way(first, second, rng)


def touching(texts: Sequence[Text], rng: random.Random) -> Iterator[LabelledPair]:
    """Segments that meet without sharing a sentence, which would give the answer away."""
    for text in texts:
        for boundary in range(1, len(text)):
            # Short segments are cheaper, and nearer to the single sentences met at run time.
            before, after = rng.choices(SEGMENT_LENGTHS, weights=(3, 2, 1), k=2)
            first = " ".join(text[max(boundary - before, 0) : boundary])
            yield _either_way(first, " ".join(text[boundary : boundary + after]), rng)


def swapped(texts: Sequence[Text], rng: random.Random) -> Iterator[LabelledPair]:
    """Neighbouring sentences; the opening and closing pairs get a partner from another text."""
    # True neighbours can be ordered by the links between them, so they never teach what an opening
    # or an ending looks like. Distant sentences, which lack such links, need just that.
    for index, text in enumerate(texts):
        for first, second in rng.sample(list(pairwise(text)), min(2, len(text) - 1)):
            yield _either_way(first, second, rng)
        other = texts[index - 1]
        yield _either_way(text[0], rng.choice(other[1:]), rng)
        yield _either_way(rng.choice(other[:-1]), text[-1], rng)


def every_pair(texts: Sequence[Text], rng: random.Random) -> Iterator[LabelledPair]:
    """Every two sentences of a text, one way round."""
    for text in texts:
        for first, second in combinations(text, 2):
            yield _either_way(first, second, rng)


def near(texts: Sequence[Text], rng: random.Random) -> Iterator[LabelledPair]:
    """Two draws from all of a text's pairs, each in inverse proportion to its distance."""
    # Two sentences from the middle of a long text are most of its pairs, and mostly guesswork.
    for text in texts:
        pairs = list(combinations(range(len(text)), 2))
        for first, second in rng.choices(pairs, [1 / (b - a) for a, b in pairs], k=2):
            yield _either_way(text[first], text[second], rng)


def _either_way(first: str, second: str, rng: random.Random) -> LabelledPair:
    return ((first, second), True) if rng.random() < 0.5 else ((second, first), False)


RECIPES: dict[str, Recipe] = {
    "single": single,
    "swapped": swapped,
    "touching": touching,
    "paper": paper,
    "all": every_pair,
    "near": near,
}


def make_examples(texts: Sequence[Text], recipe: str, rng: random.Random) -> list[LabelledPair]:
    """One epoch's pairs, by the recipe of this name."""
    return list(RECIPES[recipe](texts, rng))
