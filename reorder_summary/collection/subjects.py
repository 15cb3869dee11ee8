"""Tell apart articles whose openings are about different firms, people or places."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby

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
# With this much, it does not help that each article mentions the other's subject further down.
_VERY_SAME_FORM = 0.8
# Words are matched by their first letters, so that "Cambodian" meets "Cambodia".
_PREFIX = 6
_READ_SENTENCES = 40
# Articles with so few different words have little but their names to tell them apart.
_SHORT = 80
_SOURCE = re.compile(r", [^,]*$")
_DOTTED = re.compile(r"(?<=\b[A-Z])\.(?=[A-Z]\b)")
_BLOCK = 256


@dataclass(frozen=True)
class Subject:
    """What an article is about, by its opening."""

    head: frozenset[str]
    """The words of the opening's first name."""
    names: frozenset[str]
    form: frozenset[str]
    """The opening's other content words."""
    top: frozenset[str]
    """The words of the title and the opening."""
    cast: frozenset[str]
    """The names in the whole article."""
    mentions: frozenset[str]
    """The words of the whole article."""
    day: float | None

    def is_named_in(self, text: str, language: Language) -> bool:
        """Whether the text has a word of its names, with a capital: "the bank" names no bank."""
        words = [w for w in split_words(_DOTTED.sub("", text)) if _is_capital(w, language)]
        return not self.names.isdisjoint(_keys(words, language))


def subject_of(article: Document, language: Language) -> Subject:
    """The opening is the first sentence, or the second too if the first names nothing."""
    sentences = (each.text for each in article.sentences[:_READ_SENTENCES])
    texts = [_DOTTED.sub("", text[language.dateline_length(text) :]) for text in sentences]
    title = split_words(article.title or "")
    whole = " ".join(each.text for each in article.sentences[:_READ_SENTENCES])
    words = {*title, *split_words(_DOTTED.sub("", whole))}
    runs: list[list[str]] = []
    opening: list[str] = []
    for text in texts[:2]:
        claim = _without_its_source(text, language)
        if not (runs := _names_in(claim, words, language)):
            claim, runs = text, _names_in(text, words, language)
        opening += split_words(claim)
        if runs:
            break
    names = list(chain.from_iterable(runs))
    unused = (language.stop_words, language.patterns.senses.calendar)
    form = [
        word
        for word in opening
        if not (word in names or word.isdigit() or any(word.lower() in each for each in unused))
    ]
    later = {word for text in texts for word in split_words(text)[1:]}
    cast = [word for word in later if _is_capital(word, language)]
    return Subject(
        head=_keys(runs[0] if runs else [], language),
        names=_keys(names, language),
        form=_keys(form, language),
        top=_keys(_with_aliases([*title, *opening], runs, language), language),
        cast=_keys(names + cast, language),
        mentions=_keys(_with_aliases(words, runs, language), language),
        day=moment(article),
    )


def are_apart(
    rows: Sequence[Subject], columns: Sequence[Subject], days: float = math.inf
) -> NDArray[np.bool_]:
    """Whether each opening of a pair names something that the other article never mentions.

    That is enough if the openings are otherwise much the same. If not, it must be the first name
    of each of two short articles, or half of the names in two that share hardly any and lie within
    so many `days`.
    """
    wanted = chain.from_iterable(each.cast | each.form for each in (*rows, *columns))
    numbers = {key: number for number, key in enumerate(set(wanted))}

    def marks(subjects: Sequence[Subject]) -> _Marks:
        return {part: _marks([getattr(s, part) for s in subjects], numbers) for part in _PARTS}

    others = marks(columns)
    row_days, column_days = (np.array([s.day for s in own], float) for own in (rows, columns))
    is_short = np.array([len(each.mentions) <= _SHORT for each in columns], bool)
    blocks = [np.zeros((0, len(columns)), bool)]
    for start in range(0, len(rows), _BLOCK):
        gaps = np.abs(row_days[start : start + _BLOCK, None] - column_days)
        block = rows[start : start + _BLOCK]
        are_short = np.outer([len(each.mentions) <= _SHORT for each in block], is_short)
        blocks.append(_are_apart(marks(block), others, ~(gaps > days), are_short))
    return np.vstack(blocks)


_PARTS = ("head", "names", "form", "top", "cast", "mentions")
_Marks = dict[str, sparse.csr_array]


def _are_apart(
    own: _Marks, others: _Marks, are_near: NDArray[np.bool_], are_short: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    def shared(part: str, other_part: str) -> NDArray[np.float32]:
        return np.asarray((own[part] @ others[other_part].T).toarray())

    def lacking(part: str, whole: str) -> NDArray[np.float32]:
        """The share of one's `part` that the other's `whole` lacks, whichever way it is less."""
        own_count, count = own[part].sum(axis=1)[:, None], others[part].sum(axis=1)
        one_way = (own_count - shared(part, whole)) / np.maximum(own_count, 1)
        return np.asarray(np.minimum(one_way, (count - shared(whole, part)) / np.maximum(count, 1)))

    sizes = own["form"].sum(axis=1)[:, None] + others["form"].sum(axis=1)
    form = 2 * shared("form", "form") / np.maximum(sizes, 1)
    foreign, cast = lacking("names", "mentions"), shared("cast", "cast")
    # Any two articles may mention one city, but then neither opening is about it.
    are_strangers = (cast <= (foreign == 1)) & (foreign >= _MOSTLY_FOREIGN)
    return np.asarray(
        ((form >= _SAME_FORM) & (foreign > 0))
        | ((form >= _VERY_SAME_FORM) & (lacking("head", "top") > 0))
        | (are_short & (lacking("head", "mentions") > 0))
        | (are_near & are_strangers)
    )


def _marks(sets: Sequence[frozenset[str]], numbers: dict[str, int]) -> sparse.csr_array:
    places = [(n, numbers[key]) for n, keys in enumerate(sets) for key in keys if key in numbers]
    at = tuple(np.array(places, np.intp).reshape(-1, 2).T)
    return sparse.csr_array((np.ones(len(places), np.float32), at), (len(sets), len(numbers) + 1))


def _without_its_source(text: str, language: Language) -> str:
    """Two reports of one event often end with different people who said so."""
    if not (last := _SOURCE.search(text)):
        return text
    # In "On Monday, Alpha Bank said that profits rose", the last part is the news itself.
    ending = last[0] if last.start() > len(last[0]) else " ".join(last[0].split()[-3:])
    is_source = language.patterns.senses.saying.search(ending)
    return text[: last.start()] if is_source else text


def _names_in(text: str, article: set[str], language: Language) -> list[list[str]]:
    """Each run of words with capitals."""
    words = split_words(text)
    flags = [_is_capital(word, language) for word in words]
    if words and (words[0].lower() in language.stop_words or words[0].lower() in article):
        flags[0] = words[0].isupper() and len(words[0]) > 1
    # Any first word has a capital, as in "Thousands of people in Ansley".
    if any(flags[2:]) and not flags[1]:
        flags[0] &= bool(language.patterns.senses.doer.match(text))
    runs = groupby(zip(words, flags, strict=True), key=lambda each: each[1])
    return [[word for word, _ in run] for is_name, run in runs if is_name]


def _is_capital(word: str, language: Language) -> bool:
    return word.lower() != word and word.lower() not in language.patterns.senses.calendar


def _with_aliases(words: Iterable[str], names: list[list[str]], language: Language) -> list[str]:
    """With the initials of the names, and the other names of a country."""
    found = {*words, *("".join(word[0] for word in name) for name in names if name[1:])}
    plain = {word.replace("\u2019", "'").removesuffix("'s") for word in found}
    aliases = (each for each in language.patterns.senses.aliases if plain.intersection(each))
    return [*found, *chain.from_iterable(aliases)]


def _keys(words: list[str], language: Language) -> frozenset[str]:
    small = [word.lower().replace("\u2019", "'") for word in words]
    return frozenset(stem[:_PREFIX] for stem in language.stems(small))
