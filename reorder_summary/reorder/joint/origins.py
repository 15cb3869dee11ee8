"""Weigh a model's opinion of the text together with sources, positions and dates.

Each pair is judged on what is known of both its sentences, and on their text alone if nothing is.
`benchmarks/recipes/origin_weights.py` fits the weights.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np

from reorder_summary.reorder.decoders import Logits
from reorder_summary.types import Sentence

WEIGHTS = {"text": 0.5, "in_source": 0.79, "depth": 0.11, "main_source": 0.8, "date": 3.0}


def with_origins(
    text: Logits, sentences: Sequence[Sentence], weights: Mapping[str, float] = WEIGHTS
) -> Logits:
    cues = find_cues(text, sentences)
    placed = np.array([sentence.position is not None for sentence in sentences])
    known = np.outer(placed, placed) | (cues["date"] != 0)
    return np.where(known, sum(cues[name] * weight for name, weight in weights.items()), text)


def find_cues(text: Logits, sentences: Sequence[Sentence]) -> dict[str, Logits]:
    """Each is above 0 where it puts the row's sentence first, and 0 where it is unknown."""
    sources = np.array([sentence.source for sentence in sentences], dtype=object)
    same_source = (sources[:, None] == sources) & np.not_equal(sources, np.array(None))
    positions = [sentence.position for sentence in sentences]
    depth = column_minus_row(
        [None if position is None else math.log(position + 1) for position in positions]
    )
    # A summary tends to open with the source that gives it the most sentences.
    shares = [share or None for share in same_source.mean(axis=1).tolist()]
    return {
        "text": text,
        "in_source": np.sign(depth) * same_source,
        "depth": depth,
        "main_source": -column_minus_row(shares),
        "date": np.sign(
            column_minus_row([s.date.toordinal() if s.date else None for s in sentences])
        ),
    }


def column_minus_row(values: object) -> Logits:
    """By how much the column's value exceeds the row's, and 0 where either is unknown."""
    known = np.asarray(values, dtype=float)
    return np.asarray(np.nan_to_num(known - known[:, None]))
