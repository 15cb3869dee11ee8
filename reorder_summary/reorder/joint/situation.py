"""Tell which kind of summary a set of sentences is, since each kind has its own cue weights."""

from __future__ import annotations

import datetime
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reorder_summary.languages.language import Language
from reorder_summary.languages.signs import StatedDay
from reorder_summary.reorder.task import Task
from reorder_summary.types import Sentence, moment

# Between each pair of numbers, the weights of the two kinds are mixed.
FEW_ARTICLES, MANY_ARTICLES = 3, 8
USUAL_ENTRIES, TIMELINE_ENTRIES = 2, 4
# The usual cues keep a part even in a timeline, to order what happened on one day.
MOST_FOR_A_TIMELINE = 0.9
_MID_MONTH = 15


@dataclass(frozen=True)
class Situation:
    is_dated: bool
    few: float = 0.0
    """1 for two or three articles, down to 0 for many."""
    timeline: float = 0.0

    @property
    def shares(self) -> dict[str, float]:
        """By the name of the weights. They sum to 1."""
        rest = 1 - self.timeline
        usual = {"dated": 1.0} if self.is_dated else {"undated": 1 - self.few, "few": self.few}
        return {kind: rest * share for kind, share in usual.items()} | {"timeline": self.timeline}


def situation_of(task: Task) -> Situation:
    """A timeline has entries for many days: articles' leads, or sentences that open with a date."""
    assert task.cluster is not None
    language = task.cluster.language
    entries = {
        math.floor(day)
        for sentence, day in zip(task.sentences, days_told(task.sentences, language), strict=True)
        if day is not None and (sentence.position == 0 or _opening_day(sentence, language))
    }
    timeline = np.interp(len(entries), (USUAL_ENTRIES, TIMELINE_ENTRIES), (0, MOST_FOR_A_TIMELINE))
    few = np.interp(len(task.cluster.articles), (FEW_ARTICLES, MANY_ARTICLES), (1, 0))
    return Situation(task.cluster.index.is_dated, float(few), float(timeline))


def days_told(sentences: Sequence[Sentence], language: Language) -> list[float | None]:
    """The day that each tells of: the date that it opens with, or else the day of its report."""
    return [
        moment(Sentence("", date=day) if (day := _opening_day(each, language)) else each)
        for each in sentences
    ]


def _opening_day(sentence: Sentence, language: Language) -> datetime.date | None:
    stated = language.opening_day(sentence.text)
    year = stated and (stated.year or _likely_year(stated, sentence, language))
    try:
        return (
            datetime.date(year, stated.month, stated.day or _MID_MONTH) if stated and year else None
        )
    except ValueError:  # such as 30 February
        return None


def _likely_year(stated: StatedDay, sentence: Sentence, language: Language) -> int | None:
    """The nearest such month before its report, or for a forecast, after it."""
    if sentence.date is None:
        return None
    if language.is_forecast(sentence.text):
        return sentence.date.year + (stated.month < sentence.date.month)
    return sentence.date.year - (stated.month > sentence.date.month)
