"""A learned score of a summary's order. Unlike the coherence metric, it sees direction."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from reorder_summary.arrays import probabilities
from reorder_summary.batching import MOST_WORKERS
from reorder_summary.editor.order_features import Relations
from reorder_summary.errors import InputError
from reorder_summary.licensing import refuse_if_commercial
from reorder_summary.reorder.base import canonical_order
from reorder_summary.reorder.joint import JointReorderer, blocks
from reorder_summary.reorder.pairwise import PairwiseReorderer
from reorder_summary.reorder.registry import SHIPPED_MODELS, load_reorderer
from reorder_summary.runtime.folder import MODELS_FOLDER, fingerprint
from reorder_summary.types import Sentence, Signature, as_sentences

ORDER_SCORE_VERSION = 2
# Fitted by benchmarks/recipes/order_score.py, for the shipped models.
FITTED_WEIGHTS = {"precedence": 1.37, "succession": 1.36, "neighbours": 1.5}
OTHER_MODELS_WEIGHTS = {"precedence": 1.0, "succession": 0.5}
NEIGHBOURS_MODEL = "adjonly"
_REMEMBERED_PAIRS = 1024


def order_terms(found: Relations) -> dict[str, float]:
    """Each is positive if the model prefers the order of the rows to a shuffle."""
    precedence, succession = found.precedence, found.succession
    others = ~np.eye(len(precedence), dtype=bool)
    flow = np.diagonal(succession, 1).mean() - succession[others].mean()
    return {"precedence": float(precedence[np.triu(others)].mean()), "succession": float(flow)}


# The order score and the rating, of every order of one set, all need the same pass.
@lru_cache(maxsize=2 * MOST_WORKERS)
def _read_with_shipped(texts: tuple[str, ...]) -> Relations:
    joint = load_reorderer("joint")
    assert isinstance(joint, JointReorderer) and joint.read
    return joint.read(texts)


def relations_as_given(
    texts: Sequence[str], read: Callable[[tuple[str, ...]], Relations] = _read_with_shipped
) -> Relations:
    """The model reads the canonical order, so the given one cannot sway it."""
    canonical = canonical_order([Sentence(text) for text in texts])
    found = read(tuple(texts[index] for index in canonical))
    given = np.ix_(np.argsort(canonical), np.argsort(canonical))
    return Relations(found.precedence[given], found.succession[given])


class _Neighbours:
    """A pair model's opinion of each step. It reads two sentences as running text, unlike joint."""

    def __init__(self) -> None:
        model = load_reorderer(NEIGHBOURS_MODEL)
        assert isinstance(model, PairwiseReorderer)
        self._step = lru_cache(_REMEMBERED_PAIRS)(lambda pair: model.score_pairs([pair])[0])
        self.signature = f"{NEIGHBOURS_MODEL}@{fingerprint(MODELS_FOLDER / NEIGHBOURS_MODEL)}"

    def logit(self, sentences: Sequence[Sentence]) -> float:
        return float(np.mean([self._step((a.text, b.text)) for a, b in pairwise(sentences)]))


class OrderScorer:
    """Scores from 0 to 1, where a shuffle gets about 0.5. It reads the text alone.

    The shipped adjonly helps the shipped joint. A model of your own judges without it.
    """

    def __init__(self, model: str | os.PathLike[str] = "joint") -> None:
        if model == "joint":
            refuse_if_commercial("the order score", "leave it out with --no-order")
        loaded = load_reorderer(model)
        if not (isinstance(loaded, JointReorderer) and loaded.read):
            raise InputError(f"the order score needs a joint model, which {loaded.name!r} is not")
        is_shipped = model in SHIPPED_MODELS
        self._model = model if is_shipped else Path(model).absolute()
        self._read = (
            _read_with_shipped if model == "joint" else lru_cache(MOST_WORKERS)(loaded.read)
        )
        folder = MODELS_FOLDER / model if is_shipped else Path(model)
        self._neighbours = _Neighbours() if model == "joint" else None
        helper = f"+{self._neighbours.signature}" if self._neighbours else ""
        models = f"joint@{fingerprint(folder)}{helper}"
        self.signature = Signature.of({"order": models, "version": ORDER_SCORE_VERSION})

    def __reduce__(self) -> tuple[Any, ...]:
        return OrderScorer, (self._model,)

    def score(self, sentences: Iterable[object]) -> float | None:
        """None for fewer than two sentences."""
        texts = [Sentence(sentence.text) for sentence in as_sentences(sentences)]
        if len(texts) < 2:
            return None
        weights = FITTED_WEIGHTS if self._neighbours else OTHER_MODELS_WEIGHTS
        logit = sum(weights[name] * term for name, term in self.terms(texts).items())
        return float(probabilities(np.array(logit)))

    def terms(self, sentences: Sequence[Sentence]) -> dict[str, float]:
        """What the score weighs, for two sentences or more."""
        texts = [sentence.text for sentence in sentences]
        # Each block takes every n-th sentence of a very long text, so that it spans all of it.
        stride = len(blocks(len(texts)))
        parts = [
            order_terms(relations_as_given(texts[n::stride], self._read)) for n in range(stride)
        ]
        terms = {name: fmean(part[name] for part in parts) for name in parts[0]}
        return terms | (
            {"neighbours": self._neighbours.logit(sentences)} if self._neighbours else {}
        )
