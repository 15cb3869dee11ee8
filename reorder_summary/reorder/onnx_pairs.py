"""Run a trained pair model on ONNX Runtime."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from reorder_summary.errors import InputError
from reorder_summary.reorder.base import Pair
from reorder_summary.reorder.decoders import Logits
from reorder_summary.reorder.folder import TOKENIZER_FILE, WEIGHTS_FILE, read_config
from reorder_summary.reorder.pair_tokens import Batch, PairTokenizer, score_in_batches
from reorder_summary.reorder.pairwise import PairwiseReorderer


class OnnxPairScorer:
    def __init__(self, weights: Path, tokenizer: PairTokenizer) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # ONNX Runtime ignores the variable by which users limit every other numerical library.
        threads = os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        try:
            self.session = onnxruntime.InferenceSession(
                str(weights), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # its errors share no narrower base class
            raise InputError(f"{weights}: ONNX Runtime cannot load it: {error}") from None
        self.tokenizer = tokenizer

    def __call__(self, pairs: Sequence[Pair]) -> Logits:
        return score_in_batches(self.tokenizer.encode(pairs), self._run)

    def _run(self, batch: Batch) -> NDArray[np.floating]:
        inputs = {needed.name: batch[needed.name] for needed in self.session.get_inputs()}
        return np.asarray(self.session.run(None, inputs)[0])


def load_pair_model(
    folder: Path, name: str, decoder: str | None, max_sentences: int
) -> PairwiseReorderer:
    config = read_config(folder)
    tokenizer = PairTokenizer(
        Tokenizer.from_file(str(folder / TOKENIZER_FILE)),
        max_tokens=config.max_tokens,
        lowercase=config.lowercase,
    )
    return PairwiseReorderer(
        name,
        OnnxPairScorer(folder / WEIGHTS_FILE, tokenizer),
        decoder=decoder or config.decoder,
        both_directions=config.both_directions,
        max_sentences=max_sentences,
    )
