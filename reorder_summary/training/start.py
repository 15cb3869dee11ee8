"""Start a run from a finished model: from its torch weights, or else from its graphs."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import torch

from reorder_summary.errors import InputError
from reorder_summary.runtime.folder import CONFIG_FILE, read_config
from reorder_summary.runtime.methods import METHODS
from reorder_summary.training.checkpoint import CHECKPOINT_FILE, load_checkpoint
from reorder_summary.training.export.read_back import read_back


def start_from(folder: Path, model: torch.nn.Module, method: str) -> dict[str, Any]:
    """Give `model` the weights of a finished run, and return the record of that run."""
    earlier = read_config(folder).method
    if METHODS[earlier].family != METHODS[method].family:
        raise InputError(f"{folder}: {method} cannot start from a model of the kind {earlier}")
    try:
        if (folder / CHECKPOINT_FILE).exists():
            model.load_state_dict(load_checkpoint(folder / CHECKPOINT_FILE)["model"])
        else:
            graphs = METHODS[method].graphs
            # A network with several graphs has one child module for each.
            parts = list(model.children()) if len(graphs) > 1 else [model]
            for part, graph in zip(parts, graphs, strict=True):
                read_back(folder / graph, part)
    except RuntimeError:
        raise InputError(f"{folder}: these weights are for another --encoder") from None
    return _record(folder)


def layers_of(folder: Path) -> int | None:
    """A model that was cut short must be built so again, for its weights to mean the same."""
    read_config(folder)  # for its errors, which name the cause
    layers: int | None = _record(folder)["settings"].get("layers")
    return layers


def _record(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / CONFIG_FILE).read_bytes())["training"])
