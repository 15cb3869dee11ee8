"""Logistic regression, for the recipes that fit a few numbers."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_softmax
from scipy.stats import mannwhitneyu

Floats = NDArray[np.float64]


def fit_logistic(
    rows: Any, importance: Floats, penalty: float | Floats, centre: float | Floats = 0.0
) -> Floats:
    """The weights that make every row's product with them positive. Negate a false row.

    The penalty draws them towards `centre`.
    """

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins, pull = rows @ weights, penalty * (weights - centre)
        value = importance @ np.logaddexp(0, -margins) + pull @ (weights - centre) / 2
        return float(value), pull - rows.T @ (importance * expit(-margins))

    return np.asarray(minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x)


def fit_softmax(features: Floats, answers: Floats, penalty: float) -> Floats:
    """A column of weights for each class. `answers` has each row's share of each."""
    shape = (features.shape[1], answers.shape[1])

    def loss(flat: Floats) -> tuple[float, Floats]:
        logs = log_softmax(features @ flat.reshape(shape), axis=1)
        slope = (features.T @ (np.exp(logs) - answers)).ravel() + penalty * flat
        return float(penalty * flat @ flat / 2 - (answers * logs).sum()), slope

    found = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B").x
    return np.asarray(found.reshape(shape))


def area_under_curve(scores: Any, is_true: Any) -> float:
    """The chance that a true row scores above a false one."""
    ahead = mannwhitneyu(scores[is_true], scores[~is_true]).statistic
    return float(ahead / is_true.sum() / (~is_true).sum())
