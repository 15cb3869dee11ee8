"""Run one ONNX graph."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from reorder_summary.errors import InputError

Arrays = Mapping[str, NDArray[Any]]

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


def _providers(device: str) -> list[str]:
    if device == "cpu":
        return [_CPU]
    if device != "cuda":
        raise InputError(f"unknown device {device!r}; choose from cpu, cuda")
    if _CUDA not in onnxruntime.get_available_providers():
        raise InputError("this ONNX Runtime has no CUDA provider; replace it with onnxruntime-gpu")
    return [_CUDA, _CPU]


class Graph:
    def __init__(self, weights: Path, device: str = "cpu") -> None:
        providers = _providers(device)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # ONNX Runtime ignores the variable by which users limit every other numerical library.
        threads = os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        # Idle threads that spin would take the cores from whichever model runs next.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            self._session = onnxruntime.InferenceSession(str(weights), options, providers=providers)
        except Exception as error:  # its errors share no narrower base class
            raise InputError(f"{weights}: ONNX Runtime cannot load it: {error}") from None
        if providers[0] not in self._session.get_providers():
            raise InputError(f"ONNX Runtime could not start on {device}; check its libraries")
        self._inputs = [needed.name for needed in self._session.get_inputs()]
        self._outputs = [given.name for given in self._session.get_outputs()]

    def __call__(self, offered: Arrays) -> dict[str, NDArray[Any]]:
        """Run on whichever of the offered arrays the graph reads."""
        values = self._session.run(None, {name: offered[name] for name in self._inputs})
        return dict(zip(self._outputs, values, strict=True))
