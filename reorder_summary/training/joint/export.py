"""Export a joint network as two graphs: the encoder, and the head that relates pairs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch

from reorder_summary.arrays import Floats
from reorder_summary.reorder.joint_text import JointGraphs, Tokens, pack, relate
from reorder_summary.runtime.methods import DECODER_FILE, WEIGHTS_FILE
from reorder_summary.training.data import TrainingData
from reorder_summary.training.export.fidelity import ExportReport, write_first_faithful
from reorder_summary.training.export.graphs import halve, to_onnx
from reorder_summary.training.export.quantise import quantise
from reorder_summary.training.joint.objective import JointObjective
from reorder_summary.training.pairwise.recipes import Text

CALIBRATION_TEXTS = 8
CHECKED_TEXTS = 12


def export_joint(objective: JointObjective, data: TrainingData, out: Path) -> ExportReport:
    network = objective.model.cpu().eval()
    checked = _windows(objective, data.validation[:CHECKED_TEXTS])
    expected = np.concatenate([_in_torch(objective, sentences) for _, sentences in checked])

    example = [[1, 2, 3], [1, 2], [2, 3, 3, 1], [1], [3]]
    packed = {name: torch.from_numpy(array) for name, array in pack([example, [[1]]]).items()}
    encoder = to_onnx(network.reader, packed, ["states"])
    inputs = {"states": network.reader(**packed)[0].detach()}
    inputs |= {name: torch.from_numpy(array) for name, array in relate(example).items()}
    axes = dict.fromkeys(inputs, (0, 1)) | {"states": (0,)}
    head = to_onnx(network.head, inputs, ["precedence", "succession"], axes)

    calibration = _windows(objective, data.train[:CALIBRATION_TEXTS])
    small = quantise(encoder, (pack([sentences]) for _, sentences in calibration))

    def in_files() -> Floats:
        read = JointGraphs(out, objective.tokenizer, objective.window)
        return np.concatenate([_above_diagonal(read(text).precedence) for text, _ in checked])

    return write_first_faithful(
        {
            "8-bit": {out / WEIGHTS_FILE: small, out / DECODER_FILE: halve(head)},
            "32-bit": {out / WEIGHTS_FILE: encoder, out / DECODER_FILE: head},
        },
        expected,
        in_files,
    )


def _windows(objective: JointObjective, texts: Sequence[Text]) -> list[tuple[Text, list[Tokens]]]:
    """As much of each text as one pass reads, sorted so that the logits have both signs."""
    found: list[tuple[Text, list[Tokens]]] = []
    for text in map(sorted, texts):
        sentences: list[Tokens] = [each.ids for each in objective.tokenizer.encode_texts(text)]
        count = sum(end <= objective.window for end in accumulate(map(len, sentences)))
        found.append((tuple(text[:count]), sentences[:count]))
    return found


@torch.no_grad()
def _in_torch(objective: JointObjective, sentences: list[Tokens]) -> Floats:
    precedence, _ = objective.read([list(enumerate(sentences))])
    return _above_diagonal(precedence.double().numpy())


def _above_diagonal(matrix: Floats) -> Floats:
    return matrix[np.triu_indices(len(matrix), 1)]
