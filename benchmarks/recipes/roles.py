"""Fit the roles of sentences in meetings and reviews: python -m benchmarks.recipes.roles"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks.corpora import read_rows
from benchmarks.logistic import Floats, area_under_curve
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.reading.roles import LABELS, ROLES_FILE, as_chances, features_of
from reorder_summary.runtime.sentence_encoder import shipped_encoder
from reorder_summary.summarize.points import centred, clusters_of

FOLDER = Path(__file__).parent.parent / "labels"
PENALTY, FOLDS = 0.3, 4


def fit(features: Floats, answers: Floats) -> Floats:
    shape = (features.shape[1], answers.shape[1])

    def loss(flat: Floats) -> tuple[float, Floats]:
        logs = log_softmax(features @ flat.reshape(shape), axis=1)
        slope = (features.T @ (np.exp(logs) - answers)).ravel() + PENALTY * flat
        return float(PENALTY * flat @ flat / 2 - (answers * logs).sum()), slope

    found = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B").x
    return np.asarray(found.reshape(shape))


def report_points(rows: list[dict[str, Any]], meanings: Floats) -> None:
    """B-cubed precision and recall within each subject, with the true sides, at several cuts."""
    subjects, sides, points = (
        np.array([str(row[name]) for row in rows]) for name in ("subject", "label", "point")
    )
    for least in (0.05, 0.1, 0.15, 0.2, 0.3):
        scores = []
        for subject in set(subjects):
            vectors = centred(meanings[subjects == subject])
            for side in ("praise", "complaint"):
                own = sides[subjects == subject] == side
                found, true = clusters_of(vectors[own], least), points[subjects == subject][own]
                together, same = found[:, None] == found, true[:, None] == true
                both = (together & same).sum(axis=1)
                scores.append(np.column_stack([both / together.sum(1), both / same.sum(1)]))
        print(f"  points at {least}: {np.vstack(scores).mean(axis=0).round(2)}")


def main() -> None:
    fitted = {}
    for model, labels in LABELS.items():
        rows = read_rows(FOLDER / f"{model}.jsonl")
        texts = [row["text"] for row in rows]
        meanings = np.array([each.meaning for each in shipped_encoder("judge").read(texts)])
        features = features_of(model, texts, meanings, DEFAULT_LANGUAGE)
        answers = np.array([[row["label"] == label for label in labels] for row in rows], float)
        folds = np.unique([row["subject"] for row in rows], return_inverse=True)[1] % FOLDS
        chances = np.zeros_like(answers)
        for held in (folds == fold for fold in range(FOLDS)):
            chances[held] = as_chances(features[held] @ fit(features[~held], answers[~held]))
        right = np.mean(chances.argmax(axis=1) == answers.argmax(axis=1))
        areas = (area_under_curve(c, a > 0) for c, a in zip(chances.T, answers.T, strict=True))
        print(f"{model}: {right:.0%} right on unseen subjects;", end=" ")
        print(*(f"{label} AUC {area:.2f}" for label, area in zip(labels, areas, strict=True)))
        if model == "remarks":
            report_points(rows, meanings)
        fitted[model] = fit(features, answers).T.round(3).tolist()
    ROLES_FILE.write_text(json.dumps(fitted) + "\n")


if __name__ == "__main__":
    main()
