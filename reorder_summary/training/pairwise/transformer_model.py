"""A pair model on a BERT-like encoder from Hugging Face."""

from __future__ import annotations

import inspect

import torch
import transformers

from reorder_summary.training.pairwise.model import PairModel


class TransformerPairModel(PairModel):
    def __init__(self, encoder: transformers.PreTrainedModel) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = torch.nn.Linear(encoder.config.hidden_size, 1)
        # From zero, the head finds what the encoder knows of order without first disturbing it.
        torch.nn.init.zeros_(self.head.weight)
        torch.nn.init.zeros_(self.head.bias)
        self.reads_segments = (
            "token_type_ids" in inspect.signature(encoder.forward).parameters
            and getattr(encoder.config, "type_vocab_size", 0) > 1
        )

    def forward(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, token_type_ids: torch.Tensor
    ) -> torch.Tensor:
        segments = {"token_type_ids": token_type_ids} if self.reads_segments else {}
        output = self.encoder(input_ids=input_ids, attention_mask=attention_mask, **segments)
        if self.encoder.config.model_type == "albert":
            features = output.pooler_output  # pretrained to tell the order of two segments
        else:
            # Others, and sentence embedders above all, can take thousands of steps to learn order
            # from [CLS] alone. The difference of the segments' means shows it from the start.
            states = output.last_hidden_state
            first, second = attention_mask - token_type_ids, token_type_ids
            features = states[:, 0] + _mean(states, first) - _mean(states, second)
        logits: torch.Tensor = self.head(features)
        return logits[:, 0]

    def prepare_for_export(self) -> None:
        self.encoder.set_attn_implementation("eager")


def _mean(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True).clamp(min=1)
