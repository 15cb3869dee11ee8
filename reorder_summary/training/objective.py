"""What the optimisation loop needs from a method, and the batching that the methods share."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

import torch

from reorder_summary.training.pairwise.recipes import Text
from reorder_summary.training.settings import TrainingSettings

Example = TypeVar("Example")

BATCHES_SORTED_TOGETHER = 64


class Objective(Protocol[Example]):
    accuracy_name: str

    @property
    def model(self) -> torch.nn.Module: ...

    def parameter_groups(self) -> list[dict[str, Any]]:
        """The optimiser's groups, each with its peak `lr`."""

    def examples(self, texts: Sequence[Text], rng: random.Random) -> list[Example]:
        """One epoch's examples."""

    def size(self, example: Example) -> int:
        """Examples of like size share a batch, to save padding."""

    def loss(self, batch: Sequence[Example]) -> tuple[torch.Tensor, int]:
        """The loss, and the number of tokens read."""

    def validate(self, texts: Sequence[Text]) -> tuple[float, float]:
        """The loss and the accuracy."""


def plan_batches(
    objective: Objective[Example], texts: Sequence[Text], settings: TrainingSettings
) -> list[list[Example]]:
    """Every batch of the run."""
    rng = random.Random(settings.seed)
    plan = []
    for _ in range(settings.epochs):
        examples = objective.examples(texts, rng)
        rng.shuffle(examples)
        if settings.batch_tokens:
            batches = batch_by_tokens(examples, objective.size, settings.batch_tokens)
        else:
            batches = batch_by_size(examples, objective.size, settings.batch_size)
        rng.shuffle(batches)
        plan += batches
    return plan


def batch_by_tokens(
    examples: Sequence[Example], size_of: Callable[[Example], int], tokens: int
) -> list[list[Example]]:
    """Batches of like-sized examples, each as near to `tokens` as whole examples allow."""
    batches: list[list[Example]] = []
    for example in sorted(examples, key=size_of):
        if not batches or (len(batches[-1]) + 0.5) * size_of(example) > tokens:
            batches.append([])
        batches[-1].append(example)
    return batches


def batch_by_size(
    examples: Sequence[Example], size_of: Callable[[Example], int], batch_size: int
) -> list[list[Example]]:
    batches = []
    pool_size = batch_size * BATCHES_SORTED_TOGETHER
    for start in range(0, len(examples), pool_size):
        pool = sorted(examples[start : start + pool_size], key=size_of)
        batches += [pool[first : first + batch_size] for first in range(0, len(pool), batch_size)]
    return batches
