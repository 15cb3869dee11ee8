"""A pair model on a BERT-like encoder from Hugging Face."""

from __future__ import annotations

import inspect

import torch
import transformers
from tokenizers import Tokenizer

from reorder_summary.errors import InputError
from reorder_summary.reorder.training.pair_model import PairModel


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


def window_of(encoder: transformers.PreTrainedModel) -> int | None:
    positions: int | None = getattr(encoder.config, "max_position_embeddings", None)
    return positions and positions - 2  # RoBERTa-like encoders reserve two


def freeze_lowest(encoder: torch.nn.Module, count: int) -> None:
    """No gradient then flows below them, which saves two thirds of those blocks' cost."""
    lists = (module for module in encoder.modules() if isinstance(module, torch.nn.ModuleList))
    blocks = next(lists, torch.nn.ModuleList())
    if count >= len(blocks):
        raise InputError(f"--freeze must be below the encoder's number of blocks, {len(blocks)}")
    encoder.requires_grad_(False)
    blocks[count:].requires_grad_(True)


def load_encoder(name: str) -> tuple[transformers.PreTrainedModel, Tokenizer]:
    """Load a Hugging Face name or folder."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        if getattr(config, "hidden_act", None) == "gelu_new":
            config.hidden_act = "gelu_pytorch_tanh"  # the same function, in one fused operation
        encoder = transformers.AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name).backend_tokenizer
    except Exception as error:  # the hub, safetensors and tokenizers each raise their own kinds
        cause = str(error).strip().split("\n")[0]
        raise InputError(f"cannot load the encoder {name!r}: {cause}") from None
    if config.is_encoder_decoder:
        raise InputError(f"{name!r} is an encoder-decoder; use a BERT-like encoder")
    return encoder, tokenizer
