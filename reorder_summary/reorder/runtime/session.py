"""Run one ONNX graph."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakSet

from numpy.typing import NDArray

from reorder_summary.errors import InputError

Arrays = Mapping[str, NDArray[Any]]

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
_open_graphs: WeakSet[Graph] = WeakSet()


def import_runtime() -> ModuleType:
    """ONNX Runtime reports to its makers, unless it is told otherwise before it starts."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    runtime: ModuleType = onnxruntime
    return runtime


def thread_count() -> int:
    """0 leaves it to ONNX Runtime, which then pins a thread to every core of the machine."""
    # It ignores the variable by which users limit every other numerical library.
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
    return 0 if allowed == os.cpu_count() else allowed


def _providers(device: str) -> list[str]:
    if device == "cpu":
        return [_CPU]
    if device != "cuda":
        raise InputError(f"unknown device {device!r}; choose from cpu, cuda")
    if _CUDA not in import_runtime().get_available_providers():
        raise InputError("this ONNX Runtime has no CUDA provider; replace it with onnxruntime-gpu")
    return [_CUDA, _CPU]


class Graph:
    def __init__(self, weights: Path, device: str = "cpu") -> None:
        self._weights, self._device = weights.absolute(), device
        self._session: Any = self._start()
        self._inputs = [needed.name for needed in self._session.get_inputs()]
        self._outputs = [given.name for given in self._session.get_outputs()]
        _open_graphs.add(self)

    def __call__(self, offered: Arrays) -> dict[str, NDArray[Any]]:
        """Run on whichever of the offered arrays the graph reads."""
        self._session = self._session or self._start()
        values = self._session.run(None, {name: offered[name] for name in self._inputs})
        return dict(zip(self._outputs, values, strict=True))

    def abandon_session(self) -> None:
        """A forked child lacks the session's threads: using it, or even freeing it, would hang."""
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._session))
        self._session = None

    def _start(self) -> Any:
        runtime, providers = import_runtime(), _providers(self._device)
        options = runtime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = thread_count()
        # Idle threads that spin would take the cores from whichever model runs next.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            session = runtime.InferenceSession(str(self._weights), options, providers=providers)
        except Exception as error:  # its errors share no narrower base class
            raise InputError(f"{self._weights}: ONNX Runtime cannot load it: {error}") from None
        if providers[0] not in session.get_providers():
            raise InputError(f"ONNX Runtime could not start on {self._device}; check its libraries")
        return session


def _after_fork() -> None:
    for graph in _open_graphs:
        graph.abandon_session()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
