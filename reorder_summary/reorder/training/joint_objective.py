"""The joint network's loss: which sentence of each pair is first, and which one comes next."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, softplus

from reorder_summary.reorder.packing import Tokens, pack, relate, split_into_windows
from reorder_summary.reorder.tokens import TextTokenizer
from reorder_summary.reorder.training.joint_model import JointNetwork
from reorder_summary.reorder.training.pairs import Text
from reorder_summary.reorder.training.settings import TrainingSettings

Shuffled = list[tuple[int, Tokens]]
"""Each sentence's true place, and its tokens."""

HEAD_RATE_FACTOR = 10
SUCCESSION_LOSS_WEIGHT = 0.1
_USUAL_SENTENCES = 10


class JointObjective:
    accuracy_name = "pairs"

    def __init__(
        self, model: JointNetwork, tokenizer: TextTokenizer, window: int, settings: TrainingSettings
    ) -> None:
        self.model = model
        self.tokenizer = tokenizer
        self.window = window
        self.settings = settings

    def parameter_groups(self) -> list[dict[str, Any]]:
        rate = self.settings.learning_rate
        return [
            {"params": list(self.model.reader.parameters()), "lr": rate},
            {"params": list(self.model.head.parameters()), "lr": rate * HEAD_RATE_FACTOR},
        ]

    def examples(self, texts: Sequence[Text], rng: random.Random) -> list[Shuffled]:
        """A text longer than the window is trained on in runs of sentences."""
        examples: list[Shuffled] = []
        for text in texts:
            sentences = [encoding.ids for encoding in self.tokenizer.encode_texts(text)]
            for run in split_into_windows(sentences, self.window):
                if len(run) > 1:
                    places = rng.sample(range(len(run)), len(run))
                    examples.append([(place, sentences[run[place]]) for place in places])
        return examples

    def size(self, example: Shuffled) -> int:
        return sum(len(tokens) for _, tokens in example)

    def read(self, batch: Sequence[Shuffled]) -> Iterator[tuple[Tensor, Tensor]]:
        """Each text's precedence and succession logits, with rows and columns in true order."""
        device = self.model.head.read.weight.device
        rows = [[tokens for _, tokens in example] for example in batch]
        packed = (torch.from_numpy(array).to(device) for array in pack(rows).values())
        for example, row, states in zip(batch, rows, self.model.reader(*packed), strict=True):
            relations = (torch.from_numpy(array).to(device) for array in relate(row).values())
            with torch.autocast(device.type, enabled=False):
                logits = self.model.head(states[: self.size(example)].float(), *relations)
            true = torch.tensor([place for place, _ in example], device=device).argsort()
            precedence, succession = (matrix[true][:, true] for matrix in logits)
            yield precedence, succession

    def loss(self, batch: Sequence[Shuffled]) -> tuple[Tensor, int]:
        """A text counts in proportion to its sentences, as its cost does."""
        losses = [len(logits[0]) * _text_loss(*logits) for logits in self.read(batch)]
        return torch.stack(losses).mean() / _USUAL_SENTENCES, sum(map(self.size, batch))

    @torch.no_grad()
    def validate(self, texts: Sequence[Text]) -> tuple[float, float]:
        self.model.eval()
        losses, hits = [], []
        for example in self.examples(texts, random.Random(0)):
            ((precedence, succession),) = self.read([example])
            losses.append(_text_loss(precedence, succession))
            hits.append((_true_pairs(precedence) > 0).float().mean())
        return float(torch.stack(losses).mean()), float(torch.stack(hits).mean())


def _true_pairs(precedence: Tensor) -> Tensor:
    return precedence[torch.ones_like(precedence, dtype=torch.bool).triu(1)]


def _text_loss(precedence: Tensor, succession: Tensor) -> Tensor:
    places = torch.arange(len(succession), device=succession.device)
    others = succession.masked_fill(places == places[:, None], -torch.inf)
    following = cross_entropy(others[:-1], places[1:])
    preceding = cross_entropy(others.T[1:], places[:-1])
    ordering: Tensor = softplus(-_true_pairs(precedence)).mean()
    return ordering + SUCCESSION_LOSS_WEIGHT * (following + preceding) / 2
