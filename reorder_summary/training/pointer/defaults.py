"""The pointer network's default settings, and its words for a card."""

from __future__ import annotations

from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.training.settings import BILSTM, TrainingSettings

OUTPUT = "It picks each next sentence from those that remain."
# Yin et al., "Setting". They name no number of epochs, and their weight varies with the corpus.
DEFAULTS = {
    "pointer": TrainingSettings(
        method="pointer",
        encoder=BILSTM,
        recipe=None,
        texts=0,
        epochs=20,
        batch_size=64,
        optimizer="adadelta",
        learning_rate=1.0,
        hidden_size=512,
        variant="full",
        pair_loss_weight=0.4,
    )
}
_VARIANTS = {
    "full": "with pairwise modules",
    "baseline": "with no pairwise modules",
    "msa": "with a masked self-attention decoder",
    "mtl": "trained beside pairwise modules",
}


def choose(method: str, chosen: dict[str, Any]) -> TrainingSettings:
    if chosen.get("encoder", BILSTM) != BILSTM or "recipe" in chosen:
        raise InputError("pointer reads whole texts with a biLSTM: drop --encoder and --recipe")
    if "without" in chosen and chosen.get("variant") in ("baseline", "msa"):
        raise InputError(f"--variant {chosen['variant']} has no module for --without to remove")
    return DEFAULTS["pointer"]


def describe(settings: TrainingSettings, encoder_name: str) -> str:
    without = f", less {' and '.join(settings.without)}" if settings.without else ""
    return f"A biLSTM pointer network {_VARIANTS[str(settings.variant)]}{without}"
