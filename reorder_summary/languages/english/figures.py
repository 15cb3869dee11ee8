"""Read the numbers that a sentence states, and what they count."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reorder_summary.languages.english.words import STOP_WORDS

_SPELT = {
    word: number
    for number, word in enumerate(
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty".split(),
        start=1,
    )
} | {word: 10 * n for n, word in enumerate("thirty forty fifty sixty seventy".split(), start=3)}
_NUMBER = rf"(?<![\w$.,-])(\d{{1,3}}(?:,\d{{3}})+|\d+(?:\.\d+)?|{'|'.join(_SPELT)})(?![\w-]|[.,]\d)"
_ABOUT = r"(?:(?:at least|more than|about|nearly|over|up to|some|around|an estimated|another) )?"
_GAP = r"(?: (?!and\b)[a-z]+){0,4}? "
_COUNTS = {
    "dead": (
        r"kill(?:ed|ing|s)|toll(?: [a-z]+){0,9}? (?:to|at|of|reached|is)|deaths of",
        "dead|died|killed|deaths|bodies|lives",
    ),
    "hurt": (r"injur(?:ed|ing)|wound(?:ed|ing)", "injured|wounded|hurt"),
    "missing": (r"search(?:ing)? for", "missing"),
    "arrested": (r"arrest(?:ed|ing)|detained", "arrested|detained"),
    "evacuated": (r"evacuat(?:ed|ing)", "evacuated|homeless|displaced"),
}
TOLLS = {
    kind: re.compile(rf"\b(?:{before}) {_ABOUT}{_NUMBER}|{_NUMBER}{_GAP}(?:{after})\b")
    for kind, (before, after) in _COUNTS.items()
}
_HAS_TOLL = re.compile(
    "kill|toll|dea|died|bodies|lives|injur|wound|hurt|miss|arrest|detain|evacu|homel|displ"
)
_COUNTED = re.compile(
    rf"{_NUMBER} (?:million |billion )?([a-z]{{3,}})|([$\xa3\u20ac])(\d[\d,]*(?:\.\d+)?)"
)
_NOT_COUNTED = re.compile(r"year|month|week|day|hour|minute")
_YEAR = range(1900, 2100)


def figures(text: str) -> dict[str, float]:
    """By what is counted."""
    return dict(reversed(list(_figures(text.lower()))))


def _figures(text: str) -> Iterator[tuple[str, float]]:
    if _HAS_TOLL.search(text):
        for kind, pattern in TOLLS.items():
            for found in pattern.finditer(text):
                written = found[1] or found[2]
                if not (written.isdigit() and int(written[:9]) in _YEAR):
                    yield kind, _value(written)
    for number, noun, currency, amount in _COUNTED.findall(text):
        if currency or not (noun in STOP_WORDS or _NOT_COUNTED.match(noun)):
            yield f"of {noun or currency}", _value(number or amount)


def _value(written: str) -> float:
    return _SPELT.get(written) or float(written.replace(",", ""))
