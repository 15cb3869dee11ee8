"""Score sentences with sumy's own summarisers, without the NLTK data that its tokenizer needs."""

from __future__ import annotations

import importlib
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.errors import InputError, require
from reorder_summary.text.words import split_words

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
