"""Run a trained pointer network (Yin et al. 2020) on ONNX Runtime, with beam search."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reorder_summary.arrays import Floats
from reorder_summary.options import Options
from reorder_summary.reorder.base import Arrangement, LearnedReorderer, Task
from reorder_summary.reorder.pairwise import confidence_from
from reorder_summary.runtime.folder import DECODER_FILE, WEIGHTS_FILE, ModelConfig
from reorder_summary.runtime.session import Arrays, Graph, TextTokenizer, load_tokenizer, pad

Prefixes = NDArray[np.int64]

BEAM_WIDTH = 8


def beam_search(
    count: int, next_log_probabilities: Callable[[Prefixes], Floats], width: int = BEAM_WIDTH
) -> list[int]:
    """The callable takes a row of chosen items for each beam, and scores every item as the next."""
    prefixes, scores = np.zeros((1, 0), dtype=np.int64), np.zeros(1)
    for _ in range(count):
        remaining = np.ones((len(prefixes), count), dtype=bool)
        np.put_along_axis(remaining, prefixes, False, axis=1)
        beams, choices = np.nonzero(remaining)
        candidates = scores[beams] + next_log_probabilities(prefixes)[beams, choices]
        kept = np.argsort(-candidates, kind="stable")[:width]
        prefixes, scores = np.column_stack([prefixes[beams[kept]], choices[kept]]), candidates[kept]
    return list(prefixes[0].tolist())


class PointerReorderer(LearnedReorderer):
    def __init__(
        self,
        name: str,
        folder: Path,
        tokenizer: TextTokenizer,
        max_sentences: int | None = None,
        device: str = "cpu",
    ) -> None:
        super().__init__(name, max_sentences)
        self._tokenizer = tokenizer
        self._encoder = Graph(folder / WEIGHTS_FILE, device)
        self._decoder = Graph(folder / DECODER_FILE, device)

    def encode(self, texts: Sequence[str]) -> Arrays:
        return self._encoder(pad(self._tokenizer.encode_texts(texts)))

    def next_log_probabilities(self, encoded: Arrays, prefixes: Prefixes) -> Floats:
        # The index after the last sentence stands for "nothing yet".
        nothing = np.full((len(prefixes), 2), encoded["keys"].shape[1], dtype=np.int64)
        inputs = {**encoded, "prefixes": np.hstack([nothing, prefixes])}
        return self._decoder(inputs)["log_probabilities"].astype(np.float64)

    def arrange(self, task: Task) -> Arrangement:
        encoded = self.encode(task.texts)
        order = beam_search(len(task.sentences), partial(self.next_log_probabilities, encoded))
        return Arrangement(order, confidence_from(pairwise_precedence(encoded)))


def pairwise_precedence(encoded: Arrays) -> Floats | None:
    """The FUTURE module's precedence logits, in a network that has one."""
    logits = encoded.get("precedence")
    return None if logits is None else (logits - logits.T).astype(np.float64) / 2


def load(name: str, folder: Path, config: ModelConfig, options: Options) -> PointerReorderer:
    """Open a pointer network's folder."""
    tokenizer = load_tokenizer(folder, config)
    return PointerReorderer(name, folder, tokenizer, options.max_sentences, options.device)
