"""What the trained reorderers share: a size limit, and blindness to the order of their input."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np

from reorder_summary.reorder.base import Reorderer, canonical_order, check_size
from reorder_summary.reorder.decoders import Logits, probabilities
from reorder_summary.reorder.explanation import Confidence, no_confidence
from reorder_summary.text.types import Sentence, as_sentences


class LearnedReorderer(Reorderer):
    """Subclasses see sentences only in their canonical order."""

    max_sentences: int | None = None

    @abstractmethod
    def _decide(self, sentences: list[Sentence], first: int | None) -> tuple[list[int], Confidence]:
        """`first` is the sentence that will be put first, for a search that can allow for it."""

    @abstractmethod
    def _precedence(self, sentences: list[Sentence]) -> Logits | None:
        """The antisymmetric matrix of log-odds that the row's sentence precedes the column's."""

    def preferences(self, sentences: Iterable[object]) -> Logits | None:
        converted = as_sentences(sentences)
        if len(converted) < 2:
            return None
        canonical = self._canonical(converted)
        logits = self._precedence([converted[index] for index in canonical])
        if logits is None:
            return None
        places = np.argsort(canonical)
        return probabilities(logits[np.ix_(places, places)])

    def _order(self, sentences: list[Sentence]) -> list[int]:
        return self._arrange(sentences, keep_first=False)[0]

    def _arrange(self, sentences: list[Sentence], keep_first: bool) -> tuple[list[int], Confidence]:
        canonical = self._canonical(sentences)
        places = np.argsort(canonical).tolist()
        order, confidence = self._decide(
            [sentences[index] for index in canonical], places[0] if keep_first else None
        )
        return [canonical[index] for index in order], lambda a, b: confidence(places[a], places[b])

    def _canonical(self, sentences: list[Sentence]) -> list[int]:
        check_size(len(sentences), self.max_sentences, self.name)
        return canonical_order(sentences)


def texts_of(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    return tuple(sentence.text for sentence in sentences)


def confidence_from(logits: Logits | None) -> Confidence:
    if logits is None:
        return no_confidence
    known = probabilities(logits)
    return lambda first, second: float(known[first, second])
