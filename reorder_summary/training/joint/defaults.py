"""joint's default settings, and its words for a card."""

from __future__ import annotations

from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.training.settings import BILSTM, TrainingSettings

OUTPUT = "One pass gives the precedence and succession of every pair."
DEFAULTS = {
    "joint": TrainingSettings(
        method="joint",
        recipe=None,
        texts=0,
        epochs=1,
        batch_tokens=1024,
        learning_rate=4e-5,
        max_tokens=48,
    )
}


def choose(method: str, chosen: dict[str, Any]) -> TrainingSettings:
    if chosen.get("encoder") == BILSTM or "recipe" in chosen:
        raise InputError(f"joint reads whole texts with a transformer: no {BILSTM} or --recipe")
    return DEFAULTS["joint"]


def describe(settings: TrainingSettings, encoder_name: str) -> str:
    cut = f" cut to {settings.layers} layers" if settings.layers else ""
    return f"{encoder_name}{cut}, fine-tuned on whole sets of sentences"
