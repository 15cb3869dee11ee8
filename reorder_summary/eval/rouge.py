"""ROUGE, by Google's rouge-score, which is an optional extra."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from importlib.metadata import version
from statistics import fmean

from reorder_summary.errors import InputError
from reorder_summary.languages.known import split_sentences
from reorder_summary.signature import Signature

MEASURES = ("rouge1", "rouge2", "rougeL", "rougeLsum")
INSTALL = "ROUGE needs the package rouge-score; run: pip install rouge-score"


class Rouge:
    """With stemming, and averaged over the references. `kind` is recall, precision or f1."""

    def __init__(self, kind: str = "recall") -> None:
        try:
            from rouge_score.rouge_scorer import RougeScorer
        except ImportError:
            raise ImportError(INSTALL) from None
        if kind not in ("recall", "precision", "f1"):
            raise InputError(f"unknown kind of ROUGE {kind!r}; choose recall, precision or f1")
        self._kind = "fmeasure" if kind == "f1" else kind
        # Several reorderers often give one order.
        self._score = lru_cache(64)(RougeScorer(MEASURES, use_stemmer=True).score)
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
        return {name: fmean(getattr(each[name], self._kind) for each in found) for name in MEASURES}


@lru_cache(64)
def _in_lines(text: str) -> str:
    return "\n".join(split_sentences(text, quiet=True))
