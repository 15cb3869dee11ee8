"""What the trained reorderers share: a size limit, and blindness to the order of their input."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np

from reorder_summary.reorder.base import Reorderer, canonical_order, check_size
from reorder_summary.reorder.decoders import Logits
from reorder_summary.text.types import Sentence, as_sentences


class LearnedReorderer(Reorderer):
    max_sentences: int | None

    @abstractmethod
    def _order_texts(self, texts: Sequence[str]) -> list[int]: ...

    @abstractmethod
    def precedence(self, texts: Sequence[str]) -> Logits | None:
        """The antisymmetric matrix of log-odds that the row's text precedes the column's."""

    def preferences(self, sentences: Iterable[object]) -> Logits | None:
        converted = as_sentences(sentences)
        if len(converted) < 2:
            return None
        canonical = self._canonical(converted)
        logits = self.precedence([converted[index].text for index in canonical])
        if logits is None:
            return None
        places = np.argsort(canonical)
        return np.asarray((1 + np.tanh(logits[np.ix_(places, places)] / 2)) / 2)

    def _order(self, sentences: list[Sentence]) -> list[int]:
        canonical = self._canonical(sentences)
        order = self._order_texts([sentences[index].text for index in canonical])
        return [canonical[index] for index in order]

    def _canonical(self, sentences: list[Sentence]) -> list[int]:
        check_size(len(sentences), self.max_sentences, self.name)
        return canonical_order(sentences)
