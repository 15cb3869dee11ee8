"""Open a pair model's folder."""

from __future__ import annotations

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.pairwise.network import OnnxPairScorer
from reorder_summary.reorder.pairwise.reorderer import PairwiseReorderer
from reorder_summary.reorder.spec import ModelSpec
from reorder_summary.runtime.folder import ModelConfig
from reorder_summary.runtime.methods import WEIGHTS_FILE
from reorder_summary.runtime.tokens import TextTokenizer


def load(spec: ModelSpec, config: ModelConfig, tokenizer: TextTokenizer) -> Reorderer:
    return PairwiseReorderer(
        spec.name,
        OnnxPairScorer(spec.folder / WEIGHTS_FILE, tokenizer, spec.device),
        decoder=spec.decoder or config.decoder,
        both_directions=config.both_directions,
        max_sentences=spec.max_sentences,
        reload=spec.reload,
    )
