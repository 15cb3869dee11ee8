"""English, as the rest of the package sees it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from reorder_summary.languages.english.conventions import CONVENTIONS
from reorder_summary.languages.english.dates import (
    Calendar,
    dateline_length,
    is_forecast,
    opening_day,
)
from reorder_summary.languages.english.figures import TOLLS, figures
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
from reorder_summary.languages.features import (
    People,
    StatedDay,
    SurfaceFeatures,
    features_in_punctuation,
)
from reorder_summary.languages.language import Language, Polisher
from reorder_summary.text.quotations import mask_quotations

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
        return sum(word in _ONLY_ENGLISH for word in words) > max(len(words) / 10, 1)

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
