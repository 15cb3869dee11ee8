"""Export a trained model to ONNX, and check the files against it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx

from reorder_summary.arrays import Floats
from reorder_summary.errors import InputError

logger = logging.getLogger(__name__)

Files = Mapping[Path, onnx.ModelProto]

MINIMUM_CORRELATION = 0.99


@dataclass(frozen=True)
class ExportReport:
    weights: str
    correlation: float
    logits: int


def write_first_faithful(
    candidates: Mapping[str, Files], expected: Floats, run_files: Callable[[], Floats]
) -> ExportReport:
    """Write each precision in turn, until the files' logits follow the torch model's."""
    if np.ptp(expected) == 0:
        raise InputError("the model gives every pair the same score; train it on more texts")
    for weights, files in candidates.items():
        for path, graph in files.items():
            onnx.save(graph, path)
        correlation = float(np.corrcoef(expected, run_files())[0, 1])
        logger.info("The %s file's logits correlate at %.4f with torch's.", weights, correlation)
        if correlation >= MINIMUM_CORRELATION:
            return ExportReport(weights, correlation, len(expected))
        for path in files:
            path.unlink()
    raise InputError(f"{path}: this encoder does not export to ONNX faithfully; choose another")
