"""What a finished run has found."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from reorder_summary.reorder.base import Reorderer
from reorder_summary.training.data import TrainingData

Tau = Callable[[Sequence[int]], float]


@dataclass(frozen=True)
class Decoding:
    decoder: str
    both_directions: bool
    tau: float
    blend_share: float = 0.0
    of_torch: bool = False
    """Whether `tau` was measured with the torch weights, and not with the exported file."""


@dataclass(frozen=True)
class ExportJob:
    """All that a method needs to write its files and measure them."""

    data: TrainingData
    out: Path
    tau: Tau
    on_progress: Callable[[float], None]
    pointer: Reorderer | None = None
