"""What a model is loaded from, and with which settings."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from reorder_summary.reorder.base import Reorderer


@dataclass(frozen=True)
class ModelSpec:
    folder: Path
    name: str
    decoder: str | None = None
    max_sentences: int | None = None
    device: str = "cpu"
    reload: Callable[[], Reorderer] | None = None
    """The call that the model is pickled as."""
