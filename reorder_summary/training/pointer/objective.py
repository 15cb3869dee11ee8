"""The pointer network's joint loss: equation 18 of Yin et al. (2020).

Each term is a mean, over steps or over pairs, so that their balance does not vary with length.
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from reorder_summary.runtime.tokens import TextTokenizer, pad
from reorder_summary.training.objective import batch_by_size
from reorder_summary.training.pairwise.recipes import Text
from reorder_summary.training.pointer.model import HISTORY_DISTANCES, PointerNetwork
from reorder_summary.training.settings import TrainingSettings

# The paper's ratio of negatives to positives is "1 to 2".
NEGATIVES_PER_POSITIVE = 0.5
# Memory grows with the square of a text's length, so a longer one is trained on in pieces.
LONGEST_TEXT = 32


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
