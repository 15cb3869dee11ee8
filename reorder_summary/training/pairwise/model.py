"""A network with one output: the log-odds that a pair is in order."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from tokenizers import Encoding

from reorder_summary.arrays import Floats
from reorder_summary.runtime.tokens import CPU_BATCH_PAIRS, Batch, score_in_batches

_GPU_BATCH_PAIRS = 256


class PairModel(torch.nn.Module):
    """Subclasses take `input_ids`, `attention_mask` and `token_type_ids`."""

    head: torch.nn.Linear

    @property
    def is_on_gpu(self) -> bool:
        return self.head.weight.is_cuda

    def prepare_for_export(self) -> None:
        """Swap any part that does not export for one that does."""

    def run(self, batch: Batch) -> torch.Tensor:
        device = self.head.weight.device
        logits: torch.Tensor = self(**{k: torch.from_numpy(v).to(device) for k, v in batch.items()})
        return logits.float()

    @torch.no_grad()
    def score(self, encodings: Sequence[Encoding]) -> Floats:
        self.eval()
        size = _GPU_BATCH_PAIRS if self.is_on_gpu else CPU_BATCH_PAIRS
        return score_in_batches(encodings, lambda batch: self.run(batch).cpu().numpy(), size)
