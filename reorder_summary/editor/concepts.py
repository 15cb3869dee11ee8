"""What a cluster says, as weighted words and pairs of words (after Gillick and Favre 2009).

Departures: single words count too; a concept's weight is the fitted chance that a person's summary
has it (as in Li et al. 2013); and the set is found by beam search, not exactly.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reorder_summary.arrays import Floats, probabilities
from reorder_summary.collection.articles import Kind
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.terms import Numbers, Words, rarity
from reorder_summary.editor.network import ALWAYS, Features, Table, shipped_network
from reorder_summary.editor.skim import skim_name

WORD_WEIGHT = 0.15
_RARE = 1.3
_LEAD_BOOST = 3.0
_RANK_POWER = 0.7
_NEAR_THE_TOP = 3
# A pair is coded as one number, above those of all single words.
_PAIRS = 2**31


@dataclass(frozen=True)
class Content:
    covers: sparse.csr_array
    """1 where a sentence has a concept."""
    weights: Floats


def codes_in(words: Words) -> tuple[Numbers, NDArray[np.int64], NDArray[np.bool_]]:
    """For each use of a concept: its text, its code, and whether it includes a stop word."""
    rows, stems, is_stop = words.rows, words.stems.astype(np.int64), words.is_stop
    is_pair = (rows[:-1] == rows[1:]) & ~(is_stop[:-1] & is_stop[1:])
    pairs = (stems[:-1][is_pair] + 1) * _PAIRS + stems[1:][is_pair]
    has_stop = np.append(is_stop[~is_stop], (is_stop[:-1] | is_stop[1:])[is_pair])
    return (
        np.append(rows[~is_stop], rows[:-1][is_pair]),
        np.append(stems[~is_stop], pairs),
        has_stop,
    )


class Concepts:
    def __init__(self, candidates: Candidates, scores: Floats) -> None:
        """`scores` rank the sentences."""
        self._candidates = candidates
        owners, codes, has_stop = codes_in(candidates.collection.terms.words(candidates.texts))
        self.codes, first, columns = np.unique(codes, return_index=True, return_inverse=True)
        self.is_word, self._has_stop = self.codes < _PAIRS, has_stop[first]
        shape = (len(candidates.texts), len(self.codes))
        self.covers = sparse.csr_array((np.ones(len(owners)), (owners, columns)), shape=shape)
        self.covers.data[:] = 1
        self._rows, self._columns = self.covers.nonzero()
        self._ballots, self._ballot_of = np.unique(
            candidates.articles[self._rows] * len(self.codes) + self._columns, return_inverse=True
        )
        self._rank = (scores / scores.mean()) ** _RANK_POWER
        self._standing = self._rank * (1 + _LEAD_BOOST / (1 + candidates.positions))

    def content(self, emphasis: Floats) -> Content:
        """`emphasis` raises the concepts of the sentences that answer a query."""
        found = shipped_network("concepts")(Table.of(self.features()))
        word, pair = probabilities(found["word"]), probabilities(found["pair"])
        weights = np.where(self.is_word, WORD_WEIGHT * word, pair)
        raised = self._votes(self._standing * emphasis) / self._votes(self._standing)
        return Content(self.covers, weights * raised)

    def skimmed(self, worth: Floats, emphasis: Floats) -> Content:
        """For text that is not news. `worth` is each sentence's, from the first reading."""
        network = shipped_network(skim_name(self._candidates.collection.kind))
        found = network(Table.of(self.features_by(worth)))
        word, pair = probabilities(found["word"]), probabilities(found["pair"])
        raised = self.covers.T @ (worth * emphasis) / (self.covers.T @ worth)
        return Content(self.covers, np.where(self.is_word, WORD_WEIGHT * word, pair) * raised)

    def features_by(self, worth: Floats) -> Features:
        """Of each concept, from the worth of the sentences that have it."""
        uses, best = self.covers.sum(axis=0), np.zeros(len(self.codes))
        np.maximum.at(best, self._columns, worth[self._rows])
        return {
            ALWAYS: 1,
            "uses": np.log(uses),
            "used_once": uses == 1,
            "texts": np.log(self._votes(np.ones(len(worth)))),
            "worth": np.log(self.covers.T @ worth),
            "best_worth": np.log(best),
            "all_worth": np.log(worth.sum()),
            "specific": self._specificity,
            "has_stop": self._has_stop,
        }

    def echoes(self) -> Features:
        """Of each sentence: how many other texts have its words, and its pairs of words."""
        users, found = self._votes(np.ones(self.covers.shape[0])), {}
        for name, own in {"words": self.is_word, "pairs": ~self.is_word}.items():
            count, shared = self.covers @ own + 1.0, self.covers @ (own * np.log(users))
            found[f"echoed_{name}"] = shared / count / ((shared / count).max() or 1)
            found[f"all_echoed_{name}"] = shared / (shared.max() or 1)
            lone = self.covers @ (own & (users == 1)) / count
            found[f"lone_{name}"] = lone - lone.mean()
        return found

    @cached_property
    def _specificity(self) -> Floats:
        """A word that is rare in other text says more of this one. Filler says nothing."""
        language, stems = self._candidates.language, self._candidates.collection.terms.stems
        weights = rarity(stems, language)
        weights = np.minimum(weights / np.median(weights) * _RARE, 1)
        light = set(language.stems([*language.stop_words]))
        if self._candidates.collection.kind is Kind.SPEECH:
            light |= set(language.stems([*language.patterns.light_words]))
        # The last is for a stem that the collection lacks, and for the first half of a lone word.
        weights = np.append(weights * [stem not in light for stem in stems], 0)
        first, second = np.divmod(self.codes, _PAIRS)
        halves = weights[np.minimum([first - 1, second], len(stems))]
        return np.asarray(np.where(self.is_word, halves[1], np.sqrt(halves.sum(0) / 2)))

    def features(self) -> Features:
        candidates = self._candidates
        articles = len(np.unique(candidates.articles))
        users = self._votes(np.ones(len(candidates.texts)))
        uses = np.bincount(self._columns, minlength=len(self.codes))
        lateness = candidates.collection.index.lateness[candidates.articles]
        return {
            ALWAYS: 1,
            "share": np.log(users / articles),
            "votes": np.log(self._votes(self._standing) / articles),
            "rank": np.log(self._votes(self._rank) / users),
            "in_leads": np.sqrt(self._votes(candidates.positions == 0) / articles),
            "near_tops": np.sqrt(self._votes(candidates.positions < _NEAR_THE_TOP) / articles),
            "lone": (users == 1) * (1 - 1 / articles),
            "few_articles": 1 / articles,
            "repeats": np.log(uses / users),
            # With few articles, what one of them repeats stands in for what several agree on.
            "repeats_in_few": np.log(uses / users) / articles,
            "lateness": self._votes(lateness) / users,
            "has_stop": self._has_stop,
        }

    def _votes(self, strengths: NDArray[Any]) -> Floats:
        """Each article votes once for a concept, through its strongest sentence that has it."""
        best = np.zeros(len(self._ballots))
        np.maximum.at(best, self._ballot_of, strengths[self._rows].astype(float))
        concepts = self._ballots % max(len(self.codes), 1)
        return np.bincount(concepts, best, minlength=len(self.codes)).astype(float)
