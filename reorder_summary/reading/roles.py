"""What a sentence does in a meeting or a review, by linear models on the judge's meanings."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache

import numpy as np

from reorder_summary.errors import InputError
from reorder_summary.languages.language import Language
from reorder_summary.reading.fitted import Floats
from reorder_summary.runtime.folder import MODELS_FOLDER

ROLES_FILE = MODELS_FOLDER / "judge" / "roles.json"
LABELS = {
    "speech": ("decision", "substance", "procedure", "chat", "vague"),
    "remarks": ("complaint", "neither", "praise"),
}


def features_of(model: str, texts: Sequence[str], meanings: Floats, language: Language) -> Floats:
    if model == "speech":
        cues = [[float(bool(language.wording.decision.search(text))), 1] for text in texts]
    else:
        cues = [[tone, abs(tone), 1] for tone in map(language.tone, texts)]
    return np.hstack([meanings, np.array(cues, meanings.dtype)])


def role_logits(model: str, texts: Sequence[str], meanings: Floats, language: Language) -> Floats:
    """A column for each of the model's `LABELS`."""
    return features_of(model, texts, meanings, language) @ _weights()[model]


def as_chances(logits: Floats) -> Floats:
    return np.asarray(np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)))


@cache
def _weights() -> dict[str, Floats]:
    """`benchmarks/recipes/roles.py` fits them."""
    try:
        return {
            name: np.array(rows).T for name, rows in json.loads(ROLES_FILE.read_bytes()).items()
        }
    except (OSError, ValueError):
        raise InputError(f"{ROLES_FILE}: missing or broken; install again") from None
