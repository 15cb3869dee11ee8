"""What a training run can be told, and each method's defaults."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from reorder_summary.errors import InputError

BILSTM = "bilstm"
OPTIMIZERS = ("adamw", "adam", "adadelta")
POINTER_VARIANTS = ("full", "baseline", "msa", "mtl")
POINTER_MODULES = ("future", "history-1", "history-2")
ATTENTION_HEADS = 4
BILSTM_ADAM_RATE = 1e-3

# The first of a method's recipes is its default.
_METHOD_RECIPES = {
    "adjonly": ("single", "swapped", "touching", "paper"),
    "allpairs": ("all", "near"),
}
_POINTER_ONLY = ("variant", "without", "pair_loss_weight")
_JOINT_ONLY = ("batch_tokens", "layers")
_BILSTM_ONLY = ("hidden_size", "vectors")


@dataclass(frozen=True)
class TrainingSettings:
    """Everything that decides the weights. A run resumes only under the same settings."""

    method: str = "adjonly"
    encoder: str = "albert/albert-base-v2"
    recipe: str | None = "single"
    texts: int = 500
    epochs: int = 2
    batch_size: int = 16
    optimizer: str = "adamw"
    learning_rate: float = 3e-5
    max_tokens: int = 256
    seed: int = 0
    max_minutes: float | None = None
    token_budget: int | None = None
    freeze: int | None = None
    """How many of a transformer's lowest blocks keep their weights, with its embeddings."""
    hidden_size: int | None = None
    """The width of a biLSTM's sentence vector, half of it from each direction."""
    vectors: str | None = None
    variant: str | None = None
    without: tuple[str, ...] = ()
    pair_loss_weight: float | None = None
    batch_tokens: int | None = None
    """If set, a batch takes texts up to this many tokens, and `batch_size` does not apply."""
    layers: int | None = None
    """How many of the encoder's layers are kept, or how often ALBERT repeats its one."""

    @property
    def reads_words(self) -> bool:
        return self.encoder == BILSTM


_JOINT = TrainingSettings(
    method="joint",
    recipe=None,
    texts=0,
    epochs=1,
    batch_tokens=1024,
    learning_rate=4e-5,
    max_tokens=48,
)
_TRANSFORMER_PAIRS = TrainingSettings()
# Shen and Baldwin, section 3.3.
_BILSTM_PAIRS = TrainingSettings(
    encoder=BILSTM,
    texts=0,
    epochs=10,
    batch_size=128,
    optimizer="adam",
    learning_rate=BILSTM_ADAM_RATE,
    hidden_size=256,
)
# Yin et al., "Setting". They name no number of epochs, and their weight varies with the corpus.
_POINTER = TrainingSettings(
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
DEFAULTS = {
    "joint": _JOINT,
    "adjonly and allpairs": _TRANSFORMER_PAIRS,
    f"a {BILSTM} pair model": _BILSTM_PAIRS,
    "pointer": _POINTER,
}
"""By what they apply to, as `--help` words it."""


def choose_settings(method: str, **choices: Any) -> TrainingSettings:
    """The method's defaults, with each choice that is not None or empty in place of its own."""
    chosen = {name: value for name, value in choices.items() if value not in (None, ())}
    defaults = _defaults(method, chosen)
    if defaults.variant is None:
        _refuse(chosen, _POINTER_ONLY, "pointer")
    if defaults.batch_tokens is None:
        _refuse(chosen, _JOINT_ONLY, "joint")
    if defaults.reads_words:
        _refuse(chosen, ("freeze",), "a transformer")
    else:
        _refuse(chosen, _BILSTM_ONLY, f"pointer and --encoder {BILSTM}")
    if chosen.get("hidden_size", 0) % ATTENTION_HEADS:
        raise InputError(f"--hidden-size must be a multiple of {ATTENTION_HEADS}")
    if "batch_size" in chosen:
        if "batch_tokens" in chosen:
            raise InputError("give --batch-size or --batch-tokens, not both")
        chosen["batch_tokens"] = None
    # Adadelta's rate is a multiplier near 1, a thousand times too much for Adam.
    if chosen.get("optimizer", defaults.optimizer) != defaults.optimizer:
        adam_rate = BILSTM_ADAM_RATE if defaults.reads_words else defaults.learning_rate
        chosen.setdefault("learning_rate", 1.0 if chosen["optimizer"] == "adadelta" else adam_rate)
    return replace(defaults, **chosen)


def _defaults(method: str, chosen: dict[str, Any]) -> TrainingSettings:
    if method == "joint":
        if chosen.get("encoder") == BILSTM or "recipe" in chosen:
            raise InputError(f"joint reads whole texts with a transformer: no {BILSTM} or --recipe")
        return _JOINT
    if method == "pointer":
        if chosen.get("encoder", BILSTM) != BILSTM or "recipe" in chosen:
            raise InputError("pointer reads whole texts with a biLSTM: drop --encoder and --recipe")
        if "without" in chosen and chosen.get("variant") in ("baseline", "msa"):
            raise InputError(f"--variant {chosen['variant']} has no module for --without to remove")
        return _POINTER
    recipes = _METHOD_RECIPES[method]
    if (recipe := chosen.get("recipe", recipes[0])) not in recipes:
        raise InputError(f"{method} has no recipe {recipe!r}; choose from {', '.join(recipes)}")
    defaults = _BILSTM_PAIRS if chosen.get("encoder") == BILSTM else _TRANSFORMER_PAIRS
    return replace(defaults, method=method, recipe=recipes[0])


def _refuse(chosen: dict[str, Any], names: tuple[str, ...], meant_for: str) -> None:
    for name in names:
        if name in chosen:
            raise InputError(f"--{name.replace('_', '-')} applies only to {meant_for}")
