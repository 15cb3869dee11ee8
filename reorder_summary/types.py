"""The values that calls take and give, and how a caller's own objects are viewed as them."""

from __future__ import annotations

import datetime
import operator
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from numbers import Real
from typing import Any, cast
from urllib.parse import quote, unquote

from reorder_summary.dates import is_missing, parse_date
from reorder_summary.errors import InputError, check_sentence_count, check_sentence_length

_IF_KNOWN = ("revised", "section", "page", "speaker", "subject", "support", "tone", "url")
_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)

_RESERVED = re.compile(r"[|%\s]")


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


class Signature(str):
    """A string of the form `name:value|name:value`. Compare two figures only if theirs match."""

    @classmethod
    def of(cls, fields: Mapping[str, object]) -> Signature:
        """A field that is None is left out."""
        stated = {name: str(value) for name, value in fields.items() if value is not None}
        return cls("|".join(f"{name}:{_escaped(value)}" for name, value in stated.items()))

    @property
    def fields(self) -> dict[str, str]:
        parts = (part.partition(":") for part in self.split("|"))
        return {name: unquote(value) for name, _, value in parts}

    def extended(self, fields: Mapping[str, object]) -> Signature:
        return Signature.of({**self.fields, **fields})


def _escaped(value: str) -> str:
    return _RESERVED.sub(lambda found: found[0] if found[0] == " " else quote(found[0]), value)


def as_sentence(item: object) -> Sentence:
    """View a string, a mapping with `text`, a sumy sentence or a spaCy span as a Sentence."""
    if isinstance(item, Sentence):
        return item
    if isinstance(item, str):
        return Sentence(item)
    if isinstance(item, Mapping):
        return _from_mapping(item)
    if isinstance(text := getattr(item, "text", None), str):
        return Sentence(text)
    if hasattr(item, "is_heading"):  # sumy keeps its text private
        return Sentence(str(item))
    raise InputError(
        f"a sentence must be a string or have a `text`, but got {type(item).__name__}: {item!r:.60}"
    )


def as_list(sentences: Iterable[Any]) -> list[Any]:
    """The items as they are, or an error that says why they are no list of sentences."""
    if isinstance(sentences, str | bytes):
        raise InputError(
            "expected a list of sentences, but got one string; split it with split_sentences()"
        )
    if not isinstance(sentences, Iterable) or isinstance(sentences, Mapping):
        raise InputError(f"expected a list of sentences, but got {sentences!r:.60}")
    items = list(records_of(sentences))
    check_sentence_count(len(items))
    return items


def permutation_in(answer: Any, count: int) -> list[int] | None:
    """The answer as a list, if it holds each of `count` positions once."""
    try:
        indices = [operator.index(index) for index in answer]
    except TypeError:
        return None
    return indices if sorted(indices) == list(range(count)) else None


def records_of(items: Any) -> Iterable[Any]:
    """A data frame's rows, since looping over one gives its columns. Anything else is as it was."""
    if hasattr(items, "columns") and hasattr(items, "itertuples"):  # pandas
        items = items.to_dict("records")
    elif hasattr(items, "to_dicts"):  # Polars
        items = items.to_dicts()
    return cast(Iterable[Any], items)


def as_sentences(items: Iterable[object]) -> list[Sentence]:
    """View each item as a Sentence."""
    return [as_sentence(item) for item in as_list(items)]


def _from_mapping(given: Mapping[Any, Any]) -> Sentence:
    fields = {str(name).lower(): value for name, value in given.items()}
    text = given.get("text", fields.get("text"))
    source, position = (
        None if is_missing(v := fields.get(n)) else v for n in ("source", "position")
    )
    if not isinstance(text, str):
        raise InputError(f"a sentence object needs a string `text`, but got {dict(given)!r:.60}")
    if position is not None:
        # A column with a gap holds its whole numbers as floats.
        is_number = isinstance(position, Real) and not isinstance(position, bool)
        if not (is_number and 0 <= position < 2**63 and position % 1 == 0):
            raise InputError(f"`position` must be a whole number from 0, but got {position!r}")
        position = int(position)
    speaker = speaker if isinstance(speaker := fields.get("speaker"), str) else None
    source = None if source is None else str(source)
    url = url if isinstance(url := fields.get("url"), str) else None
    return Sentence(text, source, position, fields.get("date"), speaker=speaker, url=url)
