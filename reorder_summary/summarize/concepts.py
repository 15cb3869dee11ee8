"""What a cluster says, as weighted words and pairs of words (after Gillick and Favre 2009).

Departures: single words count too; an article's vote for a concept is weighted by the TextRank
score and the position of its best sentence; and the set is found by beam search, not exactly.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.pagerank import Scores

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


def weigh_concepts(candidates: Candidates, scores: Scores, emphasis: Scores) -> Content:
    covers, is_word = _concepts(candidates)
    standing = (scores / scores.mean()) ** RANK_POWER * (
        1 + LEAD_BOOST / (1 + candidates.positions)
    )
    rows, columns = covers.nonzero()
    votes = (standing * emphasis)[rows]
    # Each article votes once for a concept, through its best sentence.
    ballots, ballot_of = np.unique(
        candidates.articles[rows] * len(is_word) + columns, return_inverse=True
    )
    best = np.zeros(len(ballots))
    np.maximum.at(best, ballot_of, votes)
    concept_of = ballots % len(is_word)
    weights = np.bincount(concept_of, best, minlength=len(is_word)).astype(float)
    voters = np.bincount(concept_of, minlength=len(is_word))
    # With few articles, what one of them repeats has to stand in for what several agree on.
    articles = len(set(candidates.articles.tolist()))
    repeats = np.bincount(columns, votes, minlength=len(is_word)) - weights
    weights = weights * np.where(voters > 1, 1, max(LONE_SHARE, min(1 / articles, 0.5)))
    weights += np.sqrt(np.maximum(repeats, 0)) / articles
    return Content(covers, weights * np.where(is_word, WORD_WEIGHT, 1))


def _concepts(candidates: Candidates) -> tuple[sparse.csr_array, NDArray[np.bool_]]:
    """Which sentence has which concept, and whether each concept is a single word."""
    words = candidates.collection.terms.words(candidates.texts)
    rows, stems, is_stop = words.rows, words.stems, words.is_stop
    is_pair = (rows[:-1] == rows[1:]) & ~(is_stop[:-1] & is_stop[1:])
    base = stems.max(initial=0) + 1
    pairs = (stems[:-1][is_pair] + 1) * base + stems[1:][is_pair]
    concepts, columns = np.unique(np.append(stems[~is_stop], pairs), return_inverse=True)
    owners = np.append(rows[~is_stop], rows[:-1][is_pair])
    shape = (len(candidates.texts), max(len(concepts), 1))
    covers = sparse.csr_array((np.ones(len(owners)), (owners, columns)), shape=shape)
    covers.data[:] = 1
    return covers, np.resize(concepts < base, shape[1])
