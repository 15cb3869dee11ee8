"""What a cluster says, as weighted words and pairs of words (after Gillick and Favre 2009).

Departures: single words count too; an article's vote for a concept is weighted by the TextRank
score and the position of its best sentence; and the set is found by beam search, not exactly.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import Stemmer
from scipy import sparse

from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.pool import Pool
from reorder_summary.text.terms import split_words, stop_words

WORD_WEIGHT = 0.1
LEAD_BOOST = 3.0
RANK_POWER = 0.7
# What only one of many articles says is little part of their story.
LONE_SHARE = 0.1


@dataclass(frozen=True)
class Content:
    covers: sparse.csr_array
    """1 where a sentence has a concept."""
    weights: Scores


def weigh_concepts(pool: Pool, scores: Scores, emphasis: Scores) -> Content:
    covers, is_word = _concepts(pool.texts)
    standing = (scores / scores.mean()) ** RANK_POWER * (1 + LEAD_BOOST / (1 + pool.positions))
    rows, columns = covers.nonzero()
    votes = (standing * emphasis)[rows]
    # Each article votes once for a concept, through its best sentence.
    ballots, ballot_of = np.unique(
        pool.articles[rows] * len(is_word) + columns, return_inverse=True
    )
    best = np.zeros(len(ballots))
    np.maximum.at(best, ballot_of, votes)
    concept_of = ballots % len(is_word)
    weights = np.bincount(concept_of, best, minlength=len(is_word)).astype(float)
    voters = np.bincount(concept_of, minlength=len(is_word))
    # With few articles, what one of them repeats has to stand in for what several agree on.
    articles = len(set(pool.articles.tolist()))
    repeats = np.bincount(columns, votes, minlength=len(is_word)) - weights
    weights = weights * np.where(voters > 1, 1, max(LONE_SHARE, min(1 / articles, 0.5)))
    weights += np.sqrt(np.maximum(repeats, 0)) / articles
    return Content(covers, weights * np.where(is_word, WORD_WEIGHT, 1))


def _concepts(texts: list[str]) -> tuple[sparse.csr_array, Scores]:
    stops, stemmer = stop_words(), Stemmer.Stemmer("english")
    numbers: dict[tuple[str, ...], int] = {(): 0}
    columns: list[int] = []
    ends = [0]
    for text in texts:
        words = split_words(text.lower())
        stems = [
            (stem, word in stops)
            for stem, word in zip(stemmer.stemWords(words), words, strict=True)
        ]
        found: list[tuple[str, ...]] = [(stem,) for stem, is_stop in stems if not is_stop]
        found += [(a[0], b[0]) for a, b in pairwise(stems) if not (a[1] and b[1])]
        columns += (numbers.setdefault(concept, len(numbers)) for concept in dict.fromkeys(found))
        ends.append(len(columns))
    shape = (len(texts), len(numbers))
    covers = sparse.csr_array(
        (np.ones(len(columns)), np.array(columns, dtype=int), ends), shape=shape
    )
    return covers, np.array([len(concept) == 1 for concept in numbers])
