"""The chance of each fault and merit, by the logistic models in `models/picking.json`."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reorder_summary.errors import InputError
from reorder_summary.runtime.folder import MODELS_FOLDER

Floats = NDArray[np.float64]
Features = Mapping[str, Any]
"""Arrays whose shapes broadcast together."""

WEIGHTS_FILE = MODELS_FOLDER / "picking.json"


@cache
def fitted_weights() -> dict[str, dict[str, float]]:
    """By model, and then by feature. `benchmarks/recipes/picking.py` fits them."""
    try:
        return dict(json.loads(WEIGHTS_FILE.read_bytes()))
    except (OSError, ValueError):
        raise InputError(f"{WEIGHTS_FILE}: missing or broken; install again") from None


def log_odds(model: str, features: Features) -> Floats:
    weights = fitted_weights()[model]
    return np.asarray(sum((weights[name] * x for name, x in features.items()), weights["bias"]))


def chance(model: str, features: Features) -> Floats:
    return np.asarray(-np.expm1(-risk(model, features)))


def risk(model: str, features: Features) -> Floats:
    """Minus the log of the chance that the fault is absent, so that risks add up."""
    return np.asarray(np.logaddexp(0, log_odds(model, features)))


def logit_of(chances: Floats) -> Floats:
    bounded = np.clip(chances, 0.01, 0.99)
    return np.asarray(np.log(bounded / (1 - bounded)))
