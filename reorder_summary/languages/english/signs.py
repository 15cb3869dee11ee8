"""The signs that a sentence leans on what came before it, or is not a sentence of content."""

from __future__ import annotations

import re
from functools import lru_cache

from reorder_summary.languages.english.datelines import dateline_length
from reorder_summary.languages.english.tense import is_verb
from reorder_summary.languages.english.words import (
    CONNECTIVES,
    NOUN_GROUPS,
    REFERRING_NOUNS,
    ROLES,
    SPEECH_VERBS,
    STOP_WORDS,
    WEEKDAYS,
    any_of,
)
from reorder_summary.languages.signs import Signs
from reorder_summary.text.quotations import QUOTED, has_stray_mark, mask_quotations
from reorder_summary.text.words import wording

AFTER_THE = re.compile(r"\b[Tt]he ([a-z]+)\b(?! of)")
_TOKEN = re.compile(r"[^\W_]+(?:[-.][^\W_]+)*|[,;:]")
_PERSONAL = frozenset(("he", "she", "his", "her", "him"))
_IMPERSONAL = frozenset(("they", "their", "them", "it", "its"))
_SPEAKER = frozenset(("i", "we", "you", "my", "our", "your", "me"))
_POINTING = frozenset(("this", "these", "those", "such"))
_TIMES = frozenset(
    "week weekend month year morning afternoon evening summer winter spring fall autumn season "
    "century decade time days who paper work article as".split()
)
_POINTS_BACK = re.compile(
    r"^(?:That|Both|Neither|Others?|Another|Each|Either|Here|Some of th|One of th[eo]se|Most are"
    r"|Among th(?:em|[eo]se)|Asked|The (?:other|same|first|second|latest))\b"
    r"|\b(?:at|in|on|of|by|since|during|after|from|with|for|to) that (?!of\b)[a-z]"
    r"|\b(?:at the time|since then|until then|the (?:next|following|previous|same) (?:day|morning|"
    r"night|week|month|year))\b(?! of)|^(?:\w+ ){1,3}(?:later|earlier),"
)
_OPENING_PHRASE = re.compile(
    r"(?:In (?:addition|fact|response|turn|contrast|return|other|any case|particular|short|all)"
    r"|As a result|At the same time|For (?:example|instance|one|now|(?:his|her|its|their) part)"
    r"|On the (?:other hand|contrary)|By (?:contrast|comparison)|After all|Of course|Earlier,"
    r"|What's more|To that end|Now,|First,)(?! (?:to|of)\b)"
)
_INNER_CONNECTIVE = re.compile(
    r", (?:however|though|meanwhile|too|for (?:example|instance)|in turn)[,.]"
    r"|^(?:[^\s,]+ ){1,12}(?:also|therefore|nevertheless|instead)\b"
)
# What follows a noun and says which one is meant.
_DEFINING = frozenset("of that which who between whose where against named called known".split())
_FINISHED = re.compile(r"[.!?][\"'\u201d\u2019)\]]*\W*$")
_CAPTION_OR_BYLINE = re.compile(
    r"^(?:By|BY|Photo|Image|Video|Caption|Credit|Source|Editor's note|Pictured|Above|File photo)\b"
    r"(?::| [A-Z]\w+ [A-Z]| by\b| courtesy)|\((?:AP |File )?(?:[Pp]hoto|[Ii]mage|left|right)\b"
    r"|, (?:left|right|center|centre), |Getty Images|file photo|\bgrafs?\b|"
    r"contributed to this|https?://|www\."
    r"|\w@\w|\b(?:Reporting|Editing|Writing) by\b|[Aa]ll rights reserved|[Cc]lick here|\|"
    r"|^[A-Z][A-Z .]{4,}:|[A-Z]{3,}\W+[A-Z]{3,}\W+[A-Z]{3,}\W+[A-Z]{3,}"
)
_RELATIVE_DAY = re.compile(
    rf"\b(?:{any_of(WEEKDAYS)}\b(?!,? (?:[A-Z][a-z]+\.? )?\d)"
    r"|[Yy]esterday|[Tt]oday|[Tt]omorrow|[Tt]onight|[Ll]ast night|(?:days?|weeks?) (?:earlier|ago))"
)
_HERE = re.compile(r"\bhere\b")
_AFTER_A = re.compile(r"\b[Aa]n? (?=((?:(?!the |of |in |to )[\w-]+ ?){1,3}))")
_FEWEST_WORDS = 5
# A longer sentence may have a verb that `is_verb` does not know.
_SHORT_ENOUGH_TO_LACK_A_VERB = 11


@lru_cache(maxsize=4096)
def find_signs(sentence: str) -> Signs:
    dateline = dateline_length(sentence)
    text = sentence[dateline:]
    own = mask_quotations(text)
    tokens = _TOKEN.findall(own)
    words = [token.lower() for token in tokens]
    quoted_share = own.count(QUOTED) / max(len(own), 1)
    is_attributed = bool(SPEECH_VERBS.intersection(words)) or "according" in words
    definites, nouns = _nouns(_TOKEN.findall(text))
    first = words[0] if words and not own.startswith(QUOTED) else ""
    is_concession = first == "even" and words[1:2] in (["as"], ["though"], ["if"], ["before"])
    is_dated = first in ("next", "later") and bool(_TIMES.intersection(words[1:3]))
    is_junk = (
        not _FINISHED.search(text[-12:])
        or text.endswith(("...", "\u2026"))
        or (text[0].islower() and not text[1:2].isupper() and not text.islower())
        or bool(_CAPTION_OR_BYLINE.search(text))
    )
    return Signs(
        connective=(first in CONNECTIVES and not is_concession and not is_dated)
        or bool(_OPENING_PHRASE.match(own) or _INNER_CONNECTIVE.search(own)),
        pronoun=_has_loose_pronoun(tokens, words),
        pointing=_points_back(words) or bool(_POINTS_BACK.search(own)),
        quotation=own.startswith(QUOTED) or quoted_share > 0.5 or has_stray_mark(text),
        unattributed=not is_attributed
        and (quoted_share > 0.6 or (bool(_SPEAKER.intersection(words)) and "paper" not in words)),
        definites=definites,
        nouns=nouns,
        fragment=is_junk or len(text.split()) < _FEWEST_WORDS or text.endswith("?"),
        junk=is_junk,
        dateline=bool(dateline),
        relative_day=bool(_RELATIVE_DAY.search(own)),
        here=bool(_HERE.search(own)),
        lacks_verb=_may_lack_a_verb(text),
    )


def taken_up(sentence: str, earlier: str) -> set[str]:
    """The nouns that it has after "the", and that the earlier text brought in with "a"."""
    nouns = set(AFTER_THE.findall(sentence)) - STOP_WORDS
    return nouns and nouns.intersection(" ".join(_AFTER_A.findall(earlier)).split())


def _may_lack_a_verb(text: str) -> bool:
    words = wording(text)
    return len(words) <= _SHORT_ENOUGH_TO_LACK_A_VERB and not any(map(is_verb, words))


def _has_loose_pronoun(tokens: list[str], words: list[str]) -> bool:
    has_person = has_thing = False
    for place, (token, word) in enumerate(zip(tokens, words, strict=True)):
        is_speaker = word in ("he", "she", "they") and SPEECH_VERBS.intersection(
            words[max(place - 1, 0) : place + 3]
        )
        if is_speaker and words[max(place - 1, 0)] == "," and not SPEECH_VERBS & set(words[:place]):
            return True
        if (word in _PERSONAL and not has_person) or (word in _IMPERSONAL and not has_thing):
            # "In his speech, Jiang said" looks forward.
            comma = words.index(",", place) if "," in words[place:] else len(words)
            names_next = any(t[0].isupper() and t != "I" for t in tokens[comma + 1 : comma + 2])
            return not (place and word in ("his", "her", "its", "their") and names_next)
        is_content = word not in STOP_WORDS and word.isalpha()
        has_thing |= is_content
        has_person |= word in ROLES or (is_content and token[0].isupper() and word[-3:] != "day")
    return False


def _points_back(words: list[str]) -> bool:
    return any(
        word in _POINTING and following not in _TIMES and (word != "those" or place < 3)
        for place, (word, following) in enumerate(zip(words, [*words[1:], ""], strict=False))
    )


def _nouns(tokens: list[str]) -> tuple[frozenset[str], frozenset[str]]:
    definites, nouns = set[str](), set[str]()
    words = [token.lower() for token in tokens]
    for place, word in enumerate(words):
        if (group := NOUN_GROUPS.get(word.rstrip("s"))) is None:
            continue
        following = tokens[place + 1] if place + 1 < len(tokens) else ","
        is_bare = words[max(place - 1, 0)] == "the" and tokens[place] in REFERRING_NOUNS
        is_counted = word in ("two", "three", "four")
        is_defined = following in _DEFINING or (following[0].isupper() and not is_counted)
        if is_bare and not is_defined:
            if group not in nouns:
                definites.add(group)
        else:
            nouns.add(group)
    return frozenset(definites), frozenset(nouns)
