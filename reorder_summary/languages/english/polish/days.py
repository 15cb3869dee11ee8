"""Put a date in place of "Tuesday" or "yesterday", where the tense leaves no doubt."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator

from reorder_summary.languages.edits import Draft, Edit
from reorder_summary.languages.english.datelines import dateline_length
from reorder_summary.languages.english.tense import WILL, is_past
from reorder_summary.languages.english.words import (
    MONTHS,
    SHORT_MONTHS,
    SPEECH_VERBS,
    WEEKDAYS,
    any_of,
)

_OFFSETS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_DAY = re.compile(
    rf"\b({'|'.join(WEEKDAYS)}|[Yy]esterday|[Tt]oday|[Tt]omorrow)"
    r"(?:(['\u2019]s)| (morning|afternoon|evening|night))?(?![\w'\u2019-])"
)
_PREPOSITIONS = frozenset("on since from until till by for of through before after".split())
_ALTERS_IT = frozenset(
    "last next this that every each any one a an the previous following past coming first second "
    "third fourth same and or to between black good super easter palm ash bloody holy cyber usa "
    "as ruby his her their its week".split()
)
_MAY_FOLLOW = frozenset(
    "that to in on at by for with as after before when while from of over about against during "
    "but a an the he she it they his her its their because near under into amid despite said and "
    "was were had has have is are will would".split()
)
_NOT_PAST = re.compile(
    r"\b(?:will|would|could|may|might|should|must|can|is|are|has|have|expected|scheduled|due|set"
    r"|planned|plans?|slated|postponed|delayed|adjourned|called|deadline|starting|beginning|ahead"
    r"|effective|upcoming|eve|prepar\w+|until|till|through|for|by|before)\b"
    r"|\bto (?!the\b|an?\b)[a-z]"
)
_PRESENT = re.compile(r"\b(?:is|are|has|have|than|[a-z]{3,}s (?:on|about|the|an?|that))\b")
_CLAUSE_IN_THE_FUTURE = re.compile(rf"\b(?:{WILL})\b(?! have)[^,;]*$")
_ANOTHER_TIME = re.compile(rf"\b(?:\d{{4}}|ago|{'|'.join(MONTHS)}|last (?:week|month|year))\b")
# Five or six days back is as likely tomorrow, in another time zone or for the next edition.
_FURTHEST = 4


class Calendar:
    """Gives the year with the first date, and again whenever it changes."""

    def __init__(self) -> None:
        self._year: int | None = None

    def edits(self, draft: Draft) -> Iterator[Edit]:
        if not (written := _day_of_writing(draft)):
            return
        own = draft.own
        for found in _DAY.finditer(own):
            before, after = own[: found.start()], own[found.end() :]
            if _stands_free(found, before, after) and (
                day := _day(found[1], written, before, after)
            ):
                yield Edit(found.start(), found.end(), self._phrase(day, found, before, after))

    def _phrase(self, day: datetime.date, found: re.Match[str], before: str, after: str) -> str:
        date = f"{MONTHS[day.month - 1]} {day.day}"
        if found[2]:
            return f"the {date}"
        if day.year != self._year:
            self._year = day.year
            date += f", {day.year}" + "," * after.startswith(" ")
        date = f"the {found[3]} of {date}" if found[3] else date
        return date if _last_word(before) in _PREPOSITIONS else f"on {date}"


def _day_of_writing(draft: Draft) -> datetime.date | None:
    """An agency dates its files at home, and the dateline says what day it was on the spot."""
    filed = draft.article.date or draft.article.sentences[draft.number].date
    opening = " ".join(sentence.text for sentence in draft.article.sentences[:2])
    stated = re.search(r"([A-Z][a-z]{2})[a-z]*\.? (\d\d?)\b", opening[: dateline_length(opening)])
    if not (filed and stated):
        return filed
    near = filter(None, (_shifted(filed, days) for days in (0, -1, 1)))
    return next(
        (d for d in near if (MONTHS[d.month - 1][:3], d.day) == (stated[1], int(stated[2]))), None
    )


def _last_word(text: str) -> str:
    return text[:-1].rpartition(" ")[2].lower()


def _stands_free(found: re.Match[str], before: str, after: str) -> bool:
    """It is an adverb of time: not part of a name, a date, a range or a noun phrase."""
    previous, following = _last_word(before), after.split(" ", 2)
    is_in_list = _DAY.search(after[:16]) or _DAY.search(before[-12:])
    has_date = re.match(rf"[,( ]+(?:\d|{any_of(SHORT_MONTHS)})", after)
    if previous in _ALTERS_IT or previous.endswith("'s") or is_in_list or has_date:
        return False
    if before.endswith(("on early ", "on late ")):
        return False
    if found[2]:
        return not before or previous in _PREPOSITIONS | {"in", "at", "during"}
    if not before and not after.startswith(","):
        return False
    if following[0] or len(following) == 1:  # punctuation follows
        return True
    if following[1] in ("was", "is") and previous in {"that", *SPEECH_VERBS}:
        return False
    return following[1] in _MAY_FOLLOW or previous in SPEECH_VERBS or is_past(following[1])


def _day(word: str, written: datetime.date, before: str, after: str) -> datetime.date | None:
    tense = _tense(before, after)
    if word.lower() in _OFFSETS:
        # "Today" may mean nowadays, and "tomorrow" some day.
        offset = _OFFSETS[word.lower()]
        is_name = word[0].isupper() and bool(before)
        is_sure = tense == (1 if offset > 0 else -1) or (offset < 0 and _last_word(before) != "of")
        # "Computers sold today" follows a past form too, but in a sentence about the present.
        is_nowadays = not offset and _PRESENT.search(before)
        return _shifted(written, offset) if is_sure and not (is_name or is_nowadays) else None
    if not tense:
        return None
    distance = (WEEKDAYS.index(word) - written.weekday()) * tense % 7
    if distance > _FURTHEST or (distance and _ANOTHER_TIME.search(before + after)):
        return None
    return _shifted(written, tense * distance) if distance or tense < 0 else None


def _shifted(day: datetime.date, days: int) -> datetime.date | None:
    is_real = datetime.MINYEAR < day.year < datetime.MAXYEAR
    return day + datetime.timedelta(days) if is_real else None


def _tense(before: str, after: str) -> int:
    """-1 if the nearest verb is plainly past, 1 if plainly future, and otherwise 0."""
    words = before.split()
    verbs = [n for n, word in enumerate(words) if is_past(word.strip(","))]
    if (future := _CLAUSE_IN_THE_FUTURE.search(before)) and not any(
        map(is_past, future[0].split()[3:])
    ):
        return 1
    if verbs:
        # "will be held" and "to be tried" end in what looks like a past.
        clause = " ".join(words[max(verbs[-1] - 2, 0) :])
        return 0 if _NOT_PAST.search(clause) else -1
    ahead = after.split()
    verbs = [n for n, word in enumerate(ahead[:10]) if is_past(word)]
    if verbs and not _NOT_PAST.search(" ".join([before, *ahead[: verbs[0] + 2]])):
        return -1
    return 0
