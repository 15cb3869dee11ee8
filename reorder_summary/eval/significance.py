"""Confidence intervals and tests of significance, by resampling whole texts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 1000
SIGNIFICANCE = 0.05
FEWEST_TEXTS = 10
_SIGNS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Estimate:
    """A mean, with its 95% percentile interval."""

    value: float
    low: float
    high: float


def estimate(totals: ArrayLike, weights: ArrayLike = 1, *, seed: int = 0) -> Estimate:
    """Estimate sum(totals) / sum(weights), each of which has one entry for each text."""
    numerators, denominators = np.broadcast_arrays(np.asarray(totals, dtype=float), weights)
    rng = np.random.default_rng(seed)
    draws = (rng.integers(len(numerators), size=len(numerators)) for _ in range(RESAMPLES))
    resampled = np.array([numerators[draw].sum() / denominators[draw].sum() for draw in draws])
    low, high = np.quantile(resampled, [SIGNIFICANCE / 2, 1 - SIGNIFICANCE / 2])
    return Estimate(float(numerators.sum() / denominators.sum()), float(low), float(high))


def paired_p_value(
    differences: ArrayLike, *, seed: int = 0, resamples: int = RESAMPLES
) -> float | None:
    """The two-sided p that two systems do not differ, or None if there are too few texts.

    It is a permutation test: if they do not, each text's difference could as well have had the
    other sign. Unlike a bootstrap, this holds its level however few the texts are.
    """
    if np.size(differences) < FEWEST_TEXTS:
        return None
    # Rounding keeps floating-point noise from counting as a difference.
    totals = np.round(np.asarray(differences, dtype=float), 12)
    rng = np.random.default_rng(seed)
    blocks = np.array_split(range(resamples), resamples * len(totals) // _SIGNS_AT_ONCE + 1)
    signs = (2.0 * rng.integers(2, size=(len(block), len(totals))) - 1 for block in blocks)
    flipped = np.concatenate([each @ totals for each in signs])
    as_extreme = int((np.abs(flipped) >= abs(totals.sum()) * (1 - 1e-9)).sum())
    return (as_extreme + 1) / (resamples + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust for making all these comparisons at once (Holm 1979)."""
    ascending = np.argsort(p_values, kind="stable")
    scaled = np.array(p_values)[ascending] * np.arange(len(p_values), 0, -1)
    return list(np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(ascending)].tolist())


def is_significant(p_value: float | None) -> bool:
    """Whether a difference earns a star. One that was not tested does not."""
    return p_value is not None and p_value < SIGNIFICANCE
