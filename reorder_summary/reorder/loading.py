"""Turn a model folder into a reorderer."""

from __future__ import annotations

from importlib import import_module

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.spec import ModelSpec
from reorder_summary.runtime.folder import read_config
from reorder_summary.runtime.methods import METHODS
from reorder_summary.runtime.tokens import load_tokenizer


def load_model(spec: ModelSpec) -> Reorderer:
    config = read_config(spec.folder)
    family = import_module(f"reorder_summary.reorder.{METHODS[config.method].family}.loading")
    model: Reorderer = family.load(spec, config, load_tokenizer(spec.folder, config))
    return model
