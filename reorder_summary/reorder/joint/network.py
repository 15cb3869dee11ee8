"""Run a trained joint network on ONNX Runtime: texts in, and logits for every pair out."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from reorder_summary.editor.order_features import Relations
from reorder_summary.reorder.joint.packing import pack, relate, split_into_windows
from reorder_summary.runtime.methods import DECODER_FILE, WEIGHTS_FILE
from reorder_summary.runtime.session import Graph
from reorder_summary.runtime.tokens import TextTokenizer


class JointGraphs:
    def __init__(
        self, folder: Path, tokenizer: TextTokenizer, window: int, device: str = "cpu"
    ) -> None:
        self._tokenizer = tokenizer
        self._window = window
        self._encoder = Graph(folder / WEIGHTS_FILE, device)
        self._head = Graph(folder / DECODER_FILE, device)

    def __call__(self, texts: Sequence[str]) -> Relations:
        """A set beyond the window is encoded in parts. The head still relates all of it."""
        sentences = [encoding.ids for encoding in self._tokenizer.encode_texts(texts)]
        states = [
            self._encoder(pack([sentences[run.start : run.stop]]))["states"][0]
            for run in split_into_windows(sentences, self._window)
        ]
        logits = self._head({"states": np.concatenate(states), **relate(sentences)})
        return Relations(**{name: values.astype(np.float64) for name, values in logits.items()})
