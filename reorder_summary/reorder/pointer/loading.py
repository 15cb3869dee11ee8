"""Open a pointer network's folder."""

from __future__ import annotations

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.pointer.reorderer import PointerReorderer
from reorder_summary.reorder.spec import ModelSpec
from reorder_summary.runtime.folder import ModelConfig
from reorder_summary.runtime.tokens import TextTokenizer


def load(spec: ModelSpec, config: ModelConfig, tokenizer: TextTokenizer) -> Reorderer:
    return PointerReorderer(
        spec.name, spec.folder, tokenizer, spec.max_sentences, spec.device, reload=spec.reload
    )
