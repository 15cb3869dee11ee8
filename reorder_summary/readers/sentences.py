"""Take sentences, and orders of them, as Python programs hold them."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, cast

from reorder_summary.dates import is_missing
from reorder_summary.errors import InputError
from reorder_summary.limits import check_sentence_count
from reorder_summary.types import Sentence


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
