"""The array types that the package shares, and conversions between logits and chances."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


def probabilities(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def as_chances(logits: Floats) -> Floats:
    """The softmax of each row."""
    return np.asarray(np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)))


def logit_of(chances: Floats) -> Floats:
    bounded = np.clip(chances, 0.01, 0.99)
    return np.asarray(np.log(bounded / (1 - bounded)))


def surprise(logits: Floats, allowed: Flags) -> Floats:
    """Minus the log of each logit's share among the allowed ones of its row."""
    total = np.logaddexp.reduce(np.where(allowed, logits, -np.inf), axis=-1, keepdims=True)
    return np.asarray(total - logits)
