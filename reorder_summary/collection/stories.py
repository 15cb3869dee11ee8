"""Sort articles into stories by their rarer words, and part those that have different subjects."""

from __future__ import annotations

import hashlib
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reorder_summary.collection.articles import Kind, by_language, kind_of
from reorder_summary.collection.terms import rarity, unit_rows
from reorder_summary.errors import MOST_ARTICLES, check_article_count
from reorder_summary.languages.language import Language
from reorder_summary.text.words import letters, split_words, tokens
from reorder_summary.types import Document, moment

Cosines = NDArray[np.float32]

_READ_WORDS, _LEAD_WORDS, _LEAD_WEIGHT = 300, 40, 3
# The likeness of two articles is the root of their cosine, and up to `_FOR_TIME` more, because
# reports of one story grow less alike as the weeks pass.
_FOR_TIME, _WEEK = 0.095, 7
# If the median pair is this alike, the pile is mostly one story, and only strays leave it.
_ONE_STORY, _STRAY = 0.33, 0.28
# Otherwise the median cosine shows how alike unrelated articles are in this pile, and the likeness
# that makes a story rises with its root. These come from a logistic fit on known stories.
_BASE, _SLOPE, _MOST_BACKGROUND = 0.25, 1.22, 0.08
# A story that runs for longer than this moves from place to place, and from name to name.
_SAME_DAYS = 3
_FOR_EACH_GRAIN = 1.15
_CLOSE, _COPY = 0.45, 0.9
# A pile is mixed if no story has this share of it.
_MAIN_SHARE = 0.6
_FEWEST_WORDS = 12
WORDS_DIGEST = 16
_FIGURE = re.compile(r"[-\u2212$\xa3\xa5\u20ac]*\d+(?:[.,:/]\d+)*%?")


def digest(article: Document) -> str:
    """Names an article by its words, wherever it is kept.

    The first `WORDS_DIGEST` characters are of its letters and digits, and are all that early briefs
    stored. The rest are of the marks in its figures, so that "1.5" is not taken for "15".
    """
    texts = [sentence.text for sentence in article.sentences]
    parts = ("".join(map(letters, texts)), " ".join(_FIGURE.findall(" ".join(texts))))
    words, marks = (hashlib.sha256(part.encode(errors="replace")).hexdigest() for part in parts)
    return words[:WORDS_DIGEST] + marks[:8]


@dataclass(frozen=True)
class Group:
    articles: list[Document]
    """The most typical first."""
    size: int
    """Copies of one report count once."""


class Pile:
    """Nothing here depends on the order in which the articles are given."""

    def __init__(self, documents: Sequence[Document], language: Language) -> None:
        check_article_count(len(documents))
        self.articles = sorted(documents, key=lambda d: (digest(d), d.source or "", moment(d) or 0))
        self._language = language

    def groups(self, grain: float = 0) -> list[Group]:
        """The biggest first, and of equal ones the newest. A higher `grain` gives finer ones."""
        likeness = self._likeness * ~_each_pair(self._apart)
        labels = self._labels(likeness, self._least_likeness() * _FOR_EACH_GRAIN**grain)
        groups = [self._group(np.flatnonzero(labels == each)) for each in dict.fromkeys(labels)]
        return _biggest_first(groups)

    def unrelated_groups(self) -> list[Group]:
        """None, unless a summary of these as one story would mislead."""
        if np.median(list(map(len, self._openings))) < _FEWEST_WORDS:
            return []
        # Reviews and tickets share few words, and are about one thing all the same.
        if kind_of(self.articles, self._language) is Kind.REMARKS:
            return []
        # This spares most runs the clustering, whose library is slow to import.
        if self._is_one_story and not self._apart.any():
            return []
        groups = [g for g in self.groups() if g.articles[0].has_words]
        largest = max(len(group.articles) for group in groups)
        is_mixed = largest < _MAIN_SHARE * len(self.articles) and not self._is_one_story
        return groups if is_mixed or self._has_look_alikes(groups) else []

    def _has_look_alikes(self, groups: list[Group]) -> bool:
        """Whether only their names keep another story's articles out of the biggest."""
        places = {id(article): place for place, article in enumerate(self.articles)}
        main, *others = ([places[id(each)] for each in group.articles] for group in groups)
        pairs = (np.ix_(main, own) for own in others)
        return any(
            self._apart[own].mean() > 0.5 and np.sqrt(self.cosines[own]).mean() >= _STRAY
            for own in pairs
        )

    def _least_likeness(self) -> float:
        if self._is_one_story:
            return _STRAY
        background = min(float(np.median(self._pairs[self._pairs < _COPY])), _MOST_BACKGROUND)
        return _BASE + _SLOPE * math.sqrt(background)

    @cached_property
    def _is_one_story(self) -> bool:
        is_different = self._pairs < _COPY
        if not is_different.any():
            return True
        # A week's news on one theme is several stories, so here time counts only once it is long.
        is_long = np.median(self._gaps[is_different]) > 2 * _WEEK
        likeness = self._likeness if is_long else np.sqrt(self._pairs)
        return bool(np.median(likeness[is_different]) >= _ONE_STORY)

    @cached_property
    def _pairs(self) -> Cosines:
        return _each_pair(self.cosines)

    @cached_property
    def _gaps(self) -> NDArray[np.float32]:
        """In days, and 0 where a date is unknown."""
        days = np.array([moment(article) for article in self.articles], dtype=np.float32)
        gaps = np.concatenate([np.abs(days[n + 1 :] - day) for n, day in enumerate(days)])
        return np.asarray(np.nan_to_num(gaps))

    @cached_property
    def _likeness(self) -> Cosines:
        return np.asarray(np.sqrt(self._pairs) - _FOR_TIME * np.expm1(-self._gaps / _WEEK))

    @cached_property
    def _apart(self) -> NDArray[np.bool_]:
        subjects = [subject_of(article, self._language) for article in self.articles]
        return are_apart(subjects, subjects, _SAME_DAYS)

    def _labels(self, likeness: Cosines, least: float) -> NDArray[np.int32]:
        from scipy.cluster.hierarchy import fcluster, linkage

        if len(self.articles) < 2:
            return np.ones(len(self.articles), np.int32)
        # Copies stay together at any grain.
        cut = 2 - min(least, math.sqrt(_COPY))
        return np.asarray(fcluster(linkage(2 - likeness, "average"), cut, "distance"))

    def _group(self, members: NDArray[np.intp]) -> Group:
        cosines = self.cosines[np.ix_(members, members)]
        is_copy = np.tril(cosines >= _COPY, -1).any(axis=1)
        typical = np.argsort(-cosines[:, ~is_copy].sum(axis=1).round(4), kind="stable")
        return Group([self.articles[n] for n in members[typical]], int((~is_copy).sum()))

    @cached_property
    def _openings(self) -> list[list[str]]:
        def words(article: Document) -> list[str]:
            texts = [article.title or "", *(sentence.text for sentence in article.sentences)]
            return list(islice(chain.from_iterable(map(tokens, texts)), _READ_WORDS))

        return list(map(words, self.articles))

    @cached_property
    def cosines(self) -> Cosines:
        language = self._language
        vocabulary = sorted(set(chain.from_iterable(self._openings)) - language.stop_words)
        stems = language.stems(vocabulary)
        columns = {stem: column for column, stem in enumerate(dict.fromkeys(stems))}
        column_of = dict(zip(vocabulary, map(columns.__getitem__, stems), strict=True))
        counts = Counter[tuple[int, int]]()
        for row, words in enumerate(self._openings):
            repeated = chain(words, *[words[:_LEAD_WORDS]] * (_LEAD_WEIGHT - 1))
            counts.update((row, column_of[word]) for word in repeated if word in column_of)
        rows, used = np.array(list(counts), dtype=np.intp).reshape(-1, 2).T
        weights = np.log1p(list(counts.values())) * rarity(list(columns), language)[used]
        shape = (len(self.articles), max(len(columns), 1))
        vectors = unit_rows(sparse.csr_array((weights, (rows, used)), shape)).astype(np.float32)
        # In blocks, because the whole sparse product would take twice the dense one's memory.
        blocks = range(0, len(self.articles), 256)
        cosines = np.vstack([(vectors[n : n + 256] @ vectors.T).toarray() for n in blocks])
        return np.asarray(np.minimum(cosines, 1, out=cosines))


def _each_pair(square: NDArray[Any]) -> NDArray[Any]:
    """In the order in which scipy lists distances."""
    return np.concatenate([row[n + 1 :] for n, row in enumerate(square)])


def stories_in(documents: Sequence[Document], grain: float = 0) -> list[Group]:
    """Articles in different languages are never one story."""
    check_article_count(len(documents))
    piles = (Pile(own, language) for language, own in by_language(documents).items())
    return _biggest_first([group for pile in piles for group in pile.groups(grain)])


def unrelated_stories(documents: Sequence[Document]) -> list[Group]:
    """None, unless a summary of these as one story would mislead."""
    found = by_language(documents)
    # Past the limit, they can only be taken as they come.
    groups = [
        (Pile(own, language).unrelated_groups() if 1 < len(own) <= MOST_ARTICLES else [])
        or [Group(own, len(own))] * (len(found) > 1)
        for language, own in found.items()
    ]
    return _biggest_first(list(chain.from_iterable(groups)))


def _biggest_first(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda g: (-g.size, -max(moment(a) or 0 for a in g.articles)))


def close_articles(articles: Sequence[Document], language: Language) -> NDArray[np.bool_]:
    """Whether two are so alike that "the economy" or "the firm" surely means the same in both."""
    pile = Pile(articles, language)
    places = {id(article): place for place, article in enumerate(pile.articles)}
    order = [places[id(article)] for article in articles]
    return np.asarray(pile.cosines[np.ix_(order, order)] >= _CLOSE)


def among(groups: list[Group], articles: list[Document]) -> list[Group]:
    """With only these articles, and without the groups that have none of them."""
    kept = set(map(id, articles))
    cut = (replace(g, articles=[each for each in g.articles if id(each) in kept]) for g in groups)
    left = (replace(g, size=min(g.size, len(g.articles))) for g in cut if g.articles)
    return sorted(left, key=lambda group: -group.size)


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
