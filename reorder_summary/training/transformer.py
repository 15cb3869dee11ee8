"""Load a BERT-like encoder from Hugging Face, and make it ready for training."""

from __future__ import annotations

import torch
import transformers
from tokenizers import Tokenizer

from reorder_summary.errors import InputError

# Some encoders pad their table of embeddings to a round size.
_MOST_UNUSED_ROWS = 1024


def window_of(encoder: transformers.PreTrainedModel) -> int | None:
    """The most tokens that it can read at once, if it says."""
    positions: int | None = getattr(encoder.config, "max_position_embeddings", None)
    return positions and positions - 2  # RoBERTa-like encoders reserve two


def _freeze_lowest(encoder: torch.nn.Module, count: int) -> None:
    """No gradient then flows below them, which saves two thirds of those blocks' cost."""
    lists = (module for module in encoder.modules() if isinstance(module, torch.nn.ModuleList))
    blocks = next(lists, torch.nn.ModuleList())
    if count >= len(blocks):
        raise InputError(f"--freeze must be below the encoder's number of blocks, {len(blocks)}")
    encoder.requires_grad_(False)
    blocks[count:].requires_grad_(True)


def load_encoder(
    name: str, layers: int | None = None, freeze: int | None = None
) -> tuple[transformers.PreTrainedModel, Tokenizer]:
    """Load a Hugging Face name or folder, cut to `layers`, with `freeze` lowest blocks fixed."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        if getattr(config, "hidden_act", None) == "gelu_new":
            config.hidden_act = "gelu_pytorch_tanh"  # the same function, in one fused operation
        config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
        encoder = transformers.AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name).backend_tokenizer
    except Exception as error:  # the hub, safetensors and tokenizers each raise their own kinds
        cause = str(error).strip().split("\n")[0]
        raise InputError(f"cannot load the encoder {name!r}: {cause}") from None
    if config.is_encoder_decoder:
        raise InputError(f"{name!r} is an encoder-decoder; use a BERT-like encoder")
    _check_fit(name, tokenizer, encoder.get_input_embeddings().num_embeddings)
    if freeze:
        _freeze_lowest(encoder, freeze)
    return encoder, tokenizer


def _check_fit(name: str, tokenizer: Tokenizer, rows: object) -> None:
    """For a folder with no tokenizer files, transformers makes up one of special tokens alone."""
    vocabulary = tokenizer.get_vocab()
    special = {n for n, token in tokenizer.get_added_tokens_decoder().items() if token.special}
    needed = max(vocabulary.values(), default=-1) + 1
    assert isinstance(rows, int)
    if set(vocabulary.values()) <= special or not 0 <= rows - needed <= _MOST_UNUSED_ROWS:
        raise InputError(
            f"{name!r}: its tokenizer has {len(vocabulary):,} tokens, which do not fit the "
            f"{rows:,} that the encoder knows; are the tokenizer's files missing, or another "
            "model's? Save the right ones there with tokenizer.save_pretrained()"
        )
