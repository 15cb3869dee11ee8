"""The sentences that a summary is picked from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy import sparse

from reorder_summary.errors import InputError
from reorder_summary.limits import check_sentence_count
from reorder_summary.text.datelines import dateline_length
from reorder_summary.text.terms import count_terms, unit_rows
from reorder_summary.types import Document, Sentence, moment


class Pool:
    def __init__(self, documents: Sequence[Document], *, cut_datelines: bool = False) -> None:
        found = [
            (article, number, _without_dateline(sentence) if cut_datelines else sentence)
            for article, document in enumerate(documents)
            for number, sentence in enumerate(document.sentences)
            if sentence.has_words
        ]
        check_sentence_count(len(found))
        if not found:
            raise InputError("the documents hold no words")
        self.sentences = [sentence for _, _, sentence in found]
        self.texts = [sentence.text for sentence in self.sentences]
        self.articles = np.array([article for article, _, _ in found])
        self.positions = np.array([number for _, number, _ in found])
        self.days = np.array([moment(sentence) for sentence in self.sentences], dtype=float)

    @cached_property
    def vectors(self) -> sparse.csr_array:
        return unit_rows(count_terms(self.texts))

    def previous(self, index: int) -> int | None:
        return index - 1 if index and self.articles[index - 1] == self.articles[index] else None


def _without_dateline(sentence: Sentence) -> Sentence:
    length = dateline_length(sentence.text)
    return replace(sentence, text=sentence.text[length:]) if length else sentence
