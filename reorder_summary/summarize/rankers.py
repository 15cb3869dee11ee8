"""Find a summariser by name, or make one of a caller's function."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.errors import InputError
from reorder_summary.options import COVERAGE
from reorder_summary.summarize.lead import lead
from reorder_summary.summarize.lexrank import lexrank
from reorder_summary.summarize.sumy_bridge import SUMY_CLASSES, rated_by, sumy_scores
from reorder_summary.summarize.textrank import textrank
from reorder_summary.text.words import letters

Ranker = Callable[[Candidates], Floats]

RANKERS: dict[str, Ranker] = {
    COVERAGE: textrank,
    "textrank": textrank,
    "lexrank": lexrank,
    "lead": lead,
    **{f"sumy:{name}": partial(sumy_scores, name) for name in SUMY_CLASSES},
}


@dataclass(frozen=True)
class Summarizer:
    name: str
    rank: Ranker
    """A sentence that scores minus infinity is not on offer."""
    covers: bool = False
    """It weighs the cluster's concepts by the scores, and picks the set as a whole."""


def find_summarizer(spec: str | Callable[..., Any]) -> Summarizer:
    if callable(spec):
        is_sumy = any(kind.__module__.startswith("sumy.") for kind in type(spec).__mro__)
        name = getattr(spec, "__name__", type(spec).__name__)
        return Summarizer(name, partial(rated_by if is_sumy else _own_scores, spec))
    # sumy itself writes lex-rank on its command line, and lex_rank in its modules.
    key = re.sub("[-_]", "", str(spec).lower())
    if key not in RANKERS:
        raise InputError(f"unknown summarizer {spec!r}; choose from {', '.join(RANKERS)}")
    return Summarizer(spec, RANKERS[key], key == COVERAGE)


def _own_scores(function: Callable[[list[str]], Any], candidates: Candidates) -> Floats:
    """It may return a score for each sentence, or its picks as strings or as fewer indices."""
    texts = candidates.texts
    answer = function(list(texts))
    answer = candidates.language.sentences(answer) if isinstance(answer, str) else answer
    items = list(answer) if isinstance(answer, Iterable) else []
    if items and all(isinstance(item, str) for item in items):
        numbers = {letters(text): n for n, text in reversed(list(enumerate(texts)))}
        items = [numbers.get(letters(item)) for item in items]
    elif len(items) == len(texts):
        try:
            if np.isfinite(scores := np.array(items, dtype=float).reshape(len(texts))).all():
                return scores
        except (TypeError, ValueError):
            pass
    if not items or not all(isinstance(n, Integral) and 0 <= int(n) < len(texts) for n in items):
        raise InputError(
            f"a summarizer must return a number for each of the {len(texts)} sentences, or those "
            f"that it picks, but returned {answer!r:.80}"
        )
    scores = np.full(len(texts), -np.inf)
    scores[items[::-1]] = np.arange(len(items))
    return scores
