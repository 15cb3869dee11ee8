"""The sentences of a collection that a summary may be picked from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import groupby

import numpy as np
from scipy import sparse

from reorder_summary.arrays import Floats
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.terms import unit_rows
from reorder_summary.errors import InputError
from reorder_summary.languages.language import SurfaceFeatures
from reorder_summary.options import Budget, count_words
from reorder_summary.runtime.session import normalise
from reorder_summary.text.paragraphs import as_shown
from reorder_summary.text.words import find_spans
from reorder_summary.types import Sentence, moment


class Candidates:
    """The rows of the collection's index that have words, in source order."""

    def __init__(
        self, collection: Collection, *, cut_datelines: bool = False, by_content: bool = False
    ) -> None:
        """With `by_content`, the articles go by date and text, whatever order they came in."""
        index = collection.index
        order = range(len(index.sentences)) if by_content else index.rows_as_given().tolist()
        rows = [row for row in order if index.sentences[row].has_words]
        if not rows:
            raise InputError("the documents hold no words")
        self.collection = collection
        self.language = collection.language
        self.sentences = [index.sentences[row] for row in rows]
        if cut_datelines:
            self.sentences = list(map(self._without_dateline, self.sentences))
        self.texts = [sentence.text for sentence in self.sentences]
        self.articles = index.owners[rows]
        self.positions = index.positions[rows]

    @cached_property
    def plain(self) -> list[str]:
        """With straight apostrophes and quotes, which are what a language's `patterns` match."""
        return [normalise(text, lowercase=False) for text in self.texts]

    @cached_property
    def days(self) -> Floats:
        return np.array([moment(sentence) for sentence in self.sentences], dtype=float)

    @cached_property
    def lengths(self) -> Floats:
        """In words."""
        return np.array(list(map(count_words, self.texts)), dtype=float)

    @cached_property
    def surfaces(self) -> list[SurfaceFeatures]:
        return list(map(self.language.surface_features, self.texts))

    @cached_property
    def counts(self) -> sparse.csr_array:
        return self.collection.terms.counts(self.texts)

    @cached_property
    def vectors(self) -> sparse.csr_array:
        return unit_rows(self.counts)

    def costs(self, budget: Budget) -> Floats:
        """A budget in characters is usually a hard one, so it allows for a speaker's name."""
        named = (as_shown([each])[0] for each in self.sentences)
        return np.array(list(map(budget.cost, named if budget.characters else self.texts)))

    def as_given(self, indices: Iterable[int]) -> list[int]:
        """These candidates, with their articles in the order in which they were given."""
        given_at = self.collection.index.given_at
        return sorted(indices, key=lambda index: (given_at[self.articles[index]], index))

    def located(self, indices: Iterable[int]) -> dict[int, Sentence]:
        """These candidates in source order, each with its offsets in its article's text."""
        located = {}
        for number, members in groupby(self.as_given(indices), key=self.articles.__getitem__):
            article = self.collection.articles[number]
            chosen = {int(self.positions[index]): index for index in members}
            above = article.sentences[: max(chosen) + 1]
            texts = [self.texts[chosen[n]] if n in chosen else s.text for n, s in enumerate(above)]
            spans = list(find_spans(texts, article.text)) if article.text else [None] * len(texts)
            for position, index in chosen.items():
                start, end = spans[position] or (None, None)
                located[index] = replace(self.sentences[index], start=start, end=end)
        return located

    def previous(self, index: int) -> int | None:
        return index - 1 if index and self.articles[index - 1] == self.articles[index] else None

    def _without_dateline(self, sentence: Sentence) -> Sentence:
        length = self.language.dateline_length(sentence.text)
        return replace(sentence, text=sentence.text[length:]) if length else sentence
