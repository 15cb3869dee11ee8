"""Find the date that a sentence opens with."""

from __future__ import annotations

import re

from reorder_summary.languages.english.words import MONTHS, SHORT_MONTHS, WEEKDAYS, any_of
from reorder_summary.languages.signs import StatedDay

_NUMBERS = {month[:3]: number for number, month in enumerate(MONTHS, start=1)}
_DAY = r"[12]\d|3[01]|0?[1-9]"
_ORDINAL = r"(?:st|nd|rd|th)?\b"
_OPENING_DATE = re.compile(
    rf"(?P<preposition>(?:On|In|By|As of) (?:early |late |the )?)?(?:{any_of(WEEKDAYS)},? )?"
    rf"(?:(?P<before>{_DAY}){_ORDINAL} (?:of )?)?"
    rf"(?P<month>{any_of(MONTHS)}\b|{any_of(SHORT_MONTHS | {'Sept'})}\b\.?)"
    rf"(?: (?P<after>{_DAY}){_ORDINAL})?(?:,? (?P<year>(?:1\d|20)\d\d)\b)?(?!['\u2019]s)"
)


def opening_day(sentence: str) -> StatedDay | None:
    if not (found := _OPENING_DATE.match(sentence)):
        return None
    day, year = found["before"] or found["after"], found["year"]
    # Alone, "May" or "April" is more likely a name.
    if not (day or year or found["preposition"]):
        return None
    return StatedDay(
        int(year) if year else None, _NUMBERS[found["month"][:3]], int(day) if day else None
    )
