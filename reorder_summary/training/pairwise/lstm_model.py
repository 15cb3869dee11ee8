"""Shen and Baldwin's LSTM pair model: a biLSTM for each segment, and one linear layer."""

from __future__ import annotations

import torch
from torch import Tensor

from reorder_summary.training.lstm import BiLstm
from reorder_summary.training.pairwise.model import PairModel


class LstmPairModel(PairModel):
    def __init__(self, word_table: Tensor, size: int) -> None:
        super().__init__()
        self.embed = torch.nn.Embedding(len(word_table), word_table.shape[1], _weight=word_table)
        self.first = BiLstm(word_table.shape[1], size)
        self.second = BiLstm(word_table.shape[1], size)
        self.head = torch.nn.Linear(2 * size, 1)

    def forward(self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor) -> Tensor:
        second_lengths = token_type_ids.sum(dim=1)
        first_lengths = attention_mask.sum(dim=1) - second_lengths
        steps = torch.arange(input_ids.shape[1], device=input_ids.device)
        second_ids = input_ids.gather(1, (first_lengths[:, None] + steps).clamp(max=steps[-1]))
        segments = [
            self.first(self.embed, input_ids, first_lengths),
            self.second(self.embed, second_ids, second_lengths),
        ]
        logits: Tensor = self.head(torch.cat(segments, dim=1))
        return logits[:, 0]
