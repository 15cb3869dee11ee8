"""A rating from 1 to 5 that predicts how people judge a summary's coherence."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.eval.faults import FAULTS, measure_faults
from reorder_summary.eval.order_score import relations_as_given
from reorder_summary.licensing import refuse_if_commercial
from reorder_summary.runtime.folder import MODELS_FOLDER, fingerprint
from reorder_summary.types import Signature, as_sentences

RATING_VERSION = 2
RATING_FILE = MODELS_FOLDER / "rating.json"
_SHOWN_SENTENCES = 3
_SHOWN_REASONS = 2


@dataclass(frozen=True)
class Fault:
    """A sentence that lowers the rating, and why."""

    index: int
    text: str
    cost: float
    """Roughly, the points that the sentence takes off the rating."""
    reasons: list[str]


def relate(texts: Sequence[str]) -> tuple[Floats, Floats]:
    """The logits of the shipped `joint`, in the form that `measure_faults` takes."""
    found = relations_as_given(texts)
    return found.precedence, found.succession


def on_the_scale(points: float) -> float:
    """Level through the middle of the scale, and never past its ends, so no two ratings tie."""
    return 3 + 2 * float(np.tanh((points - 3) / 2))


class Rater:
    """It needs no reference and no articles. Every fault can only lower the rating."""

    def __init__(self) -> None:
        refuse_if_commercial("the rating", "leave it out with --no-rating")
        content = RATING_FILE.read_bytes()
        self._fit = json.loads(content)
        weights = hashlib.sha256(content).hexdigest()[:8]
        models = f"@{weights}+joint@{fingerprint(MODELS_FOLDER / 'joint')}"
        self.signature = Signature.of({"rating": models, "version": RATING_VERSION})

    def __reduce__(self) -> tuple[Any, ...]:
        return Rater, ()

    def score(self, sentences: Iterable[object]) -> float | None:
        """None for fewer than two sentences."""
        texts = [sentence.text for sentence in as_sentences(sentences)]
        if len(texts) < 2:
            return None
        return on_the_scale(
            self._fit["flawless"] - sum(c.sum() for c in self._costs(texts).values())
        )

    def explain(self, sentences: Iterable[object]) -> list[Fault]:
        """The sentences that cost the most, the worst first."""
        texts = [sentence.text for sentence in as_sentences(sentences)]
        if len(texts) < 2:
            return []
        # Every sentence has a little of most faults, so only what exceeds the usual is a reason.
        excess = {
            name: np.maximum(cost - self._usual(name, len(texts)), 0)
            for name, cost in self._costs(texts).items()
        }
        totals = np.sum(list(excess.values()), axis=0)
        faults = []
        for index in np.argsort(-totals, kind="stable")[:_SHOWN_SENTENCES].tolist():
            ranked = sorted(((cost[index], name) for name, cost in excess.items()), reverse=True)
            reasons = [
                FAULTS[name] for cost, name in ranked[:_SHOWN_REASONS] if cost > totals[index] / 10
            ]
            if totals[index] >= 0.01:
                faults.append(Fault(index, texts[index], float(totals[index]), reasons))
        return faults

    def _usual(self, name: str, count: int) -> float:
        """In people's own summaries."""
        shared_by = 1 if name.endswith("opening") else count
        return float(self._fit["weights"][name] * self._fit["usual"][name] / shared_by)

    def _costs(self, texts: list[str]) -> dict[str, Floats]:
        found = measure_faults(texts, relate)
        return {name: found[name] * weight for name, weight in self._fit["weights"].items()}
