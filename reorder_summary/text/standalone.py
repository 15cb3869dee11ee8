"""A small model of whether a sentence stands alone, or needs the one before it.

It is a logistic model, fitted by `benchmarks/recipes/standalone.py` on the labels that articles
give for free: a first sentence stands alone, and a later one needs its context more or less.
"""

from __future__ import annotations

import json
import math
from functools import cache, lru_cache
from importlib import resources

from reorder_summary.text.datelines import dateline_length
from reorder_summary.text.people import Naming
from reorder_summary.text.quotations import mask_quotations
from reorder_summary.text.references import AFTER_THE, find_signs
from reorder_summary.text.terms import split_words, stop_words

_FLAGS = ("connective", "pronoun", "pointing", "quotation", "unattributed", "definites")


def features(sentence: str) -> set[str]:
    text = sentence[dateline_length(sentence) :]
    own = mask_quotations(text)
    words = split_words(own)
    stops = stop_words()
    shapes = [w.lower() if w.lower() in stops else "X" if w[0].isupper() else "x" for w in words]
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


def opening_faults(sentence: str, naming: Naming, position: int | None) -> float:
    """How badly it would open a text: 0 if not at all, and about 1 for each plain fault."""
    signs = find_signs(sentence)
    plain = (signs.needs_previous, signs.quotation, signs.fragment, bool(naming.assumes))
    doubt = 0.7 * bool(signs.definites) + max(0.5 - stands_alone(sentence), 0)
    # A writer made the lead to be read first, whatever it looks like.
    return sum(plain) + (
        0.3 * doubt if position == 0 else doubt + 0.2 + 0.05 * min(position or 0, 3)
    )
