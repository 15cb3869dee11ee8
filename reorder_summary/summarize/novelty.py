"""Tell the sentences that say something new from those that the reader has met."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from reorder_summary.collection.stories import digest, rarity
from reorder_summary.languages.language import Language
from reorder_summary.readers.seen import Seen
from reorder_summary.reading.fitted import Features, chance
from reorder_summary.reading.introductions import Flags
from reorder_summary.reading.judge import Assessment, Judge
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.types import Document

# A sentence is plainly old if this share of its words, by weight, is in one known sentence.
_PLAINLY_OLD = 0.6
# Others are compared in meaning with the known sentences that share most with them.
_COMPARED = 2
# A repeat annoys more than a lesser fact is missed, but a lead is what its article has to tell.
_MOST_DOUBT, _MOST_DOUBT_OF_A_LEAD = 0.08, 0.3
_BLOCK = 256


class Known:
    """What the reader has, indexed once for any number of stories."""

    def __init__(self, seen: Seen, language: Language) -> None:
        self._language = language
        self.digests = seen.digests | set(map(digest, seen.documents))
        self._texts = [s.text for document in seen.documents for s in document.sentences]
        lengths = [len(document.sentences) for document in seen.documents]
        self._owners = np.repeat(np.arange(len(lengths)), lengths)
        self._columns: dict[str, int] = {}

    def has(self, article: Document) -> bool:
        return digest(article) in self.digests

    def are_new(self, texts: Sequence[str]) -> Flags:
        """By their words. A toll that has changed is news, however it is put."""
        if not self._texts:
            return np.ones(len(texts), bool)
        found = []
        for start in range(0, len(texts), _BLOCK):
            block = texts[start : start + _BLOCK]
            in_sentences = (self._shares(block) @ self._by_sentence).toarray()
            is_new = in_sentences.max(axis=1) < _PLAINLY_OLD
            found.append(is_new | list(map(self._has_new_toll, block, in_sentences)))
        return np.concatenate(found)

    def are_retold(self, found: Assessment) -> Flags:
        """In other words, by a fitted model."""
        if not (self._texts and self._language.encoder):
            return np.zeros(len(found.texts), bool)
        features = self.as_retold(found)
        most = np.where(features["first"], _MOST_DOUBT_OF_A_LEAD, _MOST_DOUBT)
        return np.asarray((chance("retold", features) > most) & ~features["new_toll"])

    def as_retold(self, found: Assessment) -> Features:
        shares = self._shares(found.texts)
        in_sentences = (shares @ self._by_sentence).toarray()
        nearest = np.argsort(-in_sentences, axis=1, kind="stable")[:, :_COMPARED]
        others = Judge(found.collection).assess([self._texts[n] for n in nearest.ravel()])
        meanings = others.meanings.reshape(*nearest.shape, -1)
        return {
            "in_a_sentence": in_sentences.max(axis=1),
            "in_an_article": (shares @ self._by_article).toarray().max(axis=1),
            "unmet": shares[:, [-1]].toarray()[:, 0],
            "meaning": np.einsum("ik,ijk->ij", found.meanings, meanings).max(axis=1),
            "new_toll": np.array(list(map(self._has_new_toll, found.texts, in_sentences))),
            "first": found.setting["first"],
            **{kind: found.wording[kind] for kind in ("event", "background")},
        }

    def _has_new_toll(self, text: str, shared: Scores) -> bool:
        figures, tolls = self._language.figures, self._language.tolls
        if not (stated := {kind: n for kind, n in figures(text).items() if kind in tolls}):
            return False
        related = [figures(self._texts[n]) for n in np.argsort(-shared, kind="stable")[:20]]
        return any(n > max(each.get(kind, 0) for each in related) for kind, n in stated.items())

    @cached_property
    def _by_sentence(self) -> sparse.csr_array:
        """1 where the row's stem is in the column's sentence."""
        columns = self._columns
        places = [
            (columns.setdefault(stem, len(columns)), number)
            for number, text in enumerate(self._texts)
            for stem in self._language.content_stems(text)
        ]
        shape = (len(columns) + 1, len(self._texts))
        stems, sentences = np.array(places, np.intp).reshape(-1, 2).T
        return sparse.csr_array((np.ones(len(places), np.float32), (stems, sentences)), shape)

    @cached_property
    def _by_article(self) -> sparse.csr_array:
        count = len(self._owners)
        owned = sparse.csr_array((np.ones(count, np.float32), (np.arange(count), self._owners)))
        return sparse.csr_array((self._by_sentence @ owned).sign())

    def _shares(self, texts: Sequence[str]) -> sparse.csr_array:
        """Each row sums to 1. The last column gathers the stems that the reader has not met."""
        unmet = self._by_sentence.shape[0] - 1
        rows, columns, weights = [], [], []
        for row, text in enumerate(texts):
            stems = self._language.content_stems(text)
            own = rarity(stems, self._language)
            rows += [row] * len(stems)
            columns += [self._columns.get(stem, unmet) for stem in stems]
            weights += (own / (own.sum() or 1)).tolist()
        return sparse.csr_array((weights, (rows, columns)), (len(texts), unmet + 1), np.float32)
