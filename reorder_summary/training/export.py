"""Export a trained model to ONNX, shrink its weights, and check the files against it."""

from __future__ import annotations

import logging
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from scipy.linalg import hadamard

from reorder_summary.arrays import Floats
from reorder_summary.errors import InputError
from reorder_summary.reorder.pointer import PointerReorderer
from reorder_summary.runtime.session import Batch, import_runtime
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


Weights = NDArray[np.float32]
Group = tuple[str, ...]
"""The weights that multiply one activation. ALBERT's twelve layers share each group."""

# Seven bits. Processors without VNNI add two products in 16 bits, which eight would overflow.
_ACTIVATION_STEPS = 64
_ROTATED_BLOCK = 32
_SMALLEST_WORD_TABLE = 1024
_RUNTIME_DOMAIN = "com.microsoft"

# The exporter folds a small matrix's transpose into a constant, and its name is lost.
_UNNAMED = "val_"


def quantise(model: onnx.ModelProto, calibration: Iterable[Batch]) -> onnx.ModelProto:
    """The same graph in 8 bits. `calibration` is a few typical inputs.

    ONNX Runtime's own quantisers do not fit ALBERT, a few of whose activations are a hundred times
    the rest: the dynamic one ruins its logits, and the block one is no faster than 32-bit
    arithmetic on some processors. Three steps tame the outliers here:

    - channels are rescaled so that activations and weights share the range (Xiao et al. 2023);
    - the feed-forward output is rotated by a Hadamard matrix, which spreads its spikes;
    - each token gets its own scale, so it does not matter what else is in the batch.
    """
    matrices, matrix_behind = _constant_matrices(model.graph)
    groups: defaultdict[str, Group] = defaultdict(tuple)
    for node in model.graph.node:
        if node.op_type == "MatMul" and node.input[1] in matrix_behind:
            groups[node.input[0]] += (matrix_behind[node.input[1]],)
    builder = _Builder(matrices, _activation_sizes(model, groups, calibration))
    for node in model.graph.node:
        if node.op_type == "MatMul" and node.input[1] in matrix_behind:
            builder.product(node, matrix_behind[node.input[1]], groups[node.input[0]])
        elif _is_word_lookup(node, matrices):
            builder.lookup(node)
        else:
            builder.nodes.append(node)
    return builder.replace_graph(model)


def _widen(stored: dict[str, NDArray[Any]]) -> dict[str, Weights]:
    """A graph's constants, with each 8-bit matrix also under the name and shape that it had."""
    weights = dict(stored)
    for name, values in stored.items():
        if name.endswith(".int8"):
            table = name.removesuffix(".int8")
            weights[table] = values * stored[f"{table}.scales"]
        elif "@" in name and values.dtype == np.int8:
            own, group = name.split("@")
            rows = (values * stored[f"{name}.scales"]).T
            if _is_rotated(stored[f"{group}@{group}"].shape):
                rotation = stored["int8.rotation"]
                rows = (rows.reshape(-1, len(rotation)) @ rotation.T).reshape(rows.shape)
            weights[own] = (rows * stored[f"{group}.shrink"]).T
    return weights


def _is_rotated(shape: tuple[int, ...]) -> bool:
    inputs, outputs = shape
    return inputs > outputs and inputs % _ROTATED_BLOCK == 0


def _constant_matrices(graph: onnx.GraphProto) -> tuple[dict[str, Weights], dict[str, str]]:
    """The matrices, and which one each tensor name stands for once its Transpose is folded."""
    matrices = {
        tensor.name: numpy_helper.to_array(tensor)
        for tensor in graph.initializer
        if len(tensor.dims) == 2 and tensor.data_type == onnx.TensorProto.FLOAT
    }
    matrix_behind = {name: name for name in matrices}
    for node in graph.node:
        if node.op_type == "Transpose" and node.input[0] in matrices:
            matrix_behind[node.output[0]] = f"{node.input[0]}.T"
            matrices[f"{node.input[0]}.T"] = matrices[node.input[0]].T
    return matrices, matrix_behind


def _activation_sizes(
    model: onnx.ModelProto, groups: dict[str, Group], calibration: Iterable[Batch]
) -> dict[Group, Weights]:
    """The root mean square of each channel that enters each group."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(helper.make_empty_tensor_value_info(name) for name in groups)
    session = import_runtime().InferenceSession(
        probe.SerializeToString(), providers=["CPUExecutionProvider"]
    )
    squares: defaultdict[Group, list[Weights]] = defaultdict(list)
    for batch in calibration:
        inputs = {needed.name: batch[needed.name] for needed in session.get_inputs()}
        for group, values in zip(groups.values(), session.run(list(groups), inputs), strict=True):
            squares[group].append(np.square(values.reshape(-1, values.shape[-1])).mean(axis=0))
    return {group: np.sqrt(np.mean(seen, axis=0)) for group, seen in squares.items()}


def _is_word_lookup(node: onnx.NodeProto, matrices: dict[str, Weights]) -> bool:
    return (
        node.op_type == "Gather"
        and all(attribute.i == 0 for attribute in node.attribute)
        and len(matrices.get(node.input[0], ())) >= _SMALLEST_WORD_TABLE
    )


def _round_rows(matrix: Weights) -> tuple[NDArray[np.int8], Weights]:
    scales = (np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12) / 127).astype(np.float32)
    return np.rint(matrix / scales).astype(np.int8), scales


class _Builder:
    def __init__(
        self, matrices: dict[str, Weights], activation_sizes: dict[Group, Weights]
    ) -> None:
        self.matrices = matrices
        self.activation_sizes = activation_sizes
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[str, NDArray[Any]] = {}
        self.rounded: dict[str, tuple[str, str]] = {}
        self.rotation = (hadamard(_ROTATED_BLOCK) / np.sqrt(_ROTATED_BLOCK)).astype(np.float32)
        self.step = self._constant("int8.step", np.array(1 / _ACTIVATION_STEPS, np.float32))
        self.zero = self._constant("int8.zero", np.array(_ACTIVATION_STEPS, np.uint8))
        self.signed_zero = self._constant("int8.signed_zero", np.array(0, np.int8))

    def product(self, node: onnx.NodeProto, name: str, group: Group) -> None:
        activation = node.input[0]
        if activation not in self.rounded:
            self.rounded[activation] = self._round_activation(activation, group)
        integers, token_scales = self.rounded[activation]
        stored = f"{name}@{group[0]}"
        if stored not in self.constants:
            rows = self.matrices[name].T * self._channel_scales(group)
            if _is_rotated(self.matrices[group[0]].shape):
                rows = (rows.reshape(-1, _ROTATED_BLOCK) @ self.rotation).reshape(rows.shape)
            signed, scales = _round_rows(rows)
            self._constant(stored, signed.T)
            self._constant(f"{stored}.scales", scales[:, 0])
        inputs = [integers, stored, self.step, f"{stored}.scales", self.zero, self.signed_zero]
        unscaled = self._node("MatMulIntegerToFloat", *inputs, domain=_RUNTIME_DOMAIN)
        self.nodes.append(helper.make_node("Mul", [unscaled, token_scales], node.output))

    def lookup(self, node: onnx.NodeProto) -> None:
        name, ids = node.input
        signed, scales = _round_rows(self.matrices[name])
        rows = self._node("Gather", self._constant(f"{name}.int8", signed), ids)
        rows = self._node("Cast", rows, to=onnx.TensorProto.FLOAT)
        row_scales = self._node("Gather", self._constant(f"{name}.scales", scales), ids)
        self.nodes.append(helper.make_node("Mul", [rows, row_scales], node.output))

    def replace_graph(self, model: onnx.ModelProto) -> onnx.ModelProto:
        graph = model.graph
        used = {output.name for output in graph.output}
        live: list[onnx.NodeProto] = []
        for node in reversed(self.nodes):
            if used.intersection(node.output):
                used.update(node.input)
                live.insert(0, node)
        added = [numpy_helper.from_array(array, name) for name, array in self.constants.items()]
        tensors = [tensor for tensor in (*graph.initializer, *added) if tensor.name in used]
        return helper.make_model(
            helper.make_graph(live, graph.name, graph.input, graph.output, tensors),
            opset_imports=[*model.opset_import, helper.make_opsetid(_RUNTIME_DOMAIN, 1)],
            ir_version=model.ir_version,
        )

    def _round_activation(self, activation: str, group: Group) -> tuple[str, str]:
        shrink = self._constant(f"{group[0]}.shrink", 1 / self._channel_scales(group))
        values = self._node("Mul", activation, shrink)
        if _is_rotated(self.matrices[group[0]].shape):
            block_shape = self._constant("int8.block_shape", np.array([-1, _ROTATED_BLOCK]))
            blocks = self._node("Reshape", values, block_shape)
            rotated = self._node("MatMul", blocks, self._constant("int8.rotation", self.rotation))
            values = self._node("Reshape", rotated, self._node("Shape", values))
        last_axis = self._constant("int8.last_axis", np.array([-1]))
        token_scales = self._node("ReduceMax", self._node("Abs", values), last_axis)
        unit = self._node("Div", values, token_scales)
        return self._node("QuantizeLinear", unit, self.step, self.zero), token_scales

    def _channel_scales(self, group: Group) -> Weights:
        weights = np.hstack([self.matrices[name] for name in group])
        weight_sizes = np.sqrt(np.square(weights).mean(axis=1))
        ratio = (self.activation_sizes[group] + 1e-6) / (weight_sizes + 1e-6)
        return np.asarray(np.sqrt(ratio), np.float32)

    def _constant(self, name: str, array: NDArray[Any]) -> str:
        self.constants[name] = array
        return name

    def _node(self, operation: str, *inputs: str, **attributes: Any) -> str:
        output = f"int8.{len(self.nodes)}"
        self.nodes.append(helper.make_node(operation, inputs, [output], **attributes))
        return output


def read_back(path: Path, module: torch.nn.Module) -> None:
    """Give a module the weights of its exported graph, so that a model needs no second copy.

    Raises RuntimeError if the graph is of another shape. A weight that it never uses is kept.
    """
    graph = onnx.load(path).graph
    stored = _widen({tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer})
    weights = {
        name.removesuffix(".half"): values for name, values in stored.items() if "@" not in name
    }
    factors = (node.input[1].split("@")[0] for node in graph.node if "MatMul" in node.op_type)
    unnamed = [weights[n] for n in dict.fromkeys(factors) if n in weights and _UNNAMED in n]
    found: dict[str, Weights] = {}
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


def _is_copy(first: Weights, second: Weights) -> bool:
    """Apart from rounding."""
    return first.shape == second.shape and bool(np.abs(first - second).max() < np.ptp(first) / 20)
