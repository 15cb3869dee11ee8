"""Reorder by scoring sentence pairs (Prabhumoye et al. 2020; Shen and Baldwin 2021)."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from reorder_summary.errors import InputError
from reorder_summary.reorder.base import Pair, Reorderer, canonical_order
from reorder_summary.reorder.decoders import Logits, find_decoder
from reorder_summary.text.types import Sentence

PairScorer = Callable[[Sequence[Pair]], Logits]
"""Gives, for each pair, the log-odds that it is in the right order."""


class PairwiseReorderer(Reorderer):
    def __init__(
        self,
        name: str,
        score_pairs: PairScorer,
        *,
        decoder: str,
        both_directions: bool = False,
        max_sentences: int | None = None,
    ) -> None:
        self.name = name
        self.score_pairs = score_pairs
        self.decoder = decoder
        self.both_directions = both_directions
        self.max_sentences = max_sentences
        self._decode = find_decoder(decoder)

    def precedence(self, texts: Sequence[str]) -> Logits:
        """The antisymmetric matrix of log-odds that the row's text precedes the column's."""
        scored = ~np.eye(len(texts), dtype=bool)
        rows, columns = np.nonzero(scored if self.both_directions else np.triu(scored))
        logits = np.zeros(scored.shape)
        logits[rows, columns] = self.score_pairs(
            [(texts[i], texts[j]) for i, j in zip(rows.tolist(), columns.tolist(), strict=True)]
        )
        return (logits - logits.T) / (2 if self.both_directions else 1)

    def _order(self, sentences: list[Sentence]) -> list[int]:
        if self.max_sentences is not None and len(sentences) > self.max_sentences:
            raise InputError(
                f"{len(sentences)} sentences are more than the {self.max_sentences} that "
                f"{self.name!r} takes, because it scores every pair; raise --max-sentences "
                "(max_sentences in the library) if you can wait"
            )
        canonical = canonical_order(sentences)
        logits = self.precedence([sentences[index].text for index in canonical])
        return [canonical[index] for index in self._decode(logits)]
