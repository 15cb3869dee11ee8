"""The pair models' default settings, and their words for a card."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.training.pairwise.recipes import METHOD_RECIPES
from reorder_summary.training.settings import BILSTM, BILSTM_ADAM_RATE, TrainingSettings

OUTPUT = "It gives the log-odds that one sentence precedes another."
_TRANSFORMER = TrainingSettings()
# Shen and Baldwin, section 3.3.
_BILSTM = TrainingSettings(
    encoder=BILSTM,
    texts=0,
    epochs=10,
    batch_size=128,
    optimizer="adam",
    learning_rate=BILSTM_ADAM_RATE,
    hidden_size=256,
)
DEFAULTS = {"adjonly and allpairs": _TRANSFORMER, f"a {BILSTM} pair model": _BILSTM}
_TRAINED_ON = {"adjonly": "adjacent text", "allpairs": "all pairs of sentences"}


def choose(method: str, chosen: dict[str, Any]) -> TrainingSettings:
    recipes = METHOD_RECIPES[method]
    if (recipe := chosen.get("recipe", recipes[0])) not in recipes:
        raise InputError(f"{method} has no recipe {recipe!r}; choose from {', '.join(recipes)}")
    defaults = _BILSTM if chosen.get("encoder") == BILSTM else _TRANSFORMER
    return replace(defaults, method=method, recipe=recipes[0])


def describe(settings: TrainingSettings, encoder_name: str) -> str:
    model = "A biLSTM, trained" if settings.reads_words else f"{encoder_name}, fine-tuned"
    return f"{model} on {_TRAINED_ON[settings.method]}"
