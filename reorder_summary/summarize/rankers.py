"""Find a summariser by name, or make one of sumy's or of a caller's function."""

from __future__ import annotations

import importlib
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.errors import InputError, require
from reorder_summary.options import COVERAGE
from reorder_summary.summarize.baselines import lead, lexrank, textrank
from reorder_summary.text.words import letters, split_words

# Edmundson is left out, as it needs word lists for the subject; so is random, which has no seed.
SUMY_CLASSES = {
    "lexrank": ("lex_rank", "LexRankSummarizer"),
    "textrank": ("text_rank", "TextRankSummarizer"),
    "lsa": ("lsa", "LsaSummarizer"),
    "luhn": ("luhn", "LuhnSummarizer"),
    "kl": ("kl", "KLSummarizer"),
    "sumbasic": ("sum_basic", "SumBasicSummarizer"),
    "reduction": ("reduction", "ReductionSummarizer"),
}
# sumy compares every pair of sentences in Python, and its KL does so once for each sentence.
MOST_SENTENCES = dict.fromkeys(SUMY_CLASSES, 2000) | {"kl": 700}


@dataclass(frozen=True)
class _WordTokenizer:
    language: str

    def to_words(self, text: str) -> tuple[str, ...]:
        return tuple(split_words(text))


def sumy_scores(name: str, candidates: Candidates) -> Floats:
    require("sumy", f"the summarizer sumy:{name}")
    texts, language = candidates.texts, candidates.language
    if len(texts) > MOST_SENTENCES[name]:
        raise InputError(
            f"{len(texts):,} sentences are over the limit of {MOST_SENTENCES[name]:,} for "
            f"sumy:{name}, which would take many minutes; use textrank or lexrank"
        )
    from sumy.nlp.stemmers import Stemmer

    module, class_name = SUMY_CLASSES[name]
    summarizer_class = getattr(importlib.import_module(f"sumy.summarizers.{module}"), class_name)
    summarizer = summarizer_class(Stemmer(language.name))
    summarizer.stop_words = language.stop_words
    return rated_by(summarizer, candidates)


def rated_by(summarizer: Any, candidates: Candidates) -> Floats:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence

    tokenizer = _WordTokenizer(candidates.language.name)
    sentences = [Sentence(text, tokenizer) for text in candidates.texts]
    scores = np.zeros(len(sentences))

    def record(ranked: Sequence[Any]) -> list[Any]:
        """Given as the sentence count, this is handed every sentence with its rating."""
        for info in ranked:
            scores[info.order] = info.rating
        return []

    # sumy divides by zero when no sentences share a word; they then tie.
    with warnings.catch_warnings(action="ignore"):
        summarizer(ObjectDocumentModel([Paragraph(sentences)]), record)
    return np.nan_to_num(scores)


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
