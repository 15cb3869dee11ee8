"""Train `pointer` with the loss of Yin et al. (2020), equation 18.

Each term is a mean, over steps or over pairs, so that their balance does not vary with length.
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch import Tensor

from reorder_summary.arrays import Floats
from reorder_summary.eval.ordering import kendall_tau
from reorder_summary.reorder.pointer import PointerReorderer
from reorder_summary.runtime.folder import DECODER_FILE, WEIGHTS_FILE
from reorder_summary.runtime.tokens import TextTokenizer, pad
from reorder_summary.training.bilstm import WordVectors, build_vocabulary
from reorder_summary.training.data import Text, TrainingData
from reorder_summary.training.export import (
    Decoding,
    ExportJob,
    ExportReport,
    halve,
    to_onnx,
    write_first_faithful,
)
from reorder_summary.training.loop import batch_by_size
from reorder_summary.training.pointer_network import HISTORY_DISTANCES, Encoded, PointerNetwork
from reorder_summary.training.settings import TrainingSettings

# The paper's ratio of negatives to positives is "1 to 2".
NEGATIVES_PER_POSITIVE = 0.5
# Memory grows with the square of a text's length, so a longer one is trained on in pieces.
LONGEST_TEXT = 32

OUTPUT = "It picks each next sentence from those that remain."
"""For the model's card."""
_VARIANTS = {
    "full": "with pairwise modules",
    "baseline": "with no pairwise modules",
    "msa": "with a masked self-attention decoder",
    "mtl": "trained beside pairwise modules",
}

CHECKED_TEXTS = 16


@dataclass(frozen=True)
class Reading:
    """A batch of texts, followed in their true order."""

    log_probabilities: Tensor
    """By text, step and candidate. The right candidate at step t is t."""
    module_logits: dict[str, Tensor]
    present: Tensor
    tokens: int

    @property
    def choices(self) -> Tensor:
        """The steps that have more than one candidate."""
        return torch.nn.functional.pad(self.present[:, 1:], (0, 1))

    @property
    def losses(self) -> Tensor:
        return -self.log_probabilities.diagonal(dim1=1, dim2=2)[self.choices]


def module_targets(name: str, present: Tensor) -> tuple[Tensor, Tensor]:
    """The (text, other, candidate) pairs that a module learns from, and which of them are true."""
    places = torch.arange(present.shape[1], device=present.device)
    ahead = (places - places[:, None]).expand(present.shape[0], -1, -1)
    pairs = present[:, :, None] & present[:, None] & (ahead != 0)
    if name not in HISTORY_DISTANCES:
        return pairs, ahead < 0
    true = ahead == HISTORY_DISTANCES[name]
    chosen = pairs & true
    negatives = (pairs & ~true).nonzero()
    wanted = math.ceil(NEGATIVES_PER_POSITIVE * int(chosen.sum()))
    chosen[negatives[torch.randperm(len(negatives))[:wanted]].unbind(dim=1)] = True
    return chosen, true


class PointerObjective:
    """The examples and the loss of `pointer`, for the training loop."""

    accuracy_name = "next sentences"

    def __init__(
        self, model: PointerNetwork, tokenizer: TextTokenizer, settings: TrainingSettings
    ) -> None:
        self.model = model
        self.tokenizer = tokenizer
        self.settings = settings

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [{"params": list(self.model.parameters()), "lr": self.settings.learning_rate}]

    def examples(self, texts: Sequence[Text], rng: random.Random) -> list[Text]:
        pieces = []
        for text in texts:
            count = math.ceil(len(text) / LONGEST_TEXT)
            cuts = [len(text) * piece // count for piece in range(count + 1)]
            pieces += [text[cuts[piece] : cuts[piece + 1]] for piece in range(count)]
        return pieces

    def size(self, example: Text) -> int:
        return len(example)

    def read(self, texts: Sequence[Text]) -> Reading:
        """Nothing in the encoder sees a sentence's place, so the true order gives nothing away."""
        device = self.model.key.weight.device
        batch = pad(self.tokenizer.encode_batch([sentence for text in texts for sentence in text]))
        ids, mask = (torch.from_numpy(batch[k]).to(device) for k in ("input_ids", "attention_mask"))
        counts = [len(text) for text in texts]
        vectors = self.model.read_sentences(ids, mask).split(counts)  # type: ignore[no-untyped-call]
        present = (torch.arange(max(counts)) < torch.tensor(counts)[:, None]).to(device)
        sentences = torch.nn.utils.rnn.pad_sequence(list(vectors), batch_first=True)
        encoded, logits = self.model.encode(sentences, present)
        return Reading(self.model.follow(encoded, present), logits, present, int(mask.sum()))

    def loss(self, batch: Sequence[Text]) -> tuple[Tensor, int]:
        reading = self.read(batch)
        loss = reading.losses.mean()
        for name, logits in reading.module_logits.items():
            chosen, true = module_targets(name, reading.present)
            if chosen.any():
                error = torch.nn.functional.cross_entropy(
                    logits[chosen].float(), true[chosen].long()
                )
                loss = loss + (self.settings.pair_loss_weight or 0) * error
        return loss, reading.tokens

    @torch.no_grad()
    def validate(self, texts: Sequence[Text]) -> tuple[float, float]:
        self.model.eval()
        losses, hits = [], []
        for batch in batch_by_size(texts, len, self.settings.batch_size):
            reading = self.read(batch)
            guesses = reading.log_probabilities.argmax(dim=-1)
            steps = torch.arange(guesses.shape[1], device=guesses.device)
            losses.append(reading.losses)
            hits.append((guesses == steps)[reading.choices])
        return float(torch.cat(losses).mean()), float(torch.cat(hits).float().mean())


def describe(settings: TrainingSettings, encoder_name: str) -> str:
    """The line that `reorder-summary models` and the card show."""
    without = f", less {' and '.join(settings.without)}" if settings.without else ""
    return f"A biLSTM pointer network {_VARIANTS[str(settings.variant)]}{without}"


def build(
    data: TrainingData, settings: TrainingSettings, vectors: WordVectors | None
) -> PointerObjective:
    """A new network, whose words start from the vectors."""
    assert vectors is not None
    tokenizer, table = build_vocabulary(data.train, vectors, settings.max_tokens)
    return PointerObjective(PointerNetwork(table, settings), tokenizer, settings)


def export(objective: PointerObjective, job: ExportJob) -> tuple[ExportReport, list[Decoding]]:
    """Write the graphs, and measure them on the validation texts."""
    report = _write_graphs(objective, job.data.validation, job.out)
    reorderer = PointerReorderer("", job.out, objective.tokenizer)
    mean = fmean(kendall_tau(reorderer.order(text)) for text in job.data.validation)
    return report, [Decoding("beam", False, mean)]


class _Encoder(torch.nn.Module):
    def __init__(self, network: PointerNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Encoded:
        sentences = self.network.read_sentences(input_ids, attention_mask)[None]
        encoded, logits = self.network.encode(sentences, attention_mask[None, :, 0] == 1)
        if "future" in logits:
            encoded["precedence"] = logits["future"][0, ..., 0] - logits["future"][0, ..., 1]
        return encoded


class _Decoder(torch.nn.Module):
    def __init__(self, network: PointerNetwork, names: Sequence[str]) -> None:
        super().__init__()
        self.network = network
        self.names = names

    def forward(self, prefixes: Tensor, *encoded: Tensor) -> Tensor:
        return self.network.step(dict(zip(self.names, encoded, strict=True)), prefixes)


def _write_graphs(objective: PointerObjective, texts: Sequence[Text], out: Path) -> ExportReport:
    """Two graphs: one reads a text, and one takes a step."""
    network, tokenizer = objective.model.cpu().eval(), objective.tokenizer
    batch = pad(tokenizer.encode_texts(["a b c d e f g h", "a", "a b", "b", "c"]))
    example = {name: torch.from_numpy(batch[name]) for name in ("input_ids", "attention_mask")}
    encoded = {name: value.detach() for name, value in _Encoder(network)(**example).items()}
    encoder = to_onnx(_Encoder(network), example, list(encoded))

    encoded.pop("precedence", None)
    prefixes = torch.tensor([[5, 5, 0, 1], [5, 5, 1, 2], [5, 5, 3, 0]]).repeat(3, 1)
    axes = {name: range(1, value.dim() - 1) for name, value in encoded.items()}
    decoder = to_onnx(
        _Decoder(network, list(encoded)),
        {"prefixes": prefixes, **encoded},
        ["log_probabilities"],
        {"prefixes": (0, 1), **axes},
    )
    exact = {out / WEIGHTS_FILE: encoder, out / DECODER_FILE: decoder}
    small = {path: halve(graph) for path, graph in exact.items()}
    checked = texts[:CHECKED_TEXTS]
    return write_first_faithful(
        {"16-bit": small, "32-bit": exact},
        np.concatenate([_in_torch(objective, text) for text in checked]),
        lambda: _in_files(PointerReorderer("", out, tokenizer), checked),
    )


@torch.no_grad()
def _in_torch(objective: PointerObjective, text: Text) -> Floats:
    """Each unplaced sentence's log-probability at each step along the true order."""
    steps = objective.read([text]).log_probabilities[0].double().numpy()
    return np.asarray(steps[np.triu_indices(len(text))])


def _in_files(reorderer: PointerReorderer, texts: Sequence[Text]) -> Floats:
    steps = []
    for text in texts:
        encoded = reorderer.encode(text)
        for step in range(len(text)):
            prefix = np.arange(step, dtype=np.int64)[None]
            steps.append(reorderer.next_log_probabilities(encoded, prefix)[0, step:])
    return np.concatenate(steps)
