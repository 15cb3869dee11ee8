"""Bootstrap confidence intervals, resampling whole texts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000
SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Estimate:
    """A mean, with its 95% percentile interval."""

    value: float
    low: float
    high: float


def estimate(totals: ArrayLike, weights: ArrayLike = 1, *, seed: int = 0) -> Estimate:
    """Estimate sum(totals) / sum(weights), each of which has one entry for each text."""
    value, resampled = _resample(totals, weights, seed)
    low, high = np.quantile(resampled, [SIGNIFICANCE / 2, 1 - SIGNIFICANCE / 2])
    return Estimate(value, float(low), float(high))


def _resample(
    totals: ArrayLike, weights: ArrayLike, seed: int
) -> tuple[float, NDArray[np.float64]]:
    numerators, denominators = np.broadcast_arrays(np.asarray(totals, dtype=float), weights)
    rng = np.random.default_rng(seed)
    draws = (rng.integers(len(numerators), size=len(numerators)) for _ in range(RESAMPLES))
    resampled = np.array([numerators[draw].sum() / denominators[draw].sum() for draw in draws])
    return float(numerators.sum() / denominators.sum()), resampled
