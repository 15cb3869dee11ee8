"""The measures that compare systems: of an order, of content (ROUGE), and of significance."""

from __future__ import annotations

from bisect import bisect, insort
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from reorder_summary.errors import InputError
from reorder_summary.languages.known import split_sentences
from reorder_summary.types import Signature

ORDER_METRICS = ("tau", "pmr", "accuracy", "lcs", "first", "last")
ROUGE_MEASURES = ("rouge1", "rouge2", "rougeL", "rougeLsum")
INSTALL_ROUGE = "ROUGE needs the package rouge-score; run: pip install rouge-score"

RESAMPLES = 1000
SIGNIFICANCE = 0.05
FEWEST_TEXTS = 10
_SIGNS_AT_ONCE = 1_000_000


def kendall_tau(order: Sequence[int]) -> float:
    """From 1 for the right order to -1 for its reverse. `order` lists the true positions."""
    seen: list[int] = []
    inversions = 0
    for position in order:
        inversions += len(seen) - bisect(seen, position)
        insort(seen, position)
    return 1 - 4 * inversions / (len(order) * (len(order) - 1))


def longest_common_subsequence(order: Sequence[int]) -> int:
    """Against 0, 1, 2, ..., this is the longest increasing subsequence."""
    tails: list[int] = []
    for position in order:
        slot = bisect(tails, position)
        tails[slot : slot + 1] = [position]
    return len(tails)


def tallies(order: Sequence[int]) -> dict[str, tuple[float, int]]:
    """Each metric's numerator and denominator, to be summed over texts.

    Accuracy and LCS are pooled over sentences and the rest averaged over texts, as in the code
    of Prabhumoye et al. (2020), so that figures compare with published ones.
    """
    size = len(order)
    in_place = sum(position == k for k, position in enumerate(order))
    return {
        "tau": (kendall_tau(order), 1),
        "pmr": (float(in_place == size), 1),
        "accuracy": (in_place, size),
        "lcs": (longest_common_subsequence(order), size),
        "first": (float(order[0] == 0), 1),
        "last": (float(order[-1] == size - 1), 1),
    }


class Rouge:
    """With stemming, and averaged over the references. `kind` is recall, precision or f1."""

    def __init__(self, kind: str = "recall") -> None:
        try:
            from rouge_score.rouge_scorer import RougeScorer
        except ImportError:
            raise ImportError(INSTALL_ROUGE) from None
        if kind not in ("recall", "precision", "f1"):
            raise InputError(f"unknown kind of ROUGE {kind!r}; choose recall, precision or f1")
        self._kind = "fmeasure" if kind == "f1" else kind
        # Several reorderers often give one order.
        self._score = lru_cache(64)(RougeScorer(ROUGE_MEASURES, use_stemmer=True).score)
        self.signature = Signature.of(
            {
                "rouge-score": version("rouge-score"),
                "measure": kind,
                "stemmed": "yes",
                "references": "mean",
            }
        )

    def score(self, summary: str, references: Sequence[str]) -> dict[str, float]:
        """`summary` has a sentence on each line, as rougeLsum needs. References are split here."""
        found = [self._score(_in_lines(reference), summary) for reference in references]
        return {
            name: fmean(getattr(each[name], self._kind) for each in found)
            for name in ROUGE_MEASURES
        }


@lru_cache(64)
def _in_lines(text: str) -> str:
    return "\n".join(split_sentences(text, quiet=True))


@dataclass(frozen=True)
class Estimate:
    """A mean, with its 95% percentile interval."""

    value: float
    low: float
    high: float


def estimate(totals: ArrayLike, weights: ArrayLike = 1, *, seed: int = 0) -> Estimate:
    """Estimate sum(totals) / sum(weights), each of which has one entry for each text."""
    numerators, denominators = np.broadcast_arrays(np.asarray(totals, dtype=float), weights)
    rng = np.random.default_rng(seed)
    draws = (rng.integers(len(numerators), size=len(numerators)) for _ in range(RESAMPLES))
    resampled = np.array([numerators[draw].sum() / denominators[draw].sum() for draw in draws])
    low, high = np.quantile(resampled, [SIGNIFICANCE / 2, 1 - SIGNIFICANCE / 2])
    return Estimate(float(numerators.sum() / denominators.sum()), float(low), float(high))


def paired_p_value(
    differences: ArrayLike, *, seed: int = 0, resamples: int = RESAMPLES
) -> float | None:
    """The two-sided p that two systems do not differ, or None if there are too few texts.

    It is a permutation test: if they do not, each text's difference could as well have had the
    other sign. Unlike a bootstrap, this holds its level however few the texts are.
    """
    if np.size(differences) < FEWEST_TEXTS:
        return None
    # Rounding keeps floating-point noise from counting as a difference.
    totals = np.round(np.asarray(differences, dtype=float), 12)
    rng = np.random.default_rng(seed)
    blocks = np.array_split(range(resamples), resamples * len(totals) // _SIGNS_AT_ONCE + 1)
    signs = (2.0 * rng.integers(2, size=(len(block), len(totals))) - 1 for block in blocks)
    flipped = np.concatenate([each @ totals for each in signs])
    as_extreme = int((np.abs(flipped) >= abs(totals.sum()) * (1 - 1e-9)).sum())
    return (as_extreme + 1) / (resamples + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust for making all these comparisons at once (Holm 1979)."""
    ascending = np.argsort(p_values, kind="stable")
    scaled = np.array(p_values)[ascending] * np.arange(len(p_values), 0, -1)
    return list(np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(ascending)].tolist())


def is_significant(p_value: float | None) -> bool:
    """Whether a difference earns a star. One that was not tested does not."""
    return p_value is not None and p_value < SIGNIFICANCE
