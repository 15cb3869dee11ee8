"""Export a trained model to ONNX, and check the files against it."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from reorder_summary.arrays import Floats
from reorder_summary.errors import InputError
from reorder_summary.reorder.pointer import PointerReorderer
from reorder_summary.training.data import TrainingData

logger = logging.getLogger(__name__)

Files = Mapping[Path, onnx.ModelProto]

MINIMUM_CORRELATION = 0.99

_SMALLEST_HALVED = 1024


@dataclass(frozen=True)
class Decoding:
    """One way to turn a model's scores into an order, and its τ on the validation texts."""

    decoder: str
    both_directions: bool
    tau: float
    blend_share: float = 0.0
    of_torch: bool = False
    """Whether `tau` was measured with the torch weights, and not with the exported file."""


@dataclass(frozen=True)
class ExportJob:
    """All that a method needs to write its files and measure them."""

    data: TrainingData
    out: Path
    on_progress: Callable[[float], None]
    pointer: PointerReorderer | None = None


@dataclass(frozen=True)
class ExportReport:
    """The precision that was written, and how closely its logits follow the torch model's."""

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


def to_onnx(
    module: torch.nn.Module,
    example: Mapping[str, torch.Tensor],
    outputs: Sequence[str],
    dynamic_axes: Mapping[str, Sequence[int]] | None = None,
) -> onnx.ModelProto:
    """Unless `dynamic_axes` says otherwise, the first two axes of each input may vary."""
    shapes = torch.export.ShapesCollection()  # type: ignore[no-untyped-call]
    for name, tensor in example.items():
        axes = (0, 1) if dynamic_axes is None else dynamic_axes[name]
        shapes[tensor] = dict.fromkeys(axes, torch.export.Dim.DYNAMIC)
    inputs = tuple(example.values())
    for noisy in ("torch.onnx", "onnxscript", "onnx_ir"):
        logging.getLogger(noisy).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module.eval(),
            inputs,
            input_names=list(example),
            output_names=list(outputs),
            dynamic_shapes=shapes.dynamic_shapes(module, inputs),  # type: ignore[no-untyped-call]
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


def halve(model: onnx.ModelProto) -> onnx.ModelProto:
    """Store the weights in 16 bits. ONNX Runtime widens them once, on load."""
    halved = onnx.ModelProto()
    halved.CopyFrom(model)
    for tensor in halved.graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size >= _SMALLEST_HALVED:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            widen = helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            halved.graph.node.insert(0, widen)
    return halved
