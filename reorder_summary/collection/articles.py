"""A set of articles, the kind of text that they are, and all that is worked out about them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from statistics import fmean, median
from typing import TYPE_CHECKING

from reorder_summary.collection.matching import Mismatch, Place, SentenceFinder
from reorder_summary.errors import check_sentence_count
from reorder_summary.languages.known import DEFAULT_LANGUAGE, find_language
from reorder_summary.languages.language import Language, People
from reorder_summary.readers.objects import as_documents
from reorder_summary.text.words import letters, mask_quotations
from reorder_summary.types import Document, Sentence, moment

if TYPE_CHECKING:
    from reorder_summary.collection.terms import SentenceIndex, Terms


def by_language(documents: Iterable[Document]) -> dict[Language, list[Document]]:
    """The language with the most sentences comes first."""
    found: defaultdict[Language, list[Document]] = defaultdict(list)
    for document in documents:
        found[find_language(document.language)].append(document)
    sizes = {key: sum(len(each.sentences) for each in own) for key, own in found.items()}
    return {key: found[key] for key in sorted(found, key=lambda key: (-sizes[key], key.code))}


def language_of(documents: Iterable[Document]) -> Language:
    return next(iter(by_language(documents)), DEFAULT_LANGUAGE)


class Collection:
    """Each part is worked out on first use, and then kept."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = [document for document in documents if document.sentences]
        """In the order in which they were given."""
        check_sentence_count(sum(len(document.sentences) for document in self.documents))
        self.language = language_of(self.documents)
        self.has_warned = False
        """Whether the user has been told that few sentences were found in these."""

    @classmethod
    def of_sentences(cls, texts: Iterable[str]) -> Collection:
        """For a summary that comes without its articles."""
        return cls([Document(tuple(map(Sentence, texts)))])

    @cached_property
    def articles(self) -> list[Document]:
        """The documents in an order that depends on dates and content alone, earliest first."""
        return [self.documents[number] for number in self._earliest_first]

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.documents, self.language)

    @cached_property
    def index(self) -> SentenceIndex:
        from reorder_summary.collection.terms import SentenceIndex

        return SentenceIndex(self.articles, self._earliest_first)

    @cached_property
    def terms(self) -> Terms:
        from reorder_summary.collection.terms import Terms

        return Terms(self._texts(), self.language)

    @cached_property
    def people(self) -> People:
        return self.language.people(self._texts())

    def find(self, sentence: Sentence) -> list[Place]:
        """One place in each article that has it, the earliest first."""
        return self._finder.find(sentence)

    def home_of(self, sentence: Sentence) -> Document | None:
        """Of the articles that have it, the one that agrees best with the origin that it states."""

        def disagreement(place: Place) -> tuple[bool, ...]:
            own = self.articles[place.article].sentences[place.first]
            stated = ("source", "date", "time", "position")
            return tuple(getattr(own, name) != getattr(sentence, name) for name in stated)

        places = self.find(sentence)
        places = self._finder.word_for_word(sentence, places) or places
        return self.articles[min(places, key=disagreement).article] if places else None

    def traced(self, sentence: Sentence, places: Sequence[Place]) -> Sentence:
        """With the origin that it does not state itself."""
        return self._finder.traced(sentence, places)

    def mismatch(self, sentence: Sentence, places: Sequence[Place]) -> Mismatch | None:
        """How its words differ from the articles', or None if one has it word for word."""
        return self._finder.mismatch(sentence, places)

    def _texts(self) -> list[str]:
        return [sentence.text for document in self.documents for sentence in document.sentences]

    @cached_property
    def _letters(self) -> list[list[str]]:
        return [[letters(s.text) for s in document.sentences] for document in self.documents]

    @cached_property
    def _earliest_first(self) -> list[int]:
        def key(number: int) -> tuple[float, list[str], str]:
            document = self.documents[number]
            day = moment(document)
            return math.inf if day is None else day, self._letters[number], document.source or ""

        return sorted(range(len(self.documents)), key=key) if len(self.documents) != 1 else [0]

    @cached_property
    def _finder(self) -> SentenceFinder:
        keys = [self._letters[number] for number in self._earliest_first]
        return SentenceFinder(self.articles, keys, self.language)


Articles = Iterable[object] | Collection | None
"""Anything that `as_documents` takes, or a collection that has been made already."""


def as_collection(documents: Articles) -> Collection | None:
    """None if there is no sentence in them."""
    if documents is None or isinstance(documents, Collection):
        return documents
    collection = Collection(as_documents(documents))
    return collection if collection.documents else None


# In words.
_LONG_WITH_SECTIONS, _LONG, _LONGEST_NEWS = 250, 1800, 4000
# The share of sentences with a word such as "said".
_REPORTED = 0.1
_FEWEST_SECTIONS = 2
_SHORT_TEXT, _LONGEST_REMARK = 150, 400
_MANY_TEXTS, _FEWEST_REMARKS = 8, 5
_OFTEN = 0.3
_SAMPLED_TEXTS, _SAMPLED_SENTENCES = 200, 6


class Kind(Enum):
    NEWS = auto()
    DOCUMENT = auto()
    SPEECH = auto()
    REMARKS = auto()
    """Reviews, tickets and other short texts by many people."""


def kind_of(documents: Sequence[Document], language: Language) -> Kind:
    lengths = [sum(s.text.count(" ") + 1 for s in each.sentences) for each in documents]
    if 2 * sum(each.is_speech for each in documents) > len(documents):
        return Kind.SPEECH
    if len(documents) >= _FEWEST_REMARKS and _are_remarks(documents, median(lengths), language):
        return Kind.REMARKS
    long = sum(_is_document(each, n, language) for each, n in zip(documents, lengths, strict=True))
    return Kind.DOCUMENT if 2 * long > len(documents) else Kind.NEWS


def _is_document(document: Document, words: int, language: Language) -> bool:
    texts = [sentence.text for sentence in document.sentences]
    reported = fmean(bool(language.patterns.reporting.search(text)) for text in texts or [""])
    is_reported = reported > _REPORTED
    if words >= _LONG:
        return words >= _LONGEST_NEWS or reported < 2 * _REPORTED
    if len(document.sections) >= _FEWEST_SECTIONS and not (is_reported and document.date):
        return words >= _LONG_WITH_SECTIONS or not is_reported
    return not is_reported and bool(texts and language.patterns.definition.match(texts[0]))


def _are_remarks(documents: Sequence[Document], usual_length: float, language: Language) -> bool:
    if usual_length > _LONGEST_REMARK:
        return False
    # By their words, so that the order in which they are given makes no difference.
    openings = sorted(
        " ".join(sentence.text for sentence in each.sentences[:_SAMPLED_SENTENCES])
        for each in documents
    )
    sample = list(map(mask_quotations, openings[:: len(openings) // _SAMPLED_TEXTS + 1]))
    personal, reported = (
        fmean(bool(pattern.search(text)) for text in sample)
        for pattern in (language.patterns.personal, language.patterns.reporting)
    )
    if personal >= _OFTEN and personal > 2 * reported:
        return True
    is_bare = not any(each.title or (each.date and not language.is_english) for each in documents)
    is_news = reported >= _OFTEN / 2 and reported > personal
    return is_bare and not is_news and len(documents) >= _MANY_TEXTS and usual_length < _SHORT_TEXT
