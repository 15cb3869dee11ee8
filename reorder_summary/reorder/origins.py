"""Weigh a model's opinion of the text together with sources, positions and dates.

Each pair is judged on what is known of both its sentences, by one of two logistic regressions.
`benchmarks/recipes/origin_weights.py` fits them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from reorder_summary.reorder.decoders import Logits
from reorder_summary.text.types import Sentence

Weights = Mapping[str, float]
Mask = NDArray[np.bool_]

UNDATED: Weights = {"text": 1.0, "in_source": 1.0, "depth": 0.3, "lead": 0.0}
DATED: Weights = {"text": 1.0, "in_source": 1.0, "depth": 0.1, "date": 1.0}


def with_origins(
    text: Logits, sentences: Sequence[Sentence], undated: Weights = UNDATED, dated: Weights = DATED
) -> Logits:
    cues = find_cues(text, sentences)
    has_places, has_dates = known_pairs(sentences)
    logits = text
    for known, weights in ((has_places, undated), (has_dates, dated)):
        logits = np.where(known, sum(cues[name] * w for name, w in weights.items()), logits)
    return logits


def known_pairs(sentences: Sequence[Sentence]) -> tuple[Mask, Mask]:
    """Which pairs have positions, and which have dates. One date for all says nothing."""
    dates_differ = len({sentence.date for sentence in sentences} - {None}) > 1
    places = np.array([sentence.position is not None for sentence in sentences])
    dates = np.array([dates_differ and sentence.date is not None for sentence in sentences])
    return np.outer(places, places), np.outer(dates, dates)


def find_cues(text: Logits, sentences: Sequence[Sentence]) -> dict[str, Logits]:
    """Each is above 0 where it puts the row's sentence first, and 0 where it is unknown."""
    sources = np.array([sentence.source for sentence in sentences], dtype=object)
    same_source = (sources[:, None] == sources) & np.not_equal(sources, np.array(None))
    positions = [sentence.position for sentence in sentences]
    depth = _rises(None if position is None else math.log(position + 1) for position in positions)
    return {
        "text": text,
        "in_source": np.sign(depth) * same_source,
        "depth": depth,
        "lead": _rises(None if position is None else position > 0 for position in positions),
        "date": np.sign(_rises(s.date.toordinal() if s.date else None for s in sentences)),
    }


def _rises(values: Iterable[float | None]) -> Logits:
    known = np.array(list(values), dtype=float)
    return np.asarray(np.nan_to_num(known - known[:, None]))
