"""Find the figures that change as a story goes on, and the sentences that later ones overtake."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.pool import Pool
from reorder_summary.text.terms import stop_words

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
_TOLLS = {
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
_FORECAST = re.compile(
    r"\b(?:will|(?:is|are|was|were) (?:expected|scheduled|due|set|likely) to"
    r"|(?:is|are) to|plans? to|predicts?|next few)\b"
)
# How alike two sentences must be to speak of one fact: a toll, and any other figure.
_SAME_TOLL, _SAME_FIGURE = 0.15, 0.5


def figures(text: str) -> dict[str, float]:
    """By what is counted."""
    return dict(reversed(list(_figures(text.lower()))))


def _figures(text: str) -> Iterator[tuple[str, float]]:
    if _HAS_TOLL.search(text):
        for kind, pattern in _TOLLS.items():
            for found in pattern.finditer(text):
                written = found[1] or found[2]
                if not (written.isdigit() and int(written[:9]) in _YEAR):
                    yield kind, _value(written)
    for number, noun, currency, amount in _COUNTED.findall(text):
        if currency or not (noun in stop_words() or _NOT_COUNTED.match(noun)):
            yield f"of {noun or currency}", _value(number or amount)


def _value(written: str) -> float:
    return _SPELT.get(written) or float(written.replace(",", ""))


def overtaken(pool: Pool, shortlist: Sequence[int]) -> Scores:
    """1 for a figure that a later article revises. Without dates, a higher toll is the later."""
    stated: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
    everywhere = list(map(figures, pool.texts))
    for index, found in enumerate(everywhere):
        for kind, value in found.items():
            stated[kind].append((index, value))
    arrays = {kind: np.array(found).T for kind, found in stated.items()}
    result = np.zeros(len(shortlist))
    cosines = (pool.vectors[list(shortlist)] @ pool.vectors.T).toarray()
    for row, index in enumerate(shortlist):
        for kind, value in everywhere[index].items():
            others, values = arrays[kind][0].astype(int), arrays[kind][1]
            is_toll = kind in _TOLLS
            later = pool.days[others] > pool.days[index]
            # A toll may be revised down, but a much smaller number is more likely a part of it.
            revises = later & (values != value) & (values > value * 0.7 * is_toll)
            if is_toll:
                revises |= ~(pool.days[others] < pool.days[index]) & ~later & (values > value)
                revises &= values < 50 * value
                # A figure that a still later article repeats has not been overtaken.
                if (confirmed := later & (values == value)).any():
                    revises &= pool.days[others] > pool.days[others[confirmed]].max()
            revises &= pool.articles[others] != pool.articles[index]
            if revises.any():
                alike = cosines[row, others[revises]].max()
                result[row] = max(result[row], alike >= (_SAME_TOLL if is_toll else _SAME_FIGURE))
    return result


def stale_forecasts(pool: Pool, shortlist: Sequence[int]) -> Scores:
    """For a sentence about what is to come, the share of the articles that were written later."""
    days = np.unique(pool.days[~np.isnan(pool.days)])
    later = (days > pool.days[list(shortlist), None] + 1).sum(axis=1) / max(len(days) - 1, 1)
    return np.asarray(later * [bool(_FORECAST.search(pool.texts[index])) for index in shortlist])


def clashes(texts: Sequence[str]) -> Scores:
    """1 for two sentences that give different numbers for one toll."""
    stated = list(map(figures, texts))
    result = np.zeros((len(texts),) * 2)
    for kind in _TOLLS:
        values = np.array([each.get(kind, np.nan) for each in stated])
        result = np.maximum(result, np.abs(values - values[:, None]) > 0)
    return result
