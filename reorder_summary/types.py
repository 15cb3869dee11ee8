"""Sentences and documents, and the conversion of other libraries' sentences into ours."""

from __future__ import annotations

import datetime
import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, cast

from reorder_summary.dates import is_missing, parse_date
from reorder_summary.errors import InputError
from reorder_summary.limits import check_sentence_count, check_sentence_length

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
        revised = {} if self.revised is None else {"revised": self.revised}
        return {"text": self.text, **origin, "start": self.start, "end": self.end, **revised}


@dataclass(frozen=True)
class Document:
    """One article, split into sentences."""

    sentences: tuple[Sentence, ...]
    source: str | None = None
    date: datetime.date | None = None
    headings: tuple[str, ...] = ()
    """Headlines, bylines, headings and page furniture, which are not sentences of the article."""
    time: datetime.time | None = field(default=None, repr=False, compare=False)
    text: str = field(default="", repr=False, compare=False)
    """What it was split from: the plain text as given, or what was taken out of the markup."""

    def __post_init__(self) -> None:
        _settle_date(self)

    @classmethod
    def from_text(
        cls,
        text: str,
        source: str | None = None,
        date: datetime.date | str | None = None,
        *,
        abbreviations: Iterable[str] = (),
    ) -> Document:
        from reorder_summary.text.split import split_sentences

        when = _as_when(date)
        texts = split_sentences(text, abbreviations)
        sentences = tuple(Sentence(t, source, i, when) for i, t in enumerate(texts))
        return cls(sentences, source, when, text=text)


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
    return Sentence(text, None if source is None else str(source), position, fields.get("date"))
