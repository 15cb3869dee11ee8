"""The pointer network with pairwise modules (Yin et al. 2020, equations 1 to 18), and its training.

Departure: a candidate's own vector always joins the modules' in equation 7. Without it, a network
that lacks FUTURE would know nothing of the candidates for the first place. Each term of the loss is
a mean, over steps or over pairs, so that their balance does not vary with length.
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
from torch import Tensor, nn

from reorder_summary.arrays import Floats
from reorder_summary.eval.metrics import kendall_tau
from reorder_summary.reorder.pointer import PointerReorderer
from reorder_summary.runtime.folder import DECODER_FILE, WEIGHTS_FILE
from reorder_summary.runtime.session import TextTokenizer, pad
from reorder_summary.training.data import Text, TrainingData
from reorder_summary.training.encoders import BiLstm, Lstm, WordVectors, build_vocabulary
from reorder_summary.training.export import (
    Decoding,
    ExportJob,
    ExportReport,
    halve,
    to_onnx,
    write_first_faithful,
)
from reorder_summary.training.loop import batch_by_size
from reorder_summary.training.settings import ATTENTION_HEADS, POINTER_MODULES, TrainingSettings

Encoded = dict[str, Tensor]
"""What the decoder reads of a batch of texts. Index `count` stands for "no sentence yet"."""

DROPOUT = 0.1
ATTENTION_LAYERS = 2
HISTORY_DISTANCES = {"history-1": 1, "history-2": 2}
# Not infinite, so that the steps that pad a short text give no NaN.
_EXCLUDED = -1e9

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


def _attention_layers(size: int) -> nn.ModuleList:
    return nn.ModuleList(
        nn.TransformerEncoderLayer(size, ATTENTION_HEADS, 2 * size, DROPOUT, batch_first=True)
        for _ in range(ATTENTION_LAYERS)
    )


class PairwiseModule(nn.Module):
    """FUTURE (equations 9 to 11) and HISTORY (13 to 15), which differ only in what they learn."""

    def __init__(self, size: int) -> None:
        super().__init__()
        width = size // 2
        self.candidate = nn.Linear(size, width)
        self.other = nn.Linear(size, width, bias=False)
        self.hidden = nn.Linear(width, width)
        self.classes = nn.Linear(width, 2)
        self.into_pointer = nn.Linear(width + 2, size, bias=False)

    def forward(self, sentences: Tensor) -> tuple[Tensor, Tensor]:
        """Features and class logits, indexed by text, other sentence and candidate."""
        pairs = (self.other(sentences)[:, :, None] + self.candidate(sentences)[:, None]).relu()
        features = self.hidden(pairs).relu()
        return features, self.classes(features)

    def contribution(self, features: Tensor, logits: Tensor) -> Tensor:
        """This module's share of U·M in equation 7, which is linear and so is applied at once."""
        share: Tensor = self.into_pointer(torch.cat([features, logits.softmax(dim=-1)], dim=-1))
        return share


class MaskedAttentionDecoder(nn.Module):
    """The decoder of the MSA baseline (after Wang and Wan 2019), in place of the LSTM."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.layers = _attention_layers(size)
        self.frequencies = nn.Buffer(1e-4 ** (torch.arange(0, size, 2) / size))

    def forward(self, inputs: Tensor, start: Tensor) -> Tensor:
        steps = torch.arange(inputs.shape[1], device=inputs.device)
        angles = steps[:, None] * self.frequencies
        states = inputs + start[:, None] + torch.cat([angles.sin(), angles.cos()], dim=1)
        for layer in self.layers:
            states = layer(states, src_mask=steps[None] > steps[:, None])
        return states


class PointerNetwork(nn.Module):
    """Reads a text, and then points at each next sentence in turn."""

    def __init__(self, word_table: Tensor, settings: TrainingSettings) -> None:
        super().__init__()
        size = settings.hidden_size
        assert size is not None
        table = nn.Embedding(len(word_table), word_table.shape[1], _weight=word_table)
        self.embed = nn.Sequential(table, nn.Dropout(DROPOUT))
        self.sentence_encoder = BiLstm(word_table.shape[1], size)
        self.paragraph_encoder = _attention_layers(size)
        self.decoder = (
            MaskedAttentionDecoder(size) if settings.variant == "msa" else Lstm(size, size)
        )
        self.query = nn.Linear(size, size)
        self.key = nn.Linear(size, size, bias=False)
        self.energy = nn.Linear(size, 1, bias=False)
        names = POINTER_MODULES if settings.variant in ("full", "mtl") else ()
        self.pairwise = nn.ModuleDict(
            {name: PairwiseModule(size) for name in names if name not in settings.without}
        )
        # In the multi-task baseline the modules train the encoder, and the decoder never sees them.
        self.decoder_reads_modules = settings.variant == "full"

    def read_sentences(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        vectors: Tensor = self.sentence_encoder(self.embed, input_ids, attention_mask.sum(dim=1))
        return vectors

    def encode(self, sentences: Tensor, present: Tensor) -> tuple[Encoded, dict[str, Tensor]]:
        """Encode padded texts (equations 4 and 5). Also gives each module's class logits."""
        in_context = sentences
        for layer in self.paragraph_encoder:
            in_context = layer(in_context, src_key_padding_mask=~present)
        total = (in_context * present[..., None]).sum(dim=1)
        encoded = {
            "sentences": nn.functional.pad(sentences, (0, 0, 0, 1)),
            "paragraph": total / present.sum(dim=1, keepdim=True),
            "keys": self.key(in_context),
        }
        logits = {}
        for name, module in self.pairwise.items():
            assert isinstance(module, PairwiseModule)
            features, logits[name] = module(sentences)
            if self.decoder_reads_modules:
                share = module.contribution(features, logits[name])
                is_history = name in HISTORY_DISTANCES
                encoded[name] = nn.functional.pad(share, (0, 0, 0, 0, 0, int(is_history)))
        return encoded, logits

    def point(
        self, encoded: Encoded, states: Tensor, history: tuple[Tensor, Tensor], remaining: Tensor
    ) -> Tensor:
        """Equation 7: the log-probability of each candidate, for each of a text's decoder states.

        `history` has the sentences that each state placed one and two steps ago.
        """
        texts = torch.arange(states.shape[0], device=states.device)[:, None]
        total = self.query(states)[:, :, None] + encoded["keys"][:, None]
        for name, distance in HISTORY_DISTANCES.items():
            if name in encoded:
                total = total + encoded[name][texts, history[distance - 1]]
        if "future" in encoded:
            # Equation 12: the mean over the unplaced sentences, less the candidate itself.
            indices = torch.arange(remaining.shape[-1], device=states.device)
            future = encoded["future"] * (indices[:, None] != indices)[..., None]
            others = (remaining.sum(dim=-1, keepdim=True) - 1).clamp(min=1)
            weights = (remaining / others).to(future.dtype)
            total = total + (weights @ future.flatten(2)).reshape(total.shape)
        energies: Tensor = self.energy(total.tanh())[..., 0].float()
        return energies.masked_fill(~remaining, _EXCLUDED).log_softmax(dim=-1)

    def follow(self, encoded: Encoded, present: Tensor) -> Tensor:
        """Log-probabilities at each step, when the sentences are placed in the order given."""
        count = present.shape[1]
        steps = torch.arange(count, device=present.device)
        last, second_last = (torch.where(steps < back, count, steps - back) for back in (1, 2))
        states = self.decoder(encoded["sentences"][:, last], encoded["paragraph"])
        remaining = (steps >= steps[:, None]) & present[:, None]
        return self.point(encoded, states, (last[None], second_last[None]), remaining)

    def step(self, encoded: Encoded, prefixes: Tensor) -> Tensor:
        """Log-probabilities after each prefix of one text. A prefix opens with two "nothing"s."""
        start = encoded["paragraph"].expand(prefixes.shape[0], -1)
        states = self.decoder(encoded["sentences"][0][prefixes[:, 1:]], start)[:, -1]
        candidates = torch.arange(encoded["keys"].shape[1], device=prefixes.device)
        remaining = (prefixes[..., None] == candidates).sum(dim=1) == 0
        history = (prefixes[None, :, -1], prefixes[None, :, -2])
        return self.point(encoded, states[None], history, remaining[None])[0]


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
