"""Read a module's weights back from its exported graph, so that a model needs no second copy."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from reorder_summary.training.export.quantise import Floats, widen

# The exporter folds a small matrix's transpose into a constant, and its name is lost.
_UNNAMED = "val_"


def read_back(path: Path, module: torch.nn.Module) -> None:
    """Raises RuntimeError if the graph is of another shape. A weight that it never uses is kept."""
    graph = onnx.load(path).graph
    stored = widen({tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer})
    weights = {
        name.removesuffix(".half"): values for name, values in stored.items() if "@" not in name
    }
    factors = (node.input[1].split("@")[0] for node in graph.node if "MatMul" in node.op_type)
    unnamed = [weights[n] for n in dict.fromkeys(factors) if n in weights and _UNNAMED in n]
    found: dict[str, Floats] = {}
    for name, parameter in module.named_parameters():
        if name in weights:
            found[name] = weights[name]
        elif f"{name}.T" in weights:
            found[name] = weights[f"{name}.T"].T
        else:
            # Matrices are used in the order in which their layers are declared.
            fitting = [n for n, matrix in enumerate(unnamed) if matrix.T.shape == parameter.shape]
            if fitting:
                found[name] = unnamed.pop(fitting[0]).T
    named = {name.removesuffix(".T") for name in weights if name.endswith((".weight", ".weight.T"))}
    # A layer that is repeated may have been folded once for each repeat.
    unplaced = [m for m in unnamed if not any(_is_copy(m.T, own) for own in found.values())]
    if unplaced or not found or named - found.keys():
        raise RuntimeError(f"{path} holds weights that the module has no place for")
    tensors = {name: torch.tensor(values.astype(np.float32)) for name, values in found.items()}
    module.load_state_dict(tensors, strict=False)


def _is_copy(first: Floats, second: Floats) -> bool:
    """Apart from rounding."""
    return first.shape == second.shape and bool(np.abs(first - second).max() < np.ptp(first) / 20)
