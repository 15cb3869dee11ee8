"""Order a set from one pass over all of it, and from what is known of its sources."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from reorder_summary.reorder.decoders import Logits, find_decoder, flowing, probabilities
from reorder_summary.reorder.explanation import Confidence
from reorder_summary.reorder.joint_reader import Relations
from reorder_summary.reorder.learned import LearnedReorderer, confidence_from, texts_of
from reorder_summary.reorder.origins import with_origins
from reorder_summary.reorder.packing import even_runs
from reorder_summary.text.types import Sentence

Reader = Callable[[Sequence[str]], Relations]

OWN_DECODER = "beam"
# The head's memory grows with the square of this.
LARGEST_BLOCK = 256


def blocks(count: int) -> list[range]:
    return even_runs(count, math.ceil(count / LARGEST_BLOCK))


class JointReorderer(LearnedReorderer):
    def __init__(self, name: str, read: Reader, decoder: str = OWN_DECODER) -> None:
        self.name = name
        self.read = read
        self.decoder = decoder
        self._plain_decoder = None if decoder == OWN_DECODER else find_decoder(decoder)

    def _relate(self, sentences: list[Sentence]) -> Relations:
        found = self.read(texts_of(sentences))
        return Relations(with_origins(found.precedence, sentences), found.succession)

    def _precedence(self, sentences: list[Sentence]) -> Logits | None:
        return self._relate(sentences).precedence if len(sentences) <= LARGEST_BLOCK else None

    def _decide(self, sentences: list[Sentence], first: int | None) -> tuple[list[int], Confidence]:
        if len(sentences) > LARGEST_BLOCK:
            return self._decide_in_blocks(sentences)
        found = self._relate(sentences)
        if self._plain_decoder:
            order = self._plain_decoder(found.precedence)
        else:
            order = flowing(found.precedence, found.succession, first)
        return order, confidence_from(found.precedence)

    def _decide_in_blocks(self, sentences: list[Sentence]) -> tuple[list[int], Confidence]:
        """Rank each sentence within an arbitrary block, then order each stretch of the ranking."""
        runs = blocks(len(sentences))
        lateness = [
            probabilities(self._relate(sentences[run.start : run.stop]).precedence).mean(axis=0)
            for run in runs
        ]
        ranking = np.argsort(np.concatenate(lateness), kind="stable").tolist()
        order: list[int] = []
        steps: dict[tuple[int, int], float | None] = {}
        for run in runs:
            members = sorted(ranking[run.start : run.stop])
            within, confidence = self._decide([sentences[index] for index in members], None)
            order += (members[index] for index in within)
            for a, b in pairwise(within):
                steps[members[a], members[b]] = confidence(a, b)
        return order, lambda a, b: steps.get((a, b))
