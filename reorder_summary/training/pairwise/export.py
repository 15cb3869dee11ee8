"""Export a pair model."""

from __future__ import annotations

import random
from itertools import permutations
from pathlib import Path

import torch

from reorder_summary.reorder.base import Pair
from reorder_summary.reorder.pairwise import OnnxPairScorer
from reorder_summary.runtime.tokens import TextTokenizer, pad
from reorder_summary.training.data import TrainingData
from reorder_summary.training.export.fidelity import ExportReport, write_first_faithful
from reorder_summary.training.export.graphs import halve, to_onnx
from reorder_summary.training.export.quantise import quantise
from reorder_summary.training.pairwise.lstm_model import LstmPairModel
from reorder_summary.training.pairwise.model import PairModel
from reorder_summary.training.pairwise.recipes import Text

CALIBRATION_PAIRS = 32
CHECKED_PAIRS = 256


def export_pair_model(
    model: PairModel, tokenizer: TextTokenizer, data: TrainingData, path: Path
) -> ExportReport:
    model.cpu()
    pairs = _sample_pairs(data.validation, CHECKED_PAIRS)
    expected = model.score(tokenizer.encode_pairs(pairs))
    # Unequal lengths, so that the trace keeps the padding mask.
    example = pad(tokenizer.encode_pairs([("a b c", "d e"), ("a", "b"), ("a b", "c")]))
    model.prepare_for_export()
    exact = to_onnx(model, {k: torch.from_numpy(v) for k, v in example.items()}, ["logits"])
    if isinstance(model, LstmPairModel):
        small = {"16-bit": {path: halve(exact)}}
    else:
        calibration = tokenizer.encode_pairs(_sample_pairs(data.train, CALIBRATION_PAIRS))
        small = {"8-bit": {path: quantise(exact, (pad([pair]) for pair in calibration))}}
    return write_first_faithful(
        small | {"32-bit": {path: exact}}, expected, lambda: OnnxPairScorer(path, tokenizer)(pairs)
    )


def _sample_pairs(texts: list[Text], count: int) -> list[Pair]:
    """Pairs at any distance, as the model meets them in use."""
    pairs = [pair for text in texts[:count] for pair in permutations(text[:count], 2)]
    return random.Random(0).sample(pairs, min(count, len(pairs)))
