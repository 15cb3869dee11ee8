"""What the trained reorderers share: blindness to the order of their input."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from reorder_summary.arrays import probabilities
from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.decoders import Logits
from reorder_summary.reorder.task import Confidence, unstated
from reorder_summary.types import Sentence


class LearnedReorderer(Reorderer):
    ignores_input_order = True
    is_thread_safe = True

    def __init__(
        self, name: str, max_sentences: int | None, reload: Callable[[], Reorderer] | None
    ) -> None:
        self.name = name
        self.max_sentences = max_sentences
        self.reload = reload


def texts_of(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    return tuple(sentence.text for sentence in sentences)


def confidence_from(logits: Logits | None) -> Confidence:
    if logits is None:
        return unstated
    known = probabilities(logits)
    return lambda first, second: float(known[first, second])
