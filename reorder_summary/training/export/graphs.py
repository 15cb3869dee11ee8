"""Trace a torch module into an ONNX graph, and store a graph's weights in half the space."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

_SMALLEST_HALVED = 1024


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
