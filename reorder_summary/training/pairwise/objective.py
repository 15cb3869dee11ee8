"""Teach a pair model which of two segments comes first."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from reorder_summary.runtime.tokens import TextTokenizer, pad
from reorder_summary.training.pairwise.model import PairModel
from reorder_summary.training.pairwise.recipes import Example, Text, make_examples
from reorder_summary.training.settings import TrainingSettings

HEAD_LEARNING_RATE = 5e-4
# A transformer's loss is only reported. A biLSTM's picks the weights, and costs far less.
TRANSFORMER_VALIDATION_PAIRS = 256


class PairObjective:
    def __init__(
        self, model: PairModel, tokenizer: TextTokenizer, settings: TrainingSettings
    ) -> None:
        self.model = model
        self.tokenizer = tokenizer
        self.settings = settings
        self.accuracy_name = "pairs" if settings.method == "allpairs" else "neighbours"

    def parameter_groups(self) -> list[dict[str, Any]]:
        rate = self.settings.learning_rate
        head = list(self.model.head.parameters())
        body = [p for name, p in self.model.named_parameters() if not name.startswith("head.")]
        head_rate = rate if self.settings.reads_words else max(rate, HEAD_LEARNING_RATE)
        return [{"params": body, "lr": rate}, {"params": head, "lr": head_rate}]

    def examples(self, texts: Sequence[Text], rng: random.Random) -> list[Example]:
        assert self.settings.recipe is not None
        return make_examples(texts, self.settings.recipe, rng)

    def size(self, example: Example) -> int:
        return sum(map(len, example[0]))

    def loss(self, batch: Sequence[Example]) -> tuple[torch.Tensor, int]:
        encodings = self.tokenizer.encode_batch([pair for pair, _ in batch])
        logits = self.model.run(pad(encodings))
        labels = torch.tensor([float(in_order) for _, in_order in batch], device=logits.device)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, labels)
        return loss, sum(map(len, encodings))

    def validate(self, texts: Sequence[Text]) -> tuple[float, float]:
        rng = random.Random(0)
        recipe = "all" if self.settings.method == "allpairs" else "single"
        examples = make_examples(texts, recipe, rng)
        if not self.settings.reads_words:
            examples = rng.sample(examples, min(len(examples), TRANSFORMER_VALIDATION_PAIRS))
        signs = np.array([1 if in_order else -1 for _, in_order in examples])
        margins = signs * self.model.score(self.tokenizer.encode_batch([p for p, _ in examples]))
        return float(np.logaddexp(0, -margins).mean()), float((margins > 0).mean())
