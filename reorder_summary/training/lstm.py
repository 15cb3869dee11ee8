"""LSTMs whose results do not depend on padding, and which export as ONNX's own LSTM."""

from __future__ import annotations

import torch
from torch import Tensor

_SENTENCES_AT_ONCE = 128


class Lstm(torch.nn.Module):
    """One layer, one direction: (batch, time, inputs) to (batch, time, size)."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.cell = torch.nn.LSTM(inputs, size, batch_first=True)

    def forward(self, inputs: Tensor, start: Tensor | None = None) -> Tensor:
        zeros = inputs.new_zeros(1, inputs.shape[0], self.cell.hidden_size)
        hidden = zeros if start is None else start[None].to(inputs.dtype)
        if torch.onnx.is_in_onnx_export():
            return self._onnx_operator(inputs, hidden)
        states: Tensor = self.cell(inputs, (hidden, zeros))[0]
        return states

    def _onnx_operator(self, inputs: Tensor, hidden: Tensor) -> Tensor:
        """Left alone, the exporter unrolls the loop, which fixes the length of the input."""

        def gates(name: str) -> Tensor:
            entry, forget, cell, out = getattr(self.cell, f"{name}_l0").chunk(4)
            return torch.cat([entry, out, forget, cell])[None]

        size = self.cell.hidden_size
        bias = torch.cat([gates("bias_ih"), gates("bias_hh")], dim=1)
        states = torch.onnx.ops.symbolic(
            "::LSTM",
            (inputs.transpose(0, 1), gates("weight_ih"), gates("weight_hh"), bias, None, hidden),
            {"hidden_size": size},
            dtype=inputs.dtype,
            shape=(inputs.shape[1], 1, inputs.shape[0], size),
        )
        return states[:, 0].transpose(0, 1)


class BiLstm(torch.nn.Module):
    """A sentence's vector: the last states of both directions (Yin et al., equations 2 and 3)."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.forwards = Lstm(inputs, size // 2)
        self.backwards = Lstm(inputs, size // 2)

    def forward(self, embed: torch.nn.Module, ids: Tensor, lengths: Tensor) -> Tensor:
        """`ids` is padded on the right."""
        if torch.onnx.is_in_onnx_export():
            return self._read(embed(ids), lengths)
        # Groups of like length are several times faster on a CPU than a packed sequence.
        by_length = lengths.argsort(stable=True)
        vectors = [
            self._read(embed(ids[group, : int(lengths[group].max())]), lengths[group])
            for group in by_length.split(_SENTENCES_AT_ONCE)  # type: ignore[no-untyped-call]
        ]
        return torch.cat(vectors)[by_length.argsort()]

    def _read(self, words: Tensor, lengths: Tensor) -> Tensor:
        rows = torch.arange(words.shape[0], device=words.device)
        steps = torch.arange(words.shape[1], device=words.device)
        # Each sentence is reversed within its own length, so that padding always comes last.
        reverse = (lengths[:, None] - 1 - steps).clamp(min=0)
        reversed_words = words.gather(1, reverse[..., None].expand_as(words))
        states = (self.forwards(words), self.backwards(reversed_words))
        return torch.cat([direction[rows, lengths - 1] for direction in states], dim=1)
