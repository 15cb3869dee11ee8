"""Run one ONNX graph."""

from __future__ import annotations

import ctypes
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakSet

from numpy.typing import NDArray

from reorder_summary.batching import is_worker, thread_count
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


def _providers(device: str) -> list[str]:
    if device == "cpu":
        return [_CPU]
    if device != "cuda":
        raise InputError(f"unknown device {device!r}; choose from cpu, cuda")
    if _CUDA not in import_runtime().get_available_providers():
        raise InputError("this ONNX Runtime has no CUDA provider; replace it with onnxruntime-gpu")
    return [_CUDA, _CPU]


class Graph:
    """One ONNX file, called with its inputs by name. Threads and forked processes may share it."""

    def __init__(self, weights: Path, device: str = "cpu", threads: int | None = None) -> None:
        self._weights, self._device = weights.absolute(), device
        self._sessions: dict[int, Any] = {}
        """By their number of threads. For 0, ONNX Runtime pins one to every core."""
        self._starting = threading.Lock()
        self._threads = threads or thread_count()
        self._inputs = [needed.name for needed in self._session().get_inputs()]
        self._outputs = [given.name for given in self._session().get_outputs()]
        _open_graphs.add(self)

    def __call__(self, offered: Arrays) -> dict[str, NDArray[Any]]:
        """Run on whichever of the offered arrays the graph reads."""
        values = self._session().run(None, {name: offered[name] for name in self._inputs})
        return dict(zip(self._outputs, values, strict=True))

    def abandon_sessions(self) -> None:
        """A forked child lacks a session's threads: using it, or even freeing it, would hang."""
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._sessions))
        self._sessions, self._starting = {}, threading.Lock()

    def _session(self) -> Any:
        threads = 1 if is_worker() and self._device == "cpu" else self._threads
        with self._starting:
            if threads not in self._sessions:
                self._sessions[threads] = self._start(threads)
            return self._sessions[threads]

    def _start(self, threads: int) -> Any:
        runtime, providers = import_runtime(), _providers(self._device)
        options = runtime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = threads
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
        graph.abandon_sessions()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
