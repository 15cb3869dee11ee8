"""Export a trained model to ONNX, and check the file against it."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import torch

from reorder_summary.errors import InputError
from reorder_summary.reorder.base import Pair
from reorder_summary.reorder.onnx_pairs import OnnxPairScorer
from reorder_summary.reorder.pair_tokens import PairTokenizer, pad
from reorder_summary.reorder.training.model import PairModel
from reorder_summary.reorder.training.quantise import quantise

logger = logging.getLogger(__name__)

MINIMUM_CORRELATION = 0.99


@dataclass(frozen=True)
class ExportReport:
    weights: str
    correlation: float
    pairs: int


def export(
    model: PairModel,
    tokenizer: PairTokenizer,
    calibration: Sequence[Pair],
    pairs: Sequence[Pair],
    path: Path,
) -> ExportReport:
    """Write 8-bit weights if their logits on `pairs` follow the model's, and 32-bit ones if not."""
    model.cpu()
    expected = model.score(tokenizer.encode(pairs))
    if np.ptp(expected) == 0:
        raise InputError("the model gives every pair the same score; train it on more texts")
    exact = _to_onnx(model, tokenizer)
    small = quantise(exact, (pad([encoding]) for encoding in tokenizer.encode(calibration)))
    for weights, candidate in (("8-bit", small), ("32-bit", exact)):
        onnx.save(candidate, path)
        correlation = float(np.corrcoef(expected, OnnxPairScorer(path, tokenizer)(pairs))[0, 1])
        logger.info("The %s file's logits correlate at %.4f with torch's.", weights, correlation)
        if correlation >= MINIMUM_CORRELATION:
            return ExportReport(weights, correlation, len(pairs))
    path.unlink()
    raise InputError(f"{path}: this encoder does not export to ONNX faithfully; choose another")


def _to_onnx(model: PairModel, tokenizer: PairTokenizer) -> onnx.ModelProto:
    # Unequal lengths, so that the trace keeps the padding mask.
    example = pad(tokenizer.encode([("a b c", "d e"), ("a", "b"), ("a b", "c")]))
    axes = {0: torch.export.Dim.DYNAMIC, 1: torch.export.Dim.DYNAMIC}
    model.encoder.set_attn_implementation("eager")
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            model.eval(),
            tuple(torch.from_numpy(array) for array in example.values()),
            input_names=list(example),
            output_names=["logits"],
            dynamic_shapes=[axes] * len(example),
            opset_version=20,
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    exported: onnx.ModelProto = program.model_proto
    # The exporter's notes hold stack traces, with the paths of the machine that trained the model.
    graph = exported.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    exported.ir_version = 10  # the oldest supported ONNX Runtime reads nothing newer
    return exported
