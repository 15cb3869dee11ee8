"""What a training run can be told."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class TrainingSettings:
    """Everything that decides the weights. A run resumes only under the same settings."""

    method: str = "adjonly"
    encoder: str = "albert/albert-base-v2"
    recipe: str = "single"
    texts: int = 500
    epochs: int = 2
    batch_size: int = 16
    learning_rate: float = 3e-5
    max_tokens: int = 256
    seed: int = 0
    max_minutes: float | None = None
    token_budget: int | None = None
