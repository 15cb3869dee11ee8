"""Sentences and documents."""

from __future__ import annotations

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from reorder_summary.dates import is_missing, parse_date
from reorder_summary.errors import InputError
from reorder_summary.limits import check_sentence_length

_IF_KNOWN = ("revised", "section", "page", "speaker", "subject", "support", "tone", "url")
_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)


@dataclass(frozen=True)
class Sentence:
    """A sentence, with its origin where that is known. `position` counts from 0 in `source`."""

    text: str
    source: str | None = None
    position: int | None = None
    date: datetime.date | None = None
    time: datetime.time | None = field(default=None, repr=False, compare=False)
    """The time of day, if `date` was given with one."""
    start: int | None = field(default=None, repr=False, compare=False)
    end: int | None = field(default=None, repr=False, compare=False)
    """Where it lies in its article's `text`, in characters. A summary's sentences have these."""
    revised: str | None = field(default=None, repr=False, compare=False)
    """Its text after polishing, if that was asked for."""
    paragraph: int | None = field(default=None, repr=False, compare=False)
    """The number of its paragraph or list item in its article, from 0."""
    section: str | None = field(default=None, repr=False, compare=False)
    """The nearest heading above it."""
    page: int | None = field(default=None, repr=False, compare=False)
    """The page on which it starts, from 1, in a text that has pages."""
    speaker: str | None = field(default=None, repr=False, compare=False)
    support: int | None = field(default=None, repr=False, compare=False)
    """In a summary of reviews or other short texts, how many of them mention its `subject`."""
    tone: str | None = field(default=None, repr=False, compare=False)
    """Beside `support`: "positive" or "negative", where that is sure."""
    subject: str | None = field(default=None, repr=False, compare=False)
    """The word or words that `support` counts."""
    url: str | None = field(default=None, repr=False, compare=False)
    """Its article's address."""

    def __post_init__(self) -> None:
        check_sentence_length(self.text)
        _settle_date(self)

    def __str__(self) -> str:
        return self.text

    @property
    def has_words(self) -> bool:
        return any(character.isalnum() for character in self.text)

    def to_dict(self) -> dict[str, Any]:
        date = self.date.isoformat() if self.date else None
        origin = {"source": self.source, "position": self.position, "date": date}
        known = {name: value for name in _IF_KNOWN if (value := getattr(self, name)) is not None}
        return {"text": self.text, **origin, "start": self.start, "end": self.end, **known}


@dataclass(frozen=True)
class Section:
    """A heading, with the sentences between it and the next: `document.sentences[start:end]`."""

    title: str
    level: int
    """1 for the largest kind of heading."""
    start: int
    end: int


@dataclass(frozen=True)
class Document:
    """One article, split into sentences."""

    sentences: tuple[Sentence, ...]
    source: str | None = None
    date: datetime.date | None = None
    headings: tuple[str, ...] = ()
    """Every line that is not a sentence: the title, bylines, sections' titles and furniture."""
    time: datetime.time | None = field(default=None, repr=False, compare=False)
    text: str = field(default="", repr=False, compare=False)
    """What it was split from: the plain text as given, or what was taken out of the markup."""
    title: str | None = field(default=None, repr=False, compare=False)
    bylines: tuple[str, ...] = field(default=(), repr=False, compare=False)
    sections: tuple[Section, ...] = field(default=(), repr=False, compare=False)
    furniture: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """Lines that are no part of the article, such as "Advertisement" or a page's number."""
    language: str | None = field(default=None, repr=False, compare=False)
    """The code of the language by whose rules it was split, such as "en"."""
    is_speech: bool = field(default=False, repr=False, compare=False)
    """Whether it is a transcript or a chat."""
    url: str | None = field(default=None, repr=False, compare=False)
    """Its address, as a row or a feed gave it."""

    def __post_init__(self) -> None:
        _settle_date(self)

    @property
    def has_words(self) -> bool:
        return any(sentence.has_words for sentence in self.sentences)

    @property
    def paragraphs(self) -> tuple[tuple[Sentence, ...], ...]:
        runs = groupby(self.sentences, key=lambda sentence: sentence.paragraph)
        return tuple(tuple(sentences) for _, sentences in runs)

    @classmethod
    def from_text(
        cls,
        text: str,
        source: str | None = None,
        date: datetime.date | str | None = None,
        *,
        abbreviations: Iterable[str] = (),
        language: str | None = None,
    ) -> Document:
        """Split a plain text into sentences, by the rules of its language."""
        from reorder_summary.languages.known import language_for
        from reorder_summary.readers.assembly import split_text

        when, split = _as_when(date), split_text(text, language_for(text, language), abbreviations)
        sentences = tuple(replace(each, source=source, date=when) for each in split.sentences)
        return cls(sentences, source, when, text=text, language=split.language)


def moment(dated: Sentence | Document) -> float | None:
    """Its date and time as a number of days. A date alone counts as its noon."""
    if dated.date is None:
        return None
    time = dated.time or datetime.time(12)
    when = datetime.datetime.combine(dated.date, time, time.tzinfo or datetime.UTC)
    return (when - _EPOCH) / datetime.timedelta(days=1)


def _as_when(value: object) -> datetime.date | None:
    if value is None or type(value) is datetime.date:
        return value
    if is_missing(value):
        return None
    if (when := parse_date(value)) is None:
        raise InputError(
            f"the date {value!r} is not an ISO date such as 2024-03-31, nor clear otherwise"
        )
    return when


def _settle_date(dated: Sentence | Document) -> None:
    """Dates arrive as strings, dates and datetimes, which do not compare with one another."""
    when = _as_when(dated.date)
    if isinstance(when, datetime.datetime):
        offset = when.utcoffset()
        zone = None if offset is None else datetime.timezone(offset)
        object.__setattr__(dated, "time", when.time().replace(tzinfo=zone))
        when = when.date()
    object.__setattr__(dated, "date", when)
