"""Order by pair preferences: the decoders, and the two models that score each pair.

adjonly and allpairs are from Prabhumoye et al. 2020, and Shen and Baldwin 2021.

Every decoder takes an antisymmetric matrix: `logits[i, j]` is the log-odds that i precedes j.
Ties go to the lower index, so callers number their sentences by content (`canonical_order`).
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from reorder_summary.arrays import Floats, probabilities
from reorder_summary.editor.search import cheapest_path
from reorder_summary.errors import InputError
from reorder_summary.options import Options
from reorder_summary.reorder.base import (
    Arrangement,
    Confidence,
    LearnedReorderer,
    Pair,
    Task,
    unstated,
)
from reorder_summary.runtime.folder import WEIGHTS_FILE, ModelConfig
from reorder_summary.runtime.session import Graph, TextTokenizer, load_tokenizer, score_in_batches

Decoder = Callable[[Floats], list[int]]

EXACT_UP_TO = 16
BEAM_WIDTH = 256


def topological(logits: Floats) -> list[int]:
    """Sort topologically (Prabhumoye et al. 2020), giving up the least confident edges first.

    The published decoder breaks cycles by depth-first search, which depends on the numbering.
    """
    rows, columns = np.triu_indices(len(logits), 1)
    reaches = np.eye(len(logits), dtype=bool)
    for edge in np.argsort(-np.abs(logits[rows, columns]), kind="stable"):
        first, second = int(rows[edge]), int(columns[edge])
        if logits[first, second] < 0:
            first, second = second, first
        if not reaches[second, first] and not reaches[first, second]:
            reaches[reaches[:, first]] |= reaches[second].copy()
    # Every two sentences are now joined by a path, so the earlier of them reaches more.
    return list(np.argsort(-reaches.sum(axis=1)).tolist())


def likelihood(logits: Floats) -> list[int]:
    """Maximise the summed log-probability of all pairs: exactly for summaries, by beam above."""
    # An order loses |logit| against the unreachable optimum for each pair that it contradicts.
    regret = np.maximum(-logits, 0.0)
    return cheapest_path(
        len(logits),
        # einsum stays off BLAS, whose sums can vary with the number of threads.
        lambda beam: np.einsum("sj,ij->si", beam.remaining, regret),
        width=None if len(logits) <= EXACT_UP_TO else BEAM_WIDTH,
        last_matters=False,
    )


DECODERS: dict[str, Decoder] = {"topological": topological, "likelihood": likelihood}


def find_decoder(name: str) -> Decoder:
    if name not in DECODERS:
        raise InputError(f"unknown decoder {name!r}; choose from {', '.join(DECODERS)}")
    return DECODERS[name]


def confidence_from(logits: Floats | None) -> Confidence:
    """The same preferences as probabilities, if the model has any."""
    if logits is None:
        return unstated
    known = probabilities(logits)
    return lambda first, second: float(known[first, second])


PairScorer = Callable[[Sequence[Pair]], Floats]
"""Gives, for each pair, the log-odds that it is in the right order."""


class OnnxPairScorer:
    """Runs a trained pair model on ONNX Runtime."""

    def __init__(self, weights: Path, tokenizer: TextTokenizer, device: str = "cpu") -> None:
        self.graph = Graph(weights, device)
        self.tokenizer = tokenizer

    def __call__(self, pairs: Sequence[Pair]) -> Floats:
        encodings = self.tokenizer.encode_pairs(pairs)
        return score_in_batches(encodings, lambda batch: self.graph(batch)["logits"])


class PairwiseReorderer(LearnedReorderer):
    def __init__(
        self,
        name: str,
        score_pairs: PairScorer,
        *,
        decoder: str,
        both_directions: bool = False,
        max_sentences: int | None = None,
    ) -> None:
        super().__init__(name, max_sentences)
        self.score_pairs = score_pairs
        self.decoder = decoder
        self.both_directions = both_directions
        self._decode = find_decoder(decoder)

    def precedence(self, texts: Sequence[str]) -> Floats:
        scored = ~np.eye(len(texts), dtype=bool)
        rows, columns = np.nonzero(scored if self.both_directions else np.triu(scored))
        logits = np.zeros(scored.shape)
        logits[rows, columns] = self.score_pairs(
            [(texts[i], texts[j]) for i, j in zip(rows.tolist(), columns.tolist(), strict=True)]
        )
        return (logits - logits.T) / (2 if self.both_directions else 1)

    def arrange(self, task: Task) -> Arrangement:
        logits = self.precedence(task.texts)
        return Arrangement(self._decode(logits), confidence_from(logits))


def load(name: str, folder: Path, config: ModelConfig, options: Options) -> PairwiseReorderer:
    """Open a pair model's folder."""
    return PairwiseReorderer(
        name,
        OnnxPairScorer(folder / WEIGHTS_FILE, load_tokenizer(folder, config), options.device),
        decoder=options.decoder or config.decoder,
        both_directions=config.both_directions,
        max_sentences=options.max_sentences,
    )
