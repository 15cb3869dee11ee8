"""Read an article's date, where it can mean only one day."""

from __future__ import annotations

import datetime
import logging
import re
from pathlib import PurePath

logger = logging.getLogger(__name__)

# Spelt out, because strptime's month names follow the locale.
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4})(?!\d)"
_ISO = re.compile(rf"(?<!\d){_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)(?!\d)")
_NUMERIC = re.compile(r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)")
_FORMS = (
    re.compile(rf"^{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)"),
    re.compile(r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)"),
    re.compile(rf"\b{_DAY}[ -]{_MONTH},?[ -]{_YEAR}"),
    re.compile(rf"\b{_MONTH} {_DAY},? {_YEAR}"),
)


def read_date(value: object, location: str) -> datetime.date | None:
    """A date that cannot be read, such as 01/02/2024, gets a notice and is left unknown."""
    text = "" if value is None else str(value).strip().lower()[:100]
    if found := _NUMERIC.match(text):
        month, day = sorted(map(int, found.groups()[:2]))
        if day > len(_MONTHS) or day == month:
            text = f"{found[3]}-{month}-{day}"
    for form in _FORMS:
        if date := _as_date(form.search(text)):
            return date
    if text:
        logger.warning(
            "%s: left undated, as %.40r is ambiguous or not a date; write it as 2024-03-31.",
            location,
            value,
        )
    return None


def date_in_name(path: str) -> datetime.date | None:
    return _as_date(_ISO.search(PurePath(path).name))


def _as_date(found: re.Match[str] | None) -> datetime.date | None:
    if not found:
        return None
    month = _MONTHS.index(found["month"]) + 1 if found["month"].isalpha() else int(found["month"])
    try:
        return datetime.date(int(found["year"]), month, int(found["day"]))
    except ValueError:
        return None
