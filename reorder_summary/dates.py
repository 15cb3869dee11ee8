"""Read a date, where it can mean only one day."""

from __future__ import annotations

import datetime
import logging
import re
from collections.abc import Iterable
from numbers import Real
from pathlib import PurePath
from typing import Any

logger = logging.getLogger(__name__)

When = datetime.date
"""A date, or a datetime if the time of day is known."""

_ISO = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d:/.-])(\d\d?)[-/. ](\d\d?)[-/. ]\d\d(?:\d\d)?(?!\d)")
_EPOCH = re.compile(r"-?\d{9,19}(?:\.\d+)?")
_LAST_EPOCH_SECOND = 5e9
_MONTHS = 12
_MISSING = ("nan", "NaT", "<NA>")
# The parser fills what a text leaves out from its default. Two defaults show what that was.
_DEFAULTS = (datetime.datetime(2000, 1, 1, 0), datetime.datetime(2004, 3, 2, 1))
# In hours. The American ones are those of RFC 822, and IST is left out as it names three zones.
_ZONES = {
    **{"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
    **{"AKST": -9, "AKDT": -8, "HST": -10, "UT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1},
    **{"CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "SAST": 2, "MSK": 3, "HKT": 8},
    **{"SGT": 8, "AWST": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
_REGIONS = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}


def is_missing(value: object) -> bool:
    """None, a blank, or a data frame's NaN, NaT or NA."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or (not isinstance(value, list | dict) and str(value) in _MISSING)


def parse_date(value: object, day_first: bool | None = None) -> When | None:
    """None if it is not a whole date, or if it is like 01/02/2024 and `day_first` is unknown."""
    if isinstance(value, datetime.date):
        return value
    text = str(value).strip()[:100]
    if isinstance(value, Real):
        text = text.removesuffix(".0")
    if _EPOCH.fullmatch(text):
        return _from_epoch(float(text))
    if _ISO.fullmatch(text):
        return date_in_name(text)
    if numeric := _DAY_OR_MONTH_FIRST.search(text):
        settled = is_day_first([text])
        day_first = day_first if settled is None else settled
        if day_first is None and int(numeric[1]) != int(numeric[2]):
            return None
    from dateutil import parser

    # The parser reads "GMT+2" as POSIX does, two hours behind. Writers mean two hours ahead.
    text = re.sub(r"\b(?:GMT|UTC) ?(?=[+-]\d)", "", text)
    is_reversed = bool(numeric and day_first)
    try:
        first, second = (
            parser.parse(text, default=default, dayfirst=is_reversed, fuzzy=True, tzinfos=_offset)
            for default in _DEFAULTS
        )
        first.utcoffset()  # an impossible zone fails only when it is used
    except (ValueError, ArithmeticError):
        return None
    if first.date() != second.date():
        return None
    return first if first.hour == second.hour else first.date()


def is_day_first(column: Iterable[object]) -> bool | None:
    """Whether a column's numeric dates put the day first, if those with one reading agree."""
    found = filter(None, (_DAY_OR_MONTH_FIRST.search(str(value)[:100]) for value in column))
    pairs = [(int(numbers[1]), int(numbers[2])) for numbers in found]
    readings = {first > second for first, second in pairs if max(first, second) > _MONTHS}
    return readings.pop() if len(readings) == 1 else None


def read_date(value: object, location: str, day_first: bool | None = None) -> When | None:
    """A date that cannot be read gets a notice and is left unknown."""
    if is_missing(value):
        return None
    if (when := parse_date(value, day_first)) is None:
        logger.warning(
            "%s: left undated, as %.40r is ambiguous or not a date; write it as 2024-03-31.",
            location,
            value,
        )
    return when


def date_in_name(path: str) -> datetime.date | None:
    found = _ISO.search(PurePath(path).name)
    try:
        return datetime.date.fromisoformat(found[0]) if found else None
    except ValueError:
        return None


def _from_epoch(count: float) -> datetime.datetime:
    """Exports count in seconds, or in thousandths, millionths or billionths of one."""
    while abs(count) > _LAST_EPOCH_SECOND:
        count /= 1000
    return datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC) + datetime.timedelta(seconds=count)


def _offset(zone: str | None, stated: int | None) -> Any:
    """In seconds, or as a zone with its summer time. The machine's own zone is never used."""
    if stated is None and zone in _REGIONS:
        from dateutil import tz

        return tz.gettz(f"America/{_REGIONS[zone]}")
    return 3600 * _ZONES[zone] if stated is None and zone in _ZONES else stated
