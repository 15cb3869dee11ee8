"""Run one ONNX graph, and turn texts into its inputs in the same way for training and for use."""

from __future__ import annotations

import ctypes
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from reorder_summary.batching import is_worker, thread_count
from reorder_summary.errors import InputError
from reorder_summary.runtime.folder import ModelConfig, tokenizer_file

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


Pair = tuple[str, str]
Batch = dict[str, NDArray[np.int64]]

# On a CPU, larger batches lose more to padding than they gain.
CPU_BATCH_PAIRS = 4
# ALBERT's vocabulary has no curly quotes, and would read each as an unknown word.
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class TextTokenizer:
    """A tokenizer that tidies each text first, and cuts it to `max_tokens`."""

    def __init__(self, tokenizer: Tokenizer, *, max_tokens: int, lowercase: bool) -> None:
        self.tokenizer = tokenizer
        self.max_tokens = max_tokens
        self.lowercase = lowercase
        tokenizer.no_padding()
        tokenizer.enable_truncation(max_tokens)

    def encode_pairs(self, pairs: Sequence[Pair]) -> list[Encoding]:
        return [
            self.tokenizer.encode(normalise(a, self.lowercase), normalise(b, self.lowercase))
            for a, b in pairs
        ]

    def encode_texts(self, texts: Sequence[str]) -> list[Encoding]:
        return [self.tokenizer.encode(normalise(text, self.lowercase)) for text in texts]

    def encode_batch(self, inputs: Sequence[str] | Sequence[Pair]) -> list[Encoding]:
        """For training. It starts threads of its own, which a process that may fork must not."""
        tidy = partial(normalise, lowercase=self.lowercase)
        given = [tidy(each) if isinstance(each, str) else tuple(map(tidy, each)) for each in inputs]
        return list(self.tokenizer.encode_batch(given))

    def save(self, path: Path) -> None:
        self.tokenizer.save(str(path), pretty=False)


def load_tokenizer(folder: Path, config: ModelConfig) -> TextTokenizer:
    """The tokenizer of a model folder."""
    return TextTokenizer(
        Tokenizer.from_file(str(tokenizer_file(folder))),
        max_tokens=config.max_tokens,
        lowercase=config.lowercase,
    )


def normalise(text: str, lowercase: bool) -> str:
    """Straighten quotation marks and even out spaces, as every model expects."""
    # JSON can carry half a surrogate pair, which the tokenizer refuses.
    text = text.encode(errors="replace").decode().translate(_STRAIGHT_QUOTES)
    return " ".join((text.lower() if lowercase else text).split())


def pad(encodings: Sequence[Encoding]) -> Batch:
    """Pad on the right. The mask hides the padding, so its id does not matter."""
    shape = (len(encodings), max(map(len, encodings)))
    ids, mask, types = (np.zeros(shape, dtype=np.int64) for _ in range(3))
    for row, encoding in enumerate(encodings):
        ids[row, : len(encoding)] = encoding.ids
        mask[row, : len(encoding)] = 1
        types[row, : len(encoding)] = encoding.type_ids
        if encoding.n_sequences == 2 and not types[row].any():  # RoBERTa marks no segments
            types[row, : len(encoding)] = [number == 1 for number in encoding.sequence_ids]
    return {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}


def score_in_batches(
    encodings: Sequence[Encoding],
    run: Callable[[Batch], NDArray[np.floating]],
    size: int = CPU_BATCH_PAIRS,
) -> NDArray[np.float64]:
    """Run the model on batches of similar length, and return its logits in the input's order."""
    by_length = np.argsort([len(encoding) for encoding in encodings], kind="stable")
    logits = np.zeros(len(encodings))
    for start in range(0, len(encodings), size):
        members = by_length[start : start + size]
        logits[members] = run(pad([encodings[index] for index in members]))
    return logits
