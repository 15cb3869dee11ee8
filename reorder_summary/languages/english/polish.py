"""What `--polish` does to English names, acronyms, connectives and hesitations.

A person's name and role are given in full at first mention, and the surname afterwards, after
Nenkova and McKeown (2003). A name is filled in only from the sentence's own article.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from reorder_summary.languages.english.dates import is_past
from reorder_summary.languages.english.people import (
    PARTICLES,
    EnglishPeople,
    Mention,
    find_mentions,
)
from reorder_summary.languages.english.words import (
    HONORIFICS,
    PATTERNS,
    ROLES,
    SPEECH_VERBS,
    STOP_WORDS,
    TITLES,
    any_of,
)
from reorder_summary.languages.language import Draft, Edit
from reorder_summary.text.words import QUOTED, mask_quotations

_SPEECH = "|".join(sorted(SPEECH_VERBS))
_SPEAKER = re.compile(rf"(?:^|(?<=[,{QUOTED}] ))([Hh]e|[Ss]he)(?= (?:also )?(?:{_SPEECH})\b)")
_DESCRIPTION = re.compile(r", ((?:the|an?) (?:[\w.&'\u2019-]+ ){0,7}?[\w&'\u2019-]+)(?:,|\.$)")
_LEANS = re.compile(
    r"\b(?:his|her|their|its|other|another|who|said|new|then|the \w+['\u2019]s)\b| the [a-z]"
)
# A title is taken whole only if one of these, and so no "former" or "deputy", stands before it.
_BEFORE_A_TITLE = SPEECH_VERBS | frozenset("to by with that from for of and but when after".split())
_MODIFIED = re.compile(
    rf"\b(?:an?|named|called|\w+['\u2019]s) $| [A-Z]\w* $|\b[A-Z]\w*\. $"
    rf"|\b[Tt]he {any_of(ROLES)}\b(?! of)"
)
_AFTER_A_PREPOSITION = re.compile(r" (?:of|in|to|for|on|at|from) $")
_IN_A_TITLE = re.compile(r"\b[A-Z]\w+ (?:of|for|and) $")
_KIN = re.compile(r"\b(?:wife|husband|son|daughter|brother|sister|father|mother|widow|family)\b")
_OTHER_SEX = {
    "he": re.compile(r"\b(?:she|her|Mrs|Ms)\b", re.I),
    "she": re.compile(r"\b(?:he|his|him|Mr)\b", re.I),
}
_FURTHEST_SPEAKER = 3


class Cast:
    """Keeps track of whom the reader has met."""

    def __init__(self, people: EnglishPeople) -> None:
        self._people = people
        self._met: dict[str, tuple[str, ...] | None] = {}

    def edits(self, draft: Draft) -> Iterator[Edit]:
        """Lengthen the names that are new to the reader, and shorten those that are not."""
        own = draft.own
        found = self._people.mentions(draft.text)
        speaker = _SPEAKER.search(own)
        if speaker and not draft.has_context and (who := self._speaker(draft, speaker)):
            is_known = who in self._met and self._is_used_alone(who)
            if name := who if is_known else self._introduce(who, draft, own[speaker.end() :]):
                yield Edit(speaker.start(), speaker.end(), name)
        for short, mention in found:
            is_quoted = QUOTED in own[mention.start : mention.end]
            if short in self._people.certain and not is_quoted and not mention.follows_the:
                yield from self._rename(short, mention, draft)
            self._met.setdefault(short, mention.words if len(mention.words) > 1 else None)

    def _rename(self, short: str, mention: Mention, draft: Draft) -> Iterator[Edit]:
        before, after = draft.text[: mention.title_start], draft.text[mention.end :]
        if short not in self._met:
            is_bare = not mention.has_role and mention.title_start == mention.start
            is_free = is_bare and not _is_part_of_a_phrase(before, after, short, self._people)
            if is_free and (mention.words == (short,) or _is_clear(before)):
                name = self._introduce(short, draft, after, mention.words)
                if name and name != " ".join(mention.words):
                    yield Edit(mention.start, mention.end, name)
        elif self._met[short] == mention.words and self._is_used_alone(short):
            is_described = after.startswith((",", " of ", " (", " and ")) or before.endswith("and ")
            title = draft.text[mention.title_start : mention.start]
            if _is_clear(before) and not is_described and _is_plain_title(title):
                yield Edit(mention.title_start, mention.end, short)

    def _is_used_alone(self, short: str) -> bool:
        names = self._people.full_names[short]
        is_one_word = not PARTICLES.intersection(w.lower() for name in names for w in name)
        return len(names) == 1 and is_one_word and short in self._people.used_alone

    def _introduce(
        self, short: str, draft: Draft, after: str, given: tuple[str, ...] = ()
    ) -> str | None:
        """As the article does, unless it knows of two people by that name."""
        everywhere = [
            (sentence.text, mention)
            for sentence in draft.article.sentences
            for mention in find_mentions(sentence.text)
            if short in (mention.words[0], mention.words[-1])
        ]
        full = [(text, m) for text, m in everywhere if len(m.words) > 1]
        names = {mention.words for _, mention in full}
        titles = {_last_title(text, mention) for text, mention in everywhere} - {"", "mr"}
        if len(names) != 1 or not names <= self._people.full_names[short]:
            return None
        text, first = full[0]
        is_kin = _KIN.search(text[max(first.start - 25, 0) : first.end + 25])
        if text not in draft.earlier or is_kin or titles - {_last_title(text, first), "ms"}:
            return None
        # In "the Premier of Mongolia Nyam Tuyaa" nothing shows where the name begins.
        if len(first.words) > 2 and _AFTER_A_PREPOSITION.search(text[: first.start]):
            return None
        # A sentence's first word has a capital anyway, as in "Describing Li".
        is_doubtful = first.start == 0 and first.words[0].endswith(("ing", "ed", "ly"))
        if is_doubtful or len(set(first.words)) < len(first.words):
            return None
        if len(given) > 1 and given != first.words:
            return None
        self._met[short] = first.words
        return _with_role(text, first, after)

    def _speaker(self, draft: Draft, pronoun: re.Match[str]) -> str | None:
        """The one person who was speaking just before, if nobody else was so much as named."""
        before = draft.own[: pronoun.start()]
        if before.strip(f"{QUOTED} ,") or _OTHER_SEX[pronoun[1].lower()].search(draft.own):
            return None
        for back, text in enumerate(reversed(draft.earlier[-_FURTHEST_SPEAKER:]), start=1):
            own = mask_quotations(text)
            if _OTHER_SEX[pronoun[1].lower()].search(own):
                return None
            named = self._people.mentions(own)
            verbs = len(re.findall(rf"\b(?:{_SPEECH})\b", own))
            if len(named) == 1 and verbs == 1 and _is_speaking(own, named[0][1]):
                # Nothing shows a name's sex, so whoever was there just before might be meant.
                scene = draft.earlier[-back - _FURTHEST_SPEAKER :]
                is_alone = not any(_has_another(each, named[0][0]) for each in scene)
                return named[0][0] if is_alone and named[0][0] in self._people.certain else None
            if named or not (_SPEAKER.search(own) or not own.strip(f"{QUOTED} .")):
                return None
        return None


def _is_part_of_a_phrase(before: str, after: str, short: str, people: EnglishPeople) -> bool:
    """As in "a Reyes", "bin Laden" or "Three Gorges project", or after "the sergeant"."""
    own_words = {word.lower() for name in people.full_names[short] for word in name}
    neighbours = {*before.lower().split()[-1:], *re.findall(r"^ (\w+)", after)}
    describes_a_noun = re.match(r" \w", after) and not _is_a_whole_phrase(after)
    return bool(
        _MODIFIED.search(before) or describes_a_noun or neighbours & (own_words | PARTICLES)
    )


def _has_another(sentence: str, short: str) -> bool:
    own = mask_quotations(sentence)
    people = [mention for mention in find_mentions(own) if mention.is_personal]
    if any(short not in mention.words for mention in people) or _KIN.search(own):
        return True
    roles = sum(word in ROLES for word in re.findall("[a-z]+", own.lower()))
    return roles > sum(mention.has_role for mention in people)


def _is_speaking(sentence: str, mention: Mention) -> bool:
    after = re.match(rf"(?:, [^,]+,)? (?:also )?(?:{_SPEECH})\b", sentence[mention.end :])
    is_subject = after and _is_clear(sentence[: mention.title_start], prepositions=False)
    return bool(is_subject or re.search(rf"[,{QUOTED}] said $", sentence[: mention.title_start]))


def _is_clear(before: str, prepositions: bool = True) -> bool:
    """Nothing before the name belongs to it, as "former" or "rebel leader" would."""
    if not before or before.endswith((", ", f"{QUOTED} ", '" ', "\u201d ")):
        return True
    if _IN_A_TITLE.search(before):  # "Head of State General Abacha"
        return False
    return prepositions and before.endswith(" ") and before.split()[-1].lower() in _BEFORE_A_TITLE


def _is_plain_title(title: str) -> bool:
    first = title.partition(" ")[0].lower()
    return first == "former" or first not in STOP_WORDS


def _last_title(text: str, mention: Mention) -> str:
    title = text[mention.title_start : mention.start].lower().replace(".", "").split()
    return title[-1] if title else ""


def _with_role(text: str, mention: Mention, after: str) -> str:
    name = " ".join(mention.words)
    title, before = text[mention.title_start : mention.start], text[: mention.title_start]
    is_title = _last_title(text, mention) in TITLES - HONORIFICS and _is_plain_title(title)
    if (
        is_title
        and _last_title(text, mention) not in after.lower()
        and not after.startswith((", a ", ", the "))
        and _is_clear(before)
        and not text[mention.end :].startswith(" of ")
    ):
        return title + name
    described = _DESCRIPTION.match(text, mention.end)
    is_role = described and ROLES.intersection(described[1].lower().split()[:5])
    is_in_list = described and re.match(r" (?:and|or)\b", text[described.end() :])
    if described and is_role and not is_in_list and not _LEANS.search(described[1]):
        if re.match(r" (?!and\b|or\b|of\b)[a-z]", after) and _is_a_whole_phrase(after):
            return f"{name}, {described[1]},"
        if after == ".":
            return f"{name}, {described[1]}"
    return name


def _is_a_whole_phrase(after: str) -> bool:
    """In "Reyes aides" the name describes another noun."""
    word = after.split()[0].strip(",.")
    return word in STOP_WORDS or word in SPEECH_VERBS or is_past(word)


_ACRONYM = re.compile(r"(?<![\w(/.-])[A-Z]{3,7}(?![\w'\u2019/-])")
_MINOR = frozenset("of and the for on in to".split())


class Acronyms:
    """Spells an acronym out at its first use in a summary, as its document did."""

    def __init__(self) -> None:
        self._met: set[str] = set()

    def edits(self, draft: Draft) -> list[Edit]:
        """The full name, in brackets, after each acronym that is new to the reader."""
        self._met.update(re.findall(r"\(([A-Z]{3,7})s?[),]", draft.text))
        edits = []
        for found in _ACRONYM.finditer(draft.own):
            if found[0] not in self._met and (name := _name_of(found[0], draft.earlier)):
                # After it, so that no "a" or "the" has to change.
                edits += [Edit(found.end(), found.end(), f" ({name})")] * (
                    name.lower() not in draft.text.lower()
                    and not draft.text.startswith(" (", found.end())
                )
            self._met.add(found[0])
        return edits


def _name_of(acronym: str, sentences: list[str]) -> str | None:
    """The words before "(ABC)", only if their initials are exactly those letters."""
    for sentence in sentences:
        before, mark, _ = sentence.partition(f" ({acronym})")
        # In "the Treasury Board's (TB) plan", the ending is no part of the name.
        before = re.sub(r"['\u2019]s?$", "", before)
        words = before.split()[-2 * len(acronym) :] if mark else []
        for name in (words[start:] for start in reversed(range(len(words)))):
            parts = re.split("[ -]", " ".join(name))
            every, main = (
                "".join(part[:1] for part in parts if part not in skipped).upper()
                for skipped in ((), _MINOR)
            )
            if acronym in (every, main) and name[0] not in _MINOR:
                return " ".join(name)
    return None


_CONNECTIVE = re.compile(
    r"(?:(?:But|Yet) (?!for\b|another\b|again\b|so\b|yet\b|then\b)"
    r"|(?:However|Still|Meanwhile|Also|Moreover|Furthermore|Nevertheless|Nonetheless|Instead|So"
    r"|Indeed|Separately|Even so|In fact|On the other hand), )"
)
# "But wait", and "Still, she said, it may": without their first word, these fall apart.
_NEEDS_IT = re.compile(rf"(?:\S+ ){{0,2}}\S+$|[^,]* {any_of(SPEECH_VERBS)},")


def lost_connective(draft: Draft) -> Iterator[Edit]:
    """Drop a "But" that has lost the sentence that it answered."""
    found = _CONNECTIVE.match(draft.own)
    if not found or draft.has_context or _NEEDS_IT.match(rest := draft.own[found.end() :]):
        return
    # The next word gets a capital, which would change a quotation or a name such as "iPhone".
    if re.match(r"[a-z]+\b|[A-Z]", rest):
        yield Edit(0, found.end(), "")


_HESITATION = re.compile(rf"(?:, )?{PATTERNS.hesitation.pattern},? ?", re.IGNORECASE)
# Only small words, since "very very" and "twenty twenty" are meant.
_SMALL = (
    r"(?:an?|the|to|of|in|on|for|and|but|so|if|I|we|you|it|they|this|our|my|all)(?:['\u2019]\w+)?"
)
_STUTTER = re.compile(rf"\b({_SMALL}(?: \w+)?)(?: \1)+(?![\w'\u2019-])", re.IGNORECASE)
_RUN_UP = re.compile(
    r"(?:(?:okay|ok|yeah|well|right|alright), |(?:okay|so|and) (?=(?:I|we|our|the|so)\b))*",
    re.IGNORECASE,
)


def without_hesitations(speech: str) -> str:
    """A spoken sentence without its "um", its stutters and its opening "okay, so"."""
    # "ER" and "UM" are names.
    text = _HESITATION.sub(
        lambda found: found[0] if found[0].strip(", ").isupper() else " ", speech
    )
    text = re.sub(r" (?=[.,?!](?: |$))", "", " ".join(text.split()))
    text = _STUTTER.sub(r"\1", text)
    run_up = _RUN_UP.match(text)
    text = text[run_up.end() if run_up else 0 :].lstrip(", ")
    if text == speech or not any(map(str.isalnum, text)):
        return speech
    return text[0].upper() + text[1:] if text.split()[0].islower() else text
