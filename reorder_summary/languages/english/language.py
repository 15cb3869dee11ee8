"""English, as the rest of the package sees it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from reorder_summary.languages.english.conventions import CONVENTIONS
from reorder_summary.languages.english.dates import (
    Calendar,
    dateline_length,
    is_forecast,
    opening_day,
)
from reorder_summary.languages.english.people import EnglishPeople
from reorder_summary.languages.english.polish import (
    Acronyms,
    Cast,
    lost_connective,
    without_hesitations,
)
from reorder_summary.languages.english.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    PATTERNS,
    STOP_WORDS,
    WEEKDAYS,
    any_of,
)
from reorder_summary.languages.language import (
    Language,
    People,
    Polisher,
    StatedDay,
    SurfaceFeatures,
    features_in_punctuation,
)
from reorder_summary.text.words import QUOTED, mask_quotations

_TOKENISED = re.compile(r" (?=[.,;:!?)%]|'(?:s|re|ve|ll|d|m)\b|n't\b)|(?<=[($]) ")
# Common words that other languages do not have.
_ONLY_ENGLISH = frozenset(
    "the and of that with it from has have were been this his they she you not but its their which "
    "who said would about after".split()
)
_INSTRUCTION = re.compile(
    r"\b(?:describe|discuss|explain|identify|include|provide|summari[sz]e|trace|track|tell"
    r"|information|details?)\b",
    re.IGNORECASE,
)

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
    "ill": (r"sicken(?:ed|ing)|infect(?:ed|ing)", "ill|sick|sickened|infected"),
    "missing": (r"search(?:ing)? for", "missing"),
    "arrested": (r"arrest(?:ed|ing)|detained", "arrested|detained"),
    "evacuated": (r"evacuat(?:ed|ing)", "evacuated|homeless|displaced"),
}
TOLLS = {
    kind: re.compile(
        rf"\b(?:{before}|number of(?: [a-z]+){{0,4}} (?:{after}){_GAP}(?:to|at|reached)) "
        rf"{_ABOUT}{_NUMBER}|{_NUMBER}{_GAP}(?:{after})\b"
    )
    for kind, (before, after) in _COUNTS.items()
}
_HAS_TOLL = re.compile(
    "kill|toll|dea|died|bodies|lives|injur|wound|hurt|miss|arrest|detain|evacu|homel|displ"
    "| ill|sick|infect"
)
_COUNTED = re.compile(
    rf"{_NUMBER} (?:million |billion )?([a-z]{{3,}})|([$\xa3\u20ac])(\d[\d,]*(?:\.\d+)?)"
)
_NOT_COUNTED = re.compile(r"year|month|week|day|hour|minute")
_YEAR = range(1900, 2100)


class English(Language):
    """The one language with rules for names, dates and figures, and with trained models."""

    encoder = "judge"
    background = "background.json.gz"
    patterns = PATTERNS
    negations = NEGATIONS
    tolls = frozenset(TOLLS)

    def __init__(self) -> None:
        super().__init__("english", CONVENTIONS, STOP_WORDS)

    def is_native(self, text: str) -> bool:
        words = text.lower().split()
        return sum(map(_ONLY_ENGLISH.__contains__, words)) > max(len(words) / 10, 1)

    def is_function_word(self, word: str) -> bool:
        return word in FUNCTION_WORDS

    def tone(self, word: str) -> float:
        return tone_of(word)

    def dateline_length(self, sentence: str) -> int:
        return dateline_length(sentence)

    def untokenised(self, sentence: str) -> str:
        return _TOKENISED.sub("", sentence)

    def topic_of(self, query: str) -> str:
        return _INSTRUCTION.sub("", query)

    def surface_features(self, sentence: str) -> SurfaceFeatures:
        return surface_features(sentence)

    def people(self, sentences: Iterable[str]) -> People:
        return EnglishPeople(sentences)

    def figures(self, sentence: str) -> dict[str, float]:
        return figures(sentence)

    def is_forecast(self, sentence: str) -> bool:
        return is_forecast(sentence)

    def opening_day(self, sentence: str) -> StatedDay | None:
        return opening_day(sentence)

    def polisher(self, people: People) -> Polisher:
        assert isinstance(people, EnglishPeople)
        cast, calendar, acronyms = Cast(people), Calendar(), Acronyms()
        steps = (lost_connective, cast.edits, calendar.edits, acronyms.edits)
        return lambda draft: [edit for step in steps for edit in step(draft)]

    def fluent(self, speech: str) -> str:
        return without_hesitations(speech)


_RELATIVE_DAY = re.compile(
    rf"\b(?:{any_of(WEEKDAYS)}\b(?!,? (?:[A-Z][a-z]+\.? )?\d)"
    r"|[Yy]esterday|[Tt]oday|[Tt]omorrow|[Tt]onight|[Ll]ast night|(?:days?|weeks?) (?:earlier|ago))"
)
_HERE = re.compile(r"\bhere\b")
_BOUND = re.compile(
    r"^(?:S?[Hh]e\b|As a (?:result|consequence),|Therefore|Consequently|Because of (?:this|that),"
    r"|For (?:this|that) reason|Th(?:is|at) (?:is|was) (?:why|because))"
    rf"|[,{QUOTED}] s?he (?:said|says|added|adds|told|wrote|writes)\b(?:[.,]| (?:on|in|at)\b|$)"
)


def surface_features(sentence: str) -> SurfaceFeatures:
    """Those of its punctuation, its dateline, and its words of time and place."""
    dateline = dateline_length(sentence)
    text = sentence[dateline:]
    own = mask_quotations(text)
    return replace(
        features_in_punctuation(text),
        dateline=bool(dateline),
        relative_day=bool(_RELATIVE_DAY.search(own)),
        here=bool(_HERE.search(own)),
        bound=bool(_BOUND.search(own)),
    )


# VADER (Hutto and Gilbert 2014) was made for social media. These are the words of faults in goods
# and services.
_FAULTS = (
    "refund returned returning overpriced flimsy cheaply leaks leaked leaking cracked defective "
    "faulty slow noisy cramped tiny outdated dated stained smelled smells mold mould crash crashes "
    "crashed freezes froze drains unusable unresponsive unhelpful late scratched junk ripped "
    "snapped expensive pricey worn thin laggy buggy glitchy dies stale bland cold"
)
_MERITS = "spacious quiet convenient sturdy durable accurate fast reliable attentive tasty roomy"
_NEUTRAL = (
    "stop stops drop drops block blocks charges charged pay stars easily like party alarm honest "
    "honestly please thanks help gift"
)
_STRENGTH, _STRONGEST = 1.5, 4


def tone_of(word: str) -> float:
    """From -1 to 1, for a word in lower case."""
    return _lexicon().get(word, 0.0) / _STRONGEST


@cache
def _lexicon() -> dict[str, float]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return (
        dict(SentimentIntensityAnalyzer().lexicon)
        | dict.fromkeys(_FAULTS.split(), -_STRENGTH)
        | dict.fromkeys(_MERITS.split(), _STRENGTH)
        | dict.fromkeys(_NEUTRAL.split(), 0.0)
    )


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
