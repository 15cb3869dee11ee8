"""Run a trained pair model on ONNX Runtime."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from reorder_summary.reorder.base import Pair
from reorder_summary.reorder.decoders import Logits
from reorder_summary.runtime.session import Graph
from reorder_summary.runtime.tokens import TextTokenizer, score_in_batches


class OnnxPairScorer:
    def __init__(self, weights: Path, tokenizer: TextTokenizer, device: str = "cpu") -> None:
        self.graph = Graph(weights, device)
        self.tokenizer = tokenizer

    def __call__(self, pairs: Sequence[Pair]) -> Logits:
        encodings = self.tokenizer.encode_pairs(pairs)
        return score_in_batches(encodings, lambda batch: self.graph(batch)["logits"])
