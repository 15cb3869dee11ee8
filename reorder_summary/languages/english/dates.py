"""Datelines, tenses and dates in English, and the date that "Tuesday" or "yesterday" means."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator

from reorder_summary.languages.english.words import (
    MONTHS,
    SHORT_MONTHS,
    SPEECH_VERBS,
    WEEKDAYS,
    any_of,
)
from reorder_summary.languages.language import Draft, Edit, StatedDay

_DASH = r"(?:_|--?|[\u2013\u2014]+)"
_REGION = r"(?:, ?[A-Z][\w.'\u2019 ]{1,25}){0,3}"
_ASIDE = r"\([A-Z][\w ]{1,25}\)"
_AGENCY = r"\([A-Z][\w .&/-]{1,25}\)"
_CREDIT = rf"{_AGENCY} ?(?:{_DASH}|:)?"
_DATELINE = re.compile(
    rf"(?:[A-Z][A-Z.'\u2019/ -]{{2,30}}(?:{_ASIDE}(?=,))?{_REGION} ?"
    rf"(?:{_CREDIT}|(?<= ){_DASH}|--|\u2014)"
    rf"|(?:[A-Z][\w.'\u2019 ]{{2,25}}{_REGION} )?{_AGENCY} ?{_DASH}"
    r"|\((?:AP|AFP|CNN|Reuters|Xinhua|UPI|CBS|Newser)\)|\u2014(?= ))"
    r" ?(?=[\"\u201c'\u2018]?[A-Z\d])"
)


def dateline_length(sentence: str) -> int:
    """How many characters at its start name only a place and an agency."""
    found = _DATELINE.match(sentence)
    return found.end() if found else 0


WILL = r"will|(?:is|are) (?:expected|scheduled|due|set) to"
"""The forms that leave no doubt that what follows is still to come."""
_FORECAST = re.compile(
    rf"\b(?:{WILL}|(?:was|were) (?:expected|scheduled|due|set|likely) to"
    r"|(?:is|are)(?: likely)? to|plans? to|predicts?|next few)\b"
)
_PAST = frozenset(
    "said told was were had did began left met took made won lost hit struck broke gave came went "
    "fell rose sent held found shot led saw put set cut flew fled spoke wrote became sought threw "
    "drew brought caught shut sank ran paid kept chose stood swept fought got bought sold".split()
)


def is_past(word: str) -> bool:
    """Whether it looks like a verb in the past tense."""
    return word in _PAST or (word.endswith("ed") and word.islower() and len(word) > 4)


def is_forecast(sentence: str) -> bool:
    """Whether it speaks of something that is still to come."""
    return bool(_FORECAST.search(sentence))


_MONTH_NUMBERS = {month[:3]: number for number, month in enumerate(MONTHS, start=1)}
_DAY_OF_MONTH = r"[12]\d|3[01]|0?[1-9]"
_ORDINAL = r"(?:st|nd|rd|th)?\b"
_OPENING_DATE = re.compile(
    rf"(?P<preposition>(?:On|In|By|As of) (?:early |late |the )?)?(?:{any_of(WEEKDAYS)},? )?"
    rf"(?:(?P<before>{_DAY_OF_MONTH}){_ORDINAL} (?:of )?)?"
    rf"(?P<month>{any_of(MONTHS)}\b|{any_of(SHORT_MONTHS | {'Sept'})}\b\.?)"
    rf"(?: (?P<after>{_DAY_OF_MONTH}){_ORDINAL})?(?:,? (?P<year>(?:1\d|20)\d\d)\b)?(?!['\u2019]s)"
)


def opening_day(sentence: str) -> StatedDay | None:
    """The date that it begins with."""
    if not (found := _OPENING_DATE.match(sentence)):
        return None
    day, year = found["before"] or found["after"], found["year"]
    # Alone, "May" or "April" is more likely a name.
    if not (day or year or found["preposition"]):
        return None
    return StatedDay(
        int(year) if year else None, _MONTH_NUMBERS[found["month"][:3]], int(day) if day else None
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
# What these take as an object has often not happened yet, and the day may be its day.
_LOOKS_AHEAD = re.compile(
    r"\b(?:warn|forecast|predict|cancel|postpon|suspend|schedul|plan|threat|promis|vow|expect"
    r"|propos|invit|book|order|brac|await|authori[sz]|approv|summon|agreed|urg)\w*",
    re.IGNORECASE,
)
_DETERMINERS = frozenset("a an the one that this another".split())
_PRESENT = re.compile(r"\b(?:is|are|has|have|than|[a-z]{3,}s (?:on|about|the|an?|that))\b")
_CLAUSE_IN_THE_FUTURE = re.compile(rf"\b(?:{WILL})\b(?! have)[^,;]*$")
_SAID_ON = re.compile(rf"\b{any_of(SPEECH_VERBS)}((?: on)? )$")
_ANOTHER_TIME = re.compile(rf"\b(?:\d{{4}}|ago|{'|'.join(MONTHS)}|last (?:week|month|year))\b")
# Five or six days back is as likely tomorrow, in another time zone or for the next edition.
_FURTHEST = 4
# Further back, a day that does not stand beside its verb may be that of something still to come.
_FURTHEST_FROM_ITS_VERB = 1
_BETWEEN_VERB_AND_DAY = re.compile(r"(?: (?:here|late|early|earlier|later|on|out|up|off))* $")


class Calendar:
    """Gives each date once, with the year at first and whenever it changes."""

    def __init__(self) -> None:
        self._year: int | None = None
        self._given: set[datetime.date] = set()

    def edits(self, draft: Draft) -> Iterator[Edit]:
        """A date in place of the name of a day, where the tense leaves no doubt."""
        if not (written := _day_of_writing(draft)):
            return
        own = draft.own
        is_set_earlier = any(map(_ANOTHER_TIME.search, [own, *draft.earlier[1:][-1:]]))
        # With two days in a sentence, one could become a date and leave the other stranded.
        if not (found := _DAY.search(own)) or _DAY.search(own, found.end()):
            return
        before, after = own[: found.start()], own[found.end() :]
        day = _stands_free(found, before, after) and _day(found[1], written, before, after)
        if not day or (is_set_earlier and (day != written or _is_nowadays(found[1], before))):
            return
        if found[1].lower() in _OFFSETS and _is_called_by_name(day, draft):
            return
        if day not in self._given:
            self._given.add(day)
            yield Edit(found.start(), found.end(), self._phrase(day, found, before, after))
        elif not found[2] and (said := _SAID_ON.search(before)):
            yield Edit(said.start(1), found.end(), "")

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


def _is_called_by_name(day: datetime.date, draft: Draft) -> bool:
    """If Saturday is also "yesterday", the article was written for a later day than its date."""
    return any(WEEKDAYS[day.weekday()] in sentence.text for sentence in draft.article.sentences)


def _last_word(text: str) -> str:
    return text[:-1].rpartition(" ")[2].lower()


def _stands_free(found: re.Match[str], before: str, after: str) -> bool:
    """It is an adverb of time: not part of a name, a date, a range or a noun phrase."""
    previous, following = _last_word(before), after.split(" ", 2)
    has_date = re.match(rf"[,( ]+(?:\d|{any_of(SHORT_MONTHS)})", after)
    if previous in _ALTERS_IT or previous.endswith("'s") or has_date:
        return False
    if before.endswith(("on early ", "on late ")) or _ends_a_noun_phrase(before):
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


def _ends_a_noun_phrase(before: str) -> bool:
    """As in "on a cold, rainy Sunday". "The bridge Sunday" looks the same."""
    if _verb_beside(before) or re.search(r" [A-Z]\w+ $|[a-rtvwy]s $", before):
        return False  # a name or a plural is no adjective
    for word in reversed(before.lower().split()[-5:]):
        if word in _DETERMINERS:
            return True
        if word in _PREPOSITIONS or word in SPEECH_VERBS:
            break
    return False


def _verb_beside(before: str) -> str | None:
    """The past form that the day directly follows, as in "arrived here late on"."""
    word = _BETWEEN_VERB_AND_DAY.sub("", before).rpartition(" ")[2]
    return word if is_past(word) else None


def _is_nowadays(word: str, before: str) -> bool:
    """In a sentence that names another time, "today" is a day only beside a verb of speech."""
    return word.lower() == "today" and _verb_beside(before) not in SPEECH_VERBS


def _day(word: str, written: datetime.date, before: str, after: str) -> datetime.date | None:
    tense, verb = _tense(before, after), _verb_beside(before)
    if word.lower() in _OFFSETS:
        # "Today" may mean nowadays, and "tomorrow" some day.
        offset = _OFFSETS[word.lower()]
        is_name = word[0].isupper() and bool(before)
        is_sure = tense == (1 if offset > 0 else -1) or (offset < 0 and _last_word(before) != "of")
        # "Computers sold today" follows a past form too, but in a sentence about the present.
        is_nowadays = not offset and (not verb or _PRESENT.search(before))
        return _shifted(written, offset) if is_sure and not (is_name or is_nowadays) else None
    if not tense:
        return None
    distance = (WEEKDAYS.index(word) - written.weekday()) * tense % 7
    if tense < 0 and distance and verb not in SPEECH_VERBS:
        is_attached = verb or before == "On "
        if _LOOKS_AHEAD.search(before) or (distance > _FURTHEST_FROM_ITS_VERB and not is_attached):
            return None
    if distance > _FURTHEST:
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
