"""Tell apart articles whose openings are about different firms, people or places."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reorder_summary.languages.language import Language
from reorder_summary.text.words import split_words
from reorder_summary.types import Document, moment

# The share of each opening's names that the other article lacks, above which they are apart.
_MOSTLY_FOREIGN = 0.5
# Openings that share this much of their other words are one form, filled in with other names.
_SAME_FORM = 0.5
# Words are matched by their first letters, so that "Cambodian" meets "Cambodia".
_PREFIX = 6
_READ_SENTENCES = 40
_SOURCE = re.compile(r", [^,]*$")
_BLOCK = 256


@dataclass(frozen=True)
class Subject:
    """What an article is about, by its opening."""

    names: frozenset[str]
    form: frozenset[str]
    """The opening's other content words."""
    cast: frozenset[str]
    """The names in the whole article."""
    mentions: frozenset[str]
    """The words of the whole article."""
    day: float | None


def subject_of(article: Document, language: Language) -> Subject:
    """The opening is the first sentence, or the second too if the first names nothing."""
    texts = [sentence.text for sentence in article.sentences[:_READ_SENTENCES]]
    words = set(split_words(" ".join([article.title or "", *texts])))
    names: list[str] = []
    opening: list[str] = []
    for text in texts[:2]:
        own = split_words(_without_its_source(text[language.dateline_length(text) :], language))
        opening += own
        if names := [word for n, word in enumerate(own) if _is_name(word, n, words, language)]:
            break
    form = [
        word for word in opening if word not in names and word.lower() not in language.stop_words
    ]
    cut = (split_words(text[language.dateline_length(text) :])[1:] for text in texts)
    cast = [word for word in set(chain.from_iterable(cut)) if _is_name(word, 1, words, language)]
    named, formed, in_cast, mentions = (
        _keys(own, language) for own in (names, form, names + cast, list(words))
    )
    return Subject(named, formed, in_cast, mentions, moment(article))


def are_apart(
    rows: Sequence[Subject], columns: Sequence[Subject], days: float = math.inf
) -> NDArray[np.bool_]:
    """Whether each opening of a pair names something that the other article never mentions.

    That is enough if the openings are otherwise much the same. If not, it must be half of their
    names, and the articles must share hardly a name and lie within so many `days`.
    """
    wanted = chain.from_iterable(each.cast | each.form for each in (*rows, *columns))
    numbers = {key: number for number, key in enumerate(set(wanted))}

    def marks(subjects: Sequence[Subject], part: str) -> sparse.csr_array:
        places = [
            (row, numbers[key])
            for row, each in enumerate(subjects)
            for key in getattr(each, part) & numbers.keys()
        ]
        shape = (len(subjects), len(numbers) + 1)
        at = np.array(places, np.intp).reshape(-1, 2).T
        return sparse.csr_array((np.ones(len(places), np.float32), tuple(at)), shape)

    parts = ("names", "form", "cast", "mentions")
    names, form, cast, mentions = (marks(columns, part) for part in parts)
    row_days, column_days = (np.array([s.day for s in own], float) for own in (rows, columns))
    blocks = [np.zeros((0, len(columns)), bool)]
    for start in range(0, len(rows), _BLOCK):
        own_names, own_form, own_cast, own_mentions = (
            marks(rows[start : start + _BLOCK], p) for p in parts
        )
        own_count, count = own_names.sum(axis=1)[:, None], names.sum(axis=1)
        foreign = np.minimum(
            (own_count - (own_names @ mentions.T).toarray()) / np.maximum(own_count, 1),
            (count - (own_mentions @ names.T).toarray()) / np.maximum(count, 1),
        )
        sizes = np.maximum(own_form.sum(axis=1)[:, None] + form.sum(axis=1), 1)
        is_same_form = 2 * (own_form @ form.T).toarray() / sizes >= _SAME_FORM
        # Any two articles may mention one city, but then neither opening is about it.
        are_strangers = (own_cast @ cast.T).toarray() <= (foreign == 1)
        gaps = np.abs(row_days[start : start + _BLOCK, None] - column_days)
        are_strangers &= ~(gaps > days)
        blocks.append(
            (are_strangers & (foreign >= _MOSTLY_FOREIGN)) | (is_same_form & (foreign > 0))
        )
    return np.vstack(blocks)


def _without_its_source(text: str, language: Language) -> str:
    """Two reports of one event often end with different people who said so."""
    last = _SOURCE.search(text)
    is_source = last and language.wording.reporting.search(last[0]) and last.start() > len(last[0])
    return text[: last.start()] if last and is_source else text


def _is_name(word: str, place: int, words: set[str], language: Language) -> bool:
    small = word.lower()
    if small == word or small in language.wording.senses.calendar:
        return False
    return place > 0 or not (small in language.stop_words or small in words)


def _keys(words: list[str], language: Language) -> frozenset[str]:
    return frozenset(stem[:_PREFIX] for stem in language.stems([word.lower() for word in words]))
