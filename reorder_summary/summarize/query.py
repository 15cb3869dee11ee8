"""How much each sentence has to do with a question or a topic."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from reorder_summary.arrays import Flags, Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.terms import inverse_frequency, rarity
from reorder_summary.errors import InputError
from reorder_summary.languages.language import Language
from reorder_summary.text.words import tokens
from reorder_summary.types import Document

# Among unrelated articles, one matches if it has this share of what the best has of the query.
_AS_GOOD = 0.6
# An article is about the query if this share of its sentences match.
_ABOUT = 0.25
RARITY_POWER = 0.5


def relevance(candidates: Candidates, query: str | None) -> Floats:
    """From 0 to 1. A word of the query counts for more, the fewer sentences have it."""
    texts = candidates.texts
    if query is None:
        return np.zeros(len(texts))
    terms = candidates.collection.terms
    asked, words = set(_asked(query, candidates.language)), terms.words(texts)
    columns = [number for number, stem in enumerate(terms.stems) if stem in asked]
    matches = np.zeros((len(texts), len(columns)), dtype=bool)
    for column, number in enumerate(columns):
        matches[words.rows[words.stems == number], column] = True
    weights = inverse_frequency(matches.sum(axis=0), len(texts), prior=(0.5, 1)) ** RARITY_POWER
    found = (matches * weights).sum(axis=1)
    return np.asarray(found / (found.max() or 1))


def to_the_point(candidates: Candidates, relevant: Floats, *, is_one_story: bool) -> Flags:
    """The sentences that match, and those that a reader needs in order to follow them."""
    matches, articles, is_lead = relevant > 0, candidates.articles, candidates.positions == 0
    shares = np.bincount(articles, matches) / np.maximum(np.bincount(articles), 1)
    is_about = (shares >= _ABOUT) | (np.bincount(articles, matches & is_lead) > 0)
    leads_to = np.append(matches[1:] & (np.diff(articles) == 0), False)
    setting = (is_lead | leads_to) & (is_one_story and bool(matches.any()))
    return np.asarray(matches | is_about[articles] | setting)


def matching(articles: Sequence[Document], query: str, language: Language) -> list[Document]:
    asked = _asked(query, language)
    weights = dict(zip(asked, rarity(asked, language), strict=True))

    def score(article: Document) -> float:
        words = {word for sentence in article.sentences for word in tokens(sentence.text)}
        return math.fsum(weights.get(stem, 0) for stem in set(language.stems(list(words))))

    scores = list(map(score, articles))
    least = _AS_GOOD * max(scores, default=0)
    return [each for each, found in zip(articles, scores, strict=True) if found >= least and found]


def _asked(query: str, language: Language) -> list[str]:
    if not isinstance(query, str) or not query.strip():
        raise InputError(f"the query must be some words, but is {query!r:.60}")
    return language.query_stems(query)
