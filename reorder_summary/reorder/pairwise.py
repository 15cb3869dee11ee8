"""adjonly and allpairs, which score pairs (Prabhumoye et al. 2020; Shen and Baldwin 2021)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.options import Options
from reorder_summary.reorder.base import LearnedReorderer, Pair
from reorder_summary.reorder.decoders import confidence_from, find_decoder
from reorder_summary.reorder.task import Arrangement, Task
from reorder_summary.runtime.folder import WEIGHTS_FILE, ModelConfig
from reorder_summary.runtime.session import Graph
from reorder_summary.runtime.tokens import TextTokenizer, load_tokenizer, score_in_batches

PairScorer = Callable[[Sequence[Pair]], Floats]
"""Gives, for each pair, the log-odds that it is in the right order."""


class OnnxPairScorer:
    """Runs a trained pair model on ONNX Runtime."""

    def __init__(self, weights: Path, tokenizer: TextTokenizer, device: str = "cpu") -> None:
        self.graph = Graph(weights, device)
        self.tokenizer = tokenizer

    def __call__(self, pairs: Sequence[Pair]) -> Floats:
        encodings = self.tokenizer.encode_pairs(pairs)
        return score_in_batches(encodings, lambda batch: self.graph(batch)["logits"])


class PairwiseReorderer(LearnedReorderer):
    def __init__(
        self,
        name: str,
        score_pairs: PairScorer,
        *,
        decoder: str,
        both_directions: bool = False,
        max_sentences: int | None = None,
    ) -> None:
        super().__init__(name, max_sentences)
        self.score_pairs = score_pairs
        self.decoder = decoder
        self.both_directions = both_directions
        self._decode = find_decoder(decoder)

    def precedence(self, texts: Sequence[str]) -> Floats:
        scored = ~np.eye(len(texts), dtype=bool)
        rows, columns = np.nonzero(scored if self.both_directions else np.triu(scored))
        logits = np.zeros(scored.shape)
        logits[rows, columns] = self.score_pairs(
            [(texts[i], texts[j]) for i, j in zip(rows.tolist(), columns.tolist(), strict=True)]
        )
        return (logits - logits.T) / (2 if self.both_directions else 1)

    def arrange(self, task: Task) -> Arrangement:
        logits = self.precedence(task.texts)
        return Arrangement(self._decode(logits), confidence_from(logits))


def load(name: str, folder: Path, config: ModelConfig, options: Options) -> PairwiseReorderer:
    """Open a pair model's folder."""
    return PairwiseReorderer(
        name,
        OnnxPairScorer(folder / WEIGHTS_FILE, load_tokenizer(folder, config), options.device),
        decoder=options.decoder or config.decoder,
        both_directions=config.both_directions,
        max_sentences=options.max_sentences,
    )
