"""A collection's sentences as arrays: where and when each stands, its stems, and their rarity."""

from __future__ import annotations

import gzip
import json
from collections import ChainMap
from collections.abc import Iterable, MutableMapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reorder_summary.languages.language import Language
from reorder_summary.runtime.folder import MODELS_FOLDER
from reorder_summary.text.words import tokens
from reorder_summary.types import Document, moment

Numbers = NDArray[np.intp]

_AS_IF_MORE = 20


class SentenceIndex:
    """Its rows are the sentences of all the articles, the earliest article first."""

    def __init__(self, articles: Sequence[Document], given_at: Sequence[int]) -> None:
        self.sentences = [sentence for article in articles for sentence in article.sentences]
        self.texts = [sentence.text for sentence in self.sentences]
        self.lengths = np.array([len(article.sentences) for article in articles], dtype=np.intp)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.owners = np.repeat(np.arange(len(articles)), self.lengths)
        """Each row's article."""
        self.positions = np.arange(len(self.texts)) - self.starts[self.owners]
        self.given_at = np.array(given_at, dtype=np.intp)
        """Each article's place in the order in which they were given."""
        self.days = np.array([moment(article) for article in articles], dtype=float)
        known = np.sort(self.days[~np.isnan(self.days)])
        self.is_dated = len(set(known.tolist())) > 1
        ranks = sum(np.searchsorted(known, self.days, side) for side in ("left", "right"))
        self.lateness = np.where(np.isnan(self.days), 0.5, ranks / (2 * max(len(known), 1)))
        """Each article's rank by date, from 0 to 1."""

    def rows_as_given(self) -> NDArray[np.intp]:
        """The rows, with the articles in the order in which they were given."""
        return np.argsort(self.given_at[self.owners], kind="stable")


@dataclass(frozen=True)
class Words:
    """The words of some texts, end to end."""

    rows: Numbers
    """The text that each is in."""
    stems: Numbers
    is_stop: NDArray[np.bool_]


class Terms:
    """Splits and stems its own texts once. Any other text is analysed when asked, and not kept."""

    def __init__(self, texts: Iterable[str], language: Language) -> None:
        self._language = language
        self._stem_numbers: dict[str, int] = {}
        self._codes = self._encode(texts, self._stem_numbers)

    @property
    def stems(self) -> list[str]:
        """By their numbers."""
        return list(self._stem_numbers)

    def words(self, texts: Sequence[str]) -> Words:
        unknown = (text for text in texts if text not in self._codes)
        others = self._encode(unknown, ChainMap({}, self._stem_numbers))
        coded = [others[text] if text in others else self._codes[text] for text in texts]
        codes = np.fromiter(chain.from_iterable(coded), dtype=np.intp)
        rows = np.repeat(np.arange(len(texts)), [len(each) for each in coded])
        return Words(rows, codes // 2, codes % 2 == 1)

    def counts(self, texts: Sequence[str]) -> sparse.csr_array:
        """A row for each text, and a column for each stem of their content words."""
        words = self.words(texts)
        rows, columns = words.rows[~words.is_stop], renumbered(words.stems[~words.is_stop])
        shape = (len(texts), columns.max(initial=0) + 1)
        return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)

    def vectors(self, texts: Sequence[str]) -> sparse.csr_array:
        return unit_rows(self.counts(texts))

    def weighted(self, texts: Sequence[str]) -> sparse.csr_array:
        """Unit rows over the collection's own stems, in which a rare stem counts for more."""
        rows, stems = self._stems_of(texts)
        weights = self._rarity[stems]
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        starts = np.searchsorted(rows, np.arange(len(texts) + 1))
        return sparse.csr_array((weights, stems, starts), shape=(len(texts), len(self._rarity)))

    def weighted_together(self, groups: Sequence[Sequence[str]]) -> sparse.csr_array:
        """A unit row for each group of texts."""
        owners = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        members = sparse.csr_array((np.ones(len(owners)), (owners, np.arange(len(owners)))))
        return unit_rows(members @ self.weighted(list(chain.from_iterable(groups))))

    @cached_property
    def centre(self) -> NDArray[np.float64]:
        """The direction of the sum of all its sentences, as `weighted` gives them."""
        total = self.weighted(list(self._codes)).sum(axis=0)
        return np.asarray(total / max(float(np.linalg.norm(total)), 1e-12))

    @cached_property
    def _rarity(self) -> NDArray[np.float64]:
        users = np.bincount(
            self._stems_of(list(self._codes))[1], minlength=len(self._stem_numbers) + 1
        )
        # In a text of a few sentences, a word that all of them use is no commoner for that.
        return inverse_frequency(users, len(self._codes), prior=(1, _AS_IF_MORE))

    def _stems_of(self, texts: Sequence[str]) -> tuple[Numbers, Numbers]:
        """Each text's number beside each of its content stems that the collection has."""
        words, known = self.words(texts), max(len(self._stem_numbers), 1)
        kept = ~words.is_stop & (words.stems < len(self._stem_numbers))
        return np.divmod(np.unique(words.rows[kept] * known + words.stems[kept]), known)

    def _encode(
        self, texts: Iterable[str], stem_numbers: MutableMapping[str, int]
    ) -> dict[str, list[int]]:
        """Each word becomes twice the number of its stem, plus 1 if it is a stop word."""
        split = {text: tokens(text) for text in texts}
        vocabulary = list(dict.fromkeys(chain.from_iterable(split.values())))
        stems = self._language.stems(vocabulary)
        unseen = [stem for stem in dict.fromkeys(stems) if stem not in stem_numbers]
        stem_numbers.update(zip(unseen, count(len(self._stem_numbers))))
        code_of = {
            word: 2 * stem_numbers[stem] + (word in self._language.stop_words)
            for word, stem in zip(vocabulary, stems, strict=True)
        }
        return {text: list(map(code_of.__getitem__, words)) for text, words in split.items()}


def renumbered(values: Numbers) -> Numbers:
    """From 0, in order of first appearance."""
    _, first, inverse = np.unique(values, return_index=True, return_inverse=True)
    return np.asarray(np.argsort(np.argsort(first))[inverse])


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to length 1, so that products of rows are cosines. Empty rows stay empty."""
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(lengths, 1e-12)) @ matrix)


def inverse_frequency(
    users: NDArray[Any], texts: int, prior: tuple[float, float]
) -> NDArray[np.float64]:
    """How rare each word is, from how many of the texts use it.

    `prior` has the imagined users and texts that are added to those counts.
    """
    return np.asarray(np.log((texts + prior[1]) / (users + prior[0])))


def rarity(stems: Sequence[str], language: Language) -> NDArray[np.float64]:
    """By counts from other text. In the pile itself, a big story's own words would look common."""
    if not language.background:
        return np.ones(len(stems))
    passages, users = _background(language.background)
    counts = np.array([users.get(stem, 0) for stem in stems])
    return inverse_frequency(counts, passages, prior=(4, 0))


@cache
def _background(name: str) -> tuple[int, dict[str, int]]:
    listing = json.loads(gzip.decompress((MODELS_FOLDER / name).read_bytes()))
    return listing["passages"], listing["stems"]
