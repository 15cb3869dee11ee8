"""Export a pointer network as two graphs: one reads a text, and one takes a step."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from reorder_summary.arrays import Floats
from reorder_summary.reorder.pointer import PointerReorderer
from reorder_summary.runtime.methods import DECODER_FILE, WEIGHTS_FILE
from reorder_summary.runtime.tokens import pad
from reorder_summary.training.export.fidelity import ExportReport, write_first_faithful
from reorder_summary.training.export.graphs import halve, to_onnx
from reorder_summary.training.pairwise.recipes import Text
from reorder_summary.training.pointer.model import Encoded, PointerNetwork
from reorder_summary.training.pointer.objective import PointerObjective

CHECKED_TEXTS = 16


class _Encoder(torch.nn.Module):
    def __init__(self, network: PointerNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Encoded:
        sentences = self.network.read_sentences(input_ids, attention_mask)[None]
        encoded, logits = self.network.encode(sentences, attention_mask[None, :, 0] == 1)
        if "future" in logits:
            encoded["precedence"] = logits["future"][0, ..., 0] - logits["future"][0, ..., 1]
        return encoded


class _Decoder(torch.nn.Module):
    def __init__(self, network: PointerNetwork, names: Sequence[str]) -> None:
        super().__init__()
        self.network = network
        self.names = names

    def forward(self, prefixes: Tensor, *encoded: Tensor) -> Tensor:
        return self.network.step(dict(zip(self.names, encoded, strict=True)), prefixes)


def export_pointer(objective: PointerObjective, texts: Sequence[Text], out: Path) -> ExportReport:
    network, tokenizer = objective.model.cpu().eval(), objective.tokenizer
    batch = pad(tokenizer.encode_texts(["a b c d e f g h", "a", "a b", "b", "c"]))
    example = {name: torch.from_numpy(batch[name]) for name in ("input_ids", "attention_mask")}
    encoded = {name: value.detach() for name, value in _Encoder(network)(**example).items()}
    encoder = to_onnx(_Encoder(network), example, list(encoded))

    encoded.pop("precedence", None)
    prefixes = torch.tensor([[5, 5, 0, 1], [5, 5, 1, 2], [5, 5, 3, 0]]).repeat(3, 1)
    axes = {name: range(1, value.dim() - 1) for name, value in encoded.items()}
    decoder = to_onnx(
        _Decoder(network, list(encoded)),
        {"prefixes": prefixes, **encoded},
        ["log_probabilities"],
        {"prefixes": (0, 1), **axes},
    )
    exact = {out / WEIGHTS_FILE: encoder, out / DECODER_FILE: decoder}
    small = {path: halve(graph) for path, graph in exact.items()}
    checked = texts[:CHECKED_TEXTS]
    return write_first_faithful(
        {"16-bit": small, "32-bit": exact},
        np.concatenate([_in_torch(objective, text) for text in checked]),
        lambda: _in_files(PointerReorderer("", out, tokenizer), checked),
    )


@torch.no_grad()
def _in_torch(objective: PointerObjective, text: Text) -> Floats:
    """Each unplaced sentence's log-probability at each step along the true order."""
    steps = objective.read([text]).log_probabilities[0].double().numpy()
    return np.asarray(steps[np.triu_indices(len(text))])


def _in_files(reorderer: PointerReorderer, texts: Sequence[Text]) -> Floats:
    steps = []
    for text in texts:
        encoded = reorderer.encode(text)
        for step in range(len(text)):
            prefix = np.arange(step, dtype=np.int64)[None]
            steps.append(reorderer.next_log_probabilities(encoded, prefix)[0, step:])
    return np.concatenate(steps)
