"""English, as the rest of the package sees it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from reorder_summary.languages.edits import Editor
from reorder_summary.languages.english.conventions import CONVENTIONS
from reorder_summary.languages.english.datelines import dateline_length
from reorder_summary.languages.english.days import opening_day
from reorder_summary.languages.english.figures import TOLLS, figures
from reorder_summary.languages.english.people import EnglishPeople
from reorder_summary.languages.english.polish.acronyms import Acronyms
from reorder_summary.languages.english.polish.connectives import lost_connective
from reorder_summary.languages.english.polish.days import Calendar
from reorder_summary.languages.english.polish.names import Cast
from reorder_summary.languages.english.polish.speech import without_hesitations
from reorder_summary.languages.english.signs import find_signs
from reorder_summary.languages.english.tense import is_forecast
from reorder_summary.languages.english.tone import tone_of
from reorder_summary.languages.english.wording import WORDING
from reorder_summary.languages.english.words import FUNCTION_WORDS, NEGATIONS, STOP_WORDS
from reorder_summary.languages.language import Language
from reorder_summary.languages.people import People
from reorder_summary.languages.signs import Signs, StatedDay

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
    encoder = "judge"
    background = "background.json.gz"
    wording = WORDING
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

    def signs(self, sentence: str) -> Signs:
        return find_signs(sentence)

    def people(self, sentences: Iterable[str]) -> People:
        return EnglishPeople(sentences)

    def figures(self, sentence: str) -> dict[str, float]:
        return figures(sentence)

    def is_forecast(self, sentence: str) -> bool:
        return is_forecast(sentence)

    def opening_day(self, sentence: str) -> StatedDay | None:
        return opening_day(sentence)

    def editor(self, people: People) -> Editor:
        assert isinstance(people, EnglishPeople)
        cast, calendar, acronyms = Cast(people), Calendar(), Acronyms()
        steps = (lost_connective, cast.edits, calendar.edits, acronyms.edits)
        return lambda draft: [edit for step in steps for edit in step(draft)]

    def fluent(self, speech: str) -> str:
        return without_hesitations(speech)
