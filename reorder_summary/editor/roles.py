"""What a sentence does in a meeting, by a linear model on the judge's meanings."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.errors import InputError
from reorder_summary.languages.language import Language
from reorder_summary.runtime.folder import MODELS_FOLDER
from reorder_summary.runtime.tokens import normalise

ROLES_FILE = MODELS_FOLDER / "judge" / "roles.json"
ROLES = ("decision", "substance", "procedure", "chat", "vague")


def features_of(texts: Sequence[str], meanings: Floats, language: Language) -> Floats:
    plain = (normalise(text, lowercase=False) for text in texts)
    cues = [[float(bool(language.patterns.decision.search(text))), 1] for text in plain]
    return np.hstack([meanings, np.array(cues, meanings.dtype)])


def role_logits(texts: Sequence[str], meanings: Floats, language: Language) -> Floats:
    """A column for each of `ROLES`."""
    return features_of(texts, meanings, language) @ _weights()


def as_chances(logits: Floats) -> Floats:
    return np.asarray(np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)))


@cache
def _weights() -> Floats:
    """`benchmarks/recipes/roles.py` fits them."""
    try:
        return np.array(json.loads(ROLES_FILE.read_bytes())["speech"]).T
    except (OSError, ValueError, KeyError):
        raise InputError(f"{ROLES_FILE}: missing or broken; install again") from None
