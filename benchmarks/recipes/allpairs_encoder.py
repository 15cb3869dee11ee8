"""Recover the shipped allpairs' ALBERT as a Hugging Face folder, for joint to start from.

python -m benchmarks.recipes.allpairs_encoder OUT
"""

from __future__ import annotations

import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from transformers import AlbertModel, AutoConfig, AutoTokenizer

from reorder_summary.registry import MODELS_FOLDER
from reorder_summary.reorder.folder import WEIGHTS_FILE
from reorder_summary.reorder.training.quantise import Floats

BASE = "albert/albert-base-v2"
# The exporter folds this matrix's transpose, and with it its name.
UNNAMED = "encoder.embedding_hidden_mapping_in.weight"


def widen(path: Path) -> dict[str, Floats]:
    """Undo the quantiser's rounding scales, rotation and channel scales."""
    stored = {t.name: numpy_helper.to_array(t) for t in onnx.load(path).graph.initializer}
    weights = dict(stored)
    for name, values in stored.items():
        if name.endswith(".int8"):
            table = name.removesuffix(".int8")
            weights[table] = values * stored[f"{table}.scales"]
        elif "@" in name and values.dtype == np.int8:
            own, group = name.split("@")
            rows = (values * stored[f"{name}.scales"]).T
            if rows.shape[1] > rows.shape[0]:
                rotation = stored["int8.rotation"]
                rows = (rows.reshape(-1, len(rotation)) @ rotation.T).reshape(rows.shape)
            key = own.removesuffix(".T") if own.endswith(".T") else f"encoder.{UNNAMED}"
            weights[key] = rows * stored[f"{group}.shrink"]
    return weights


def main(out: Path) -> None:
    encoder = AlbertModel(AutoConfig.from_pretrained(BASE))
    weights = widen(MODELS_FOLDER / "allpairs" / WEIGHTS_FILE)
    encoder.load_state_dict(
        {name: torch.tensor(weights[f"encoder.{name}"]) for name in encoder.state_dict()}
    )
    encoder.save_pretrained(out)
    AutoTokenizer.from_pretrained(BASE).save_pretrained(out)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
