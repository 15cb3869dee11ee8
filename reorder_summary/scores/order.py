"""A learned score of a summary's order. Unlike the coherence metric, it sees direction."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from reorder_summary.batching import MOST_WORKERS
from reorder_summary.errors import InputError
from reorder_summary.licensing import refuse_if_commercial
from reorder_summary.readers.sentences import as_sentences
from reorder_summary.registry import SHIPPED_MODELS, shared_reorderer
from reorder_summary.reorder.base import canonical_order
from reorder_summary.reorder.decoders import probabilities
from reorder_summary.reorder.joint.network import Relations
from reorder_summary.reorder.joint.reorderer import JointReorderer, blocks
from reorder_summary.reorder.pairwise.reorderer import PairwiseReorderer
from reorder_summary.runtime.folder import MODELS_FOLDER, fingerprint
from reorder_summary.signature import Signature
from reorder_summary.types import Sentence

ORDER_SCORE_VERSION = 1
SUCCESSION_WEIGHT = 0.5
NEIGHBOURS_MODEL = "adjonly"
_REMEMBERED_PAIRS = 1024


def order_logit(found: Relations) -> float:
    """Positive if the model prefers the order of the rows to a shuffle."""
    precedence, succession = found.precedence, found.succession
    others = ~np.eye(len(precedence), dtype=bool)
    flow = np.diagonal(succession, 1).mean() - succession[others].mean()
    return float(precedence[np.triu(others)].mean() + SUCCESSION_WEIGHT * flow)


# The order score and the rating, of every order of one set, all need the same pass.
@lru_cache(maxsize=2 * MOST_WORKERS)
def _read_with_shipped(texts: tuple[str, ...]) -> Relations:
    joint = shared_reorderer("joint")
    assert isinstance(joint, JointReorderer)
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
        model = shared_reorderer(NEIGHBOURS_MODEL)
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
        loaded = shared_reorderer(model)
        if not isinstance(loaded, JointReorderer):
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
        # Each block takes every n-th sentence of a very long text, so that it spans all of it.
        stride = len(blocks(len(texts)))
        logits = [self._logit(texts[start::stride]) for start in range(stride)]
        steps = self._neighbours.logit(texts) if self._neighbours else 0.0
        return float(probabilities(np.array(logits).mean() + steps))

    def _logit(self, sentences: list[Sentence]) -> float:
        found = relations_as_given([sentence.text for sentence in sentences], self._read)
        return order_logit(found)
