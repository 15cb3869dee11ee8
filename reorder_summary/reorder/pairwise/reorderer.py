"""Reorder by scoring sentence pairs (Prabhumoye et al. 2020; Shen and Baldwin 2021)."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from reorder_summary.reorder.base import Pair, Reorderer
from reorder_summary.reorder.decoders import Logits, find_decoder
from reorder_summary.reorder.learned import LearnedReorderer, confidence_from, texts_of
from reorder_summary.reorder.task import Arrangement, Task

PairScorer = Callable[[Sequence[Pair]], Logits]
"""Gives, for each pair, the log-odds that it is in the right order."""


class PairwiseReorderer(LearnedReorderer):
    def __init__(
        self,
        name: str,
        score_pairs: PairScorer,
        *,
        decoder: str,
        both_directions: bool = False,
        max_sentences: int | None = None,
        reload: Callable[[], Reorderer] | None = None,
    ) -> None:
        super().__init__(name, max_sentences, reload)
        self.score_pairs = score_pairs
        self.decoder = decoder
        self.both_directions = both_directions
        self._decode = find_decoder(decoder)

    def precedence(self, texts: Sequence[str]) -> Logits:
        scored = ~np.eye(len(texts), dtype=bool)
        rows, columns = np.nonzero(scored if self.both_directions else np.triu(scored))
        logits = np.zeros(scored.shape)
        logits[rows, columns] = self.score_pairs(
            [(texts[i], texts[j]) for i, j in zip(rows.tolist(), columns.tolist(), strict=True)]
        )
        return (logits - logits.T) / (2 if self.both_directions else 1)

    def arrange(self, task: Task) -> Arrangement:
        logits = self.precedence(texts_of(task.sentences))
        return Arrangement(self._decode(logits), confidence_from(logits))
