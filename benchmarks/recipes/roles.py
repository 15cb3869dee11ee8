"""Fit the roles of sentences in meetings: python -m benchmarks.recipes.roles"""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks.corpora import read_rows
from benchmarks.logistic import Floats, area_under_curve
from reorder_summary.editor.roles import ROLES, ROLES_FILE, as_chances, features_of
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.runtime.sentence_encoder import shipped_encoder

FOLDER = Path(__file__).parent.parent / "labels"
PENALTY, FOLDS = 0.3, 4


def fit(features: Floats, answers: Floats, penalty: float = PENALTY) -> Floats:
    shape = (features.shape[1], answers.shape[1])

    def loss(flat: Floats) -> tuple[float, Floats]:
        logs = log_softmax(features @ flat.reshape(shape), axis=1)
        slope = (features.T @ (np.exp(logs) - answers)).ravel() + penalty * flat
        return float(penalty * flat @ flat / 2 - (answers * logs).sum()), slope

    found = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B").x
    return np.asarray(found.reshape(shape))


def main() -> None:
    rows = read_rows(FOLDER / "speech.jsonl")
    texts = [row["text"] for row in rows]
    meanings = np.array([each.meaning for each in shipped_encoder("judge").read(texts)])
    features = features_of(texts, meanings, DEFAULT_LANGUAGE)
    answers = np.array([[row["label"] == role for role in ROLES] for row in rows], float)
    folds = np.unique([row["subject"] for row in rows], return_inverse=True)[1] % FOLDS
    chances = np.zeros_like(answers)
    for held in (folds == fold for fold in range(FOLDS)):
        chances[held] = as_chances(features[held] @ fit(features[~held], answers[~held]))
    right = np.mean(chances.argmax(axis=1) == answers.argmax(axis=1))
    areas = (area_under_curve(c, a > 0) for c, a in zip(chances.T, answers.T, strict=True))
    print(f"{right:.0%} right on unseen subjects;", end=" ")
    print(*(f"{role} AUC {area:.2f}" for role, area in zip(ROLES, areas, strict=True)))
    weights = fit(features, answers).T.round(3).tolist()
    ROLES_FILE.write_text(json.dumps({"speech": weights}) + "\n")


if __name__ == "__main__":
    main()
