"""What the trained reorderers share: blindness to the order of their input, unless cautious."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.decoders import Logits, probabilities
from reorder_summary.reorder.task import Confidence, Task, unstated
from reorder_summary.types import Sentence

# The log-odds that the input's order is worth, to a cautious model.
CAUTION = 3.0


class LearnedReorderer(Reorderer):
    ignores_input_order = True
    can_be_cautious = True
    is_thread_safe = True

    def __init__(
        self, name: str, max_sentences: int | None, reload: Callable[[], Reorderer] | None
    ) -> None:
        self.name = name
        self.max_sentences = max_sentences
        self.reload = reload


def with_caution(logits: Logits, task: Task, margin: float = CAUTION) -> Logits:
    if not task.input_ranks:
        return logits
    ranks = np.array(task.input_ranks)
    return np.asarray(logits + margin * np.sign(ranks - ranks[:, None]))


def texts_of(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    return tuple(sentence.text for sentence in sentences)


def confidence_from(logits: Logits | None) -> Confidence:
    if logits is None:
        return unstated
    known = probabilities(logits)
    return lambda first, second: float(known[first, second])
