"""Find which of many short texts make the same point as a sentence does."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from scipy import sparse

from reorder_summary.collection.terms import Numbers, unit_rows
from reorder_summary.reading.introductions import Flags
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.pagerank import Scores

TONES = {1: "positive", 0: "neutral", -1: "negative"}
_PLAIN_TONE = 0.2
# "It lasted a week" is a complaint in a bad review, and "I didn't hear a thing" none in a good one.
_FROM_ITS_TEXT = 0.6
_ALIKE = 0.45
# Two words name a point if their texts have them together this much more often than by chance.
_TOGETHER = 1.5
_MOST_WORDS = 40


class Points:
    def __init__(self, candidates: Candidates) -> None:
        self._articles = candidates.articles
        self._has = sparse.csr_array(candidates.counts.sign())
        tones = {text: candidates.language.tone(text) for text in dict.fromkeys(candidates.texts)}
        own = np.array([tones[text] for text in candidates.texts])
        sizes = np.maximum(np.bincount(self._articles), 1)
        of_texts = np.bincount(self._articles, own) / sizes
        tone = np.where(own > 0, own, own + _FROM_ITS_TEXT * of_texts[self._articles])
        is_praise = own >= _PLAIN_TONE
        self.sides: Numbers = is_praise.astype(int) - (tone <= -_PLAIN_TONE)
        """1 for praise, -1 for a complaint, and 0 for neither."""
        self._users = self._has.sum(axis=0)

    def making(self, index: int) -> Flags:
        """The sentences, not of the opposite tone, with most of its words or its two key ones."""
        agrees = self.sides * self.sides[index] >= 0
        found = (self.likeness(index) >= _ALIKE) | self._with_key_words(index, agrees)
        found[index] = True
        return np.asarray(found & agrees)

    def likeness(self, index: int) -> Scores:
        return np.asarray(self._vectors @ self._vectors[[index]].toarray()[0])

    def texts_in(self, sentences: Flags) -> int:
        return len(np.unique(self._articles[sentences]))

    def _with_key_words(self, index: int, agrees: Flags) -> Flags:
        stems = self._has[[index]].indices[:_MOST_WORDS]
        has = self._by_stem[:, stems].toarray() * agrees[:, None]
        together = has.T @ has
        expected = np.outer(*[np.diagonal(together)] * 2) / agrees.sum()
        lift = together / np.maximum(expected, 1e-9)
        strength = np.triu(together * np.log(np.maximum(lift / _TOGETHER, 1)), 1)
        if not strength.any():
            return np.zeros(len(agrees), bool)
        first, second = np.unravel_index(strength.round(9).argmax(), strength.shape)
        return np.asarray(has[:, first] * has[:, second] > 0)

    @cached_property
    def _by_stem(self) -> sparse.csc_array:
        return self._has.tocsc()

    @cached_property
    def _vectors(self) -> sparse.csr_array:
        rarity = np.log((len(self.sides) + 10) / (self._users + 1))
        return unit_rows(sparse.csr_array(self._has.multiply(rarity)))
