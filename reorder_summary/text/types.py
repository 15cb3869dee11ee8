"""Sentences and documents, and the conversion of other libraries' sentences into ours."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.text.limits import check_sentence_count, check_sentence_length


@dataclass(frozen=True)
class Sentence:
    """A sentence, with its origin where that is known. `position` counts from 0 in `source`."""

    text: str
    source: str | None = None
    position: int | None = None
    date: datetime.date | None = None

    def __post_init__(self) -> None:
        check_sentence_length(self.text)
        # Dates arrive as strings, dates and datetimes, which do not compare with one another.
        object.__setattr__(self, "date", as_date(self.date))

    def __str__(self) -> str:
        return self.text

    @property
    def has_words(self) -> bool:
        return any(character.isalnum() for character in self.text)

    def to_dict(self) -> dict[str, Any]:
        date = self.date.isoformat() if self.date else None
        return {"text": self.text, "source": self.source, "position": self.position, "date": date}


@dataclass(frozen=True)
class Document:
    """One article, split into sentences."""

    sentences: tuple[Sentence, ...]
    source: str | None = None
    date: datetime.date | None = None
    headings: tuple[str, ...] = ()
    """Headlines, bylines and section headings, which are not sentences of the article."""

    @classmethod
    def from_text(
        cls, text: str, source: str | None = None, date: datetime.date | str | None = None
    ) -> Document:
        from reorder_summary.text.split import split_sentences

        day = as_date(date)
        texts = split_sentences(text)
        return cls(tuple(Sentence(t, source, i, day) for i, t in enumerate(texts)), source, day)


def as_date(value: object) -> datetime.date | None:
    if isinstance(value, datetime.datetime):
        return value.date()
    if value is None or isinstance(value, datetime.date):
        return value
    try:
        return datetime.datetime.fromisoformat(str(value)).date()
    except ValueError:
        raise InputError(f"the date {value!r} is not an ISO date such as 2024-03-31") from None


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
    items = list(sentences)
    check_sentence_count(len(items))
    return items


def as_sentences(items: Iterable[object]) -> list[Sentence]:
    return [as_sentence(item) for item in as_list(items)]


def _from_mapping(fields: Mapping[str, Any]) -> Sentence:
    text, source, position = fields.get("text"), fields.get("source"), fields.get("position")
    if not isinstance(text, str):
        raise InputError(f"a sentence object needs a string `text`, but got {dict(fields)!r:.60}")
    if position is not None and (type(position) is not int or position < 0):
        raise InputError(f"`position` must be a whole number from 0, but got {position!r}")
    return Sentence(text, None if source is None else str(source), position, fields.get("date"))
