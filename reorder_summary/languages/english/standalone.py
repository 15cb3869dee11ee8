"""A small model of whether a sentence stands alone, or needs the one before it.

It is a logistic model, fitted by `benchmarks/recipes/standalone.py` on the labels that articles
give for free: a first sentence stands alone, and a later one needs its context more or less.
"""

from __future__ import annotations

import json
import math
from functools import cache, lru_cache
from importlib import resources

from reorder_summary.languages.english.datelines import dateline_length
from reorder_summary.languages.english.signs import AFTER_THE, find_signs
from reorder_summary.languages.english.words import STOP_WORDS
from reorder_summary.text.quotations import mask_quotations
from reorder_summary.text.words import split_words

_FLAGS = ("connective", "pronoun", "pointing", "quotation", "unattributed", "definites")


def features(sentence: str) -> set[str]:
    text = sentence[dateline_length(sentence) :]
    own = mask_quotations(text)
    words = split_words(own)
    shapes = [
        w.lower() if w.lower() in STOP_WORDS else "X" if w[0].isupper() else "x" for w in words
    ]
    signs = find_signs(text)
    return {
        "bias",
        f"length {min(len(text.split()) // 6, 6)}",
        f"names {min(shapes[1:].count('X'), 5)}",
        *(f"sign {flag}" for flag in _FLAGS if getattr(signs, flag)),
        *(f"opens {' '.join(shapes[:count])}" for count in (1, 2, 3)),
        *(f"has {shape}" for shape in shapes),
        *(f"the {noun}" for noun in AFTER_THE.findall(own)),
    }


@cache
def _weights() -> dict[str, float]:
    listing = resources.files("reorder_summary") / "models" / "standalone.json"
    return dict(json.loads(listing.read_bytes()))


@lru_cache(maxsize=4096)
def stands_alone(sentence: str) -> float:
    """From 0 to 1."""
    logit = math.fsum(_weights().get(feature, 0.0) for feature in features(sentence))
    return (1 + math.tanh(logit / 2)) / 2
