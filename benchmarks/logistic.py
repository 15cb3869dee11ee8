"""Logistic regression, for the recipes that fit a few numbers."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

Floats = NDArray[np.float64]


def fit_logistic(rows: Any, importance: Floats, penalty: float | Floats) -> Floats:
    """The weights that make every row's product with them positive. Negate a false row."""

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins = rows @ weights
        value = importance @ np.logaddexp(0, -margins) + (penalty * weights) @ weights / 2
        return float(value), penalty * weights - rows.T @ (importance * expit(-margins))

    return np.asarray(minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x)
