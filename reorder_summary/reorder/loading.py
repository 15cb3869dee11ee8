"""Turn a model folder into a reorderer."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path

from tokenizers import Tokenizer

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.methods import METHODS, TOKENIZER_FILE
from reorder_summary.reorder.runtime.folder import ModelConfig, read_config
from reorder_summary.reorder.runtime.spec import ModelSpec
from reorder_summary.reorder.runtime.tokens import TextTokenizer


def load_model(spec: ModelSpec) -> Reorderer:
    config = read_config(spec.folder)
    family = import_module(f"reorder_summary.reorder.{METHODS[config.method].family}.loading")
    model: Reorderer = family.load(spec, config, load_tokenizer(spec.folder, config))
    return model


def load_tokenizer(folder: Path, config: ModelConfig) -> TextTokenizer:
    return TextTokenizer(
        Tokenizer.from_file(str(folder / TOKENIZER_FILE)),
        max_tokens=config.max_tokens,
        lowercase=config.lowercase,
    )
