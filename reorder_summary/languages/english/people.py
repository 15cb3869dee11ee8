"""Find the people whom a set of texts names, and which sentences say who they are."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from reorder_summary.languages.english.words import (
    HONORIFICS,
    NOT_PEOPLE,
    ROLES,
    SHORT_TITLES,
    SPEECH_VERBS,
    STOP_WORDS,
    TITLES,
    any_of,
)
from reorder_summary.languages.language import Naming, People

_NAME_WORD = (
    rf"(?:(?:{any_of(SHORT_TITLES)}|[A-Z])\.(?:[A-Z]\.)*(?= )"
    r"|(?:[ae]l-|[OD]['\u2019])?[A-Z\xc0-\xde][^\W\d_]*(?:-[^\W\d_]+)*)"
)
PARTICLES = frozenset(
    "abu al ap ben bin bint da dal das de dei del della den der des di do dos du el ibn la le san "
    "st ten ter ul van von zu".split()
)
# "Do" and "ten" are more often English.
_PARTICLE = rf"{any_of(PARTICLES - {'do', 'ten'})} "
_RUN = re.compile(rf"(?<![\w-]){_NAME_WORD}(?: (?:{_PARTICLE})*{_NAME_WORD})*")
_ACRONYM_DEFINED = re.compile(r"[a-z] \(([A-Z]{2,6})\)")
_ACRONYM = re.compile(r"\b[A-Z]{2,6}\b")
_APPOSITION = re.compile(r",(?: [\w.'\u2019-]+){1,7}")
_AGE = re.compile(r", \d\d?,|, who\b")
_PLACE = re.compile(r"\b(?:[Ii]n|near|across|outside) $")
_COUPLE = re.compile(r"(?:^|[a-z,] )[A-Z][a-z]+ and $")
_LONGEST_NAME = 4
_FEW_USES = 3


@dataclass(frozen=True)
class Mention:
    """One place in a sentence where a name stands."""

    start: int
    """Where the name begins, after any title."""
    end: int
    words: tuple[str, ...]
    title_start: int
    has_role: bool
    """A title or a description says who this is."""
    is_personal: bool
    """Its surroundings show that it is a person's."""
    follows_the: bool

    @property
    def is_bare(self) -> bool:
        return self.is_personal and len(self.words) == 1 and not self.has_role


def find_mentions(sentence: str) -> Iterator[Mention]:
    """Runs of capitalised words that could be a person's name, without their titles."""
    for run in _RUN.finditer(sentence):
        words = run[0].split(" ")
        keys = [word.lower().rstrip(".") for word in words]
        # "Hun Sen" ends in what would elsewhere be a title.
        titles = [n for n, key in enumerate(keys[:-1]) if key in TITLES or key in HONORIFICS]
        skip = titles[-1] + 1 if titles else 0
        while skip < len(keys) and not titles and _is_ordinary(keys[skip], words[skip]):
            skip += 1
        name = tuple(words[skip:])
        if not name or len(name) > _LONGEST_NAME or (name[-1].isupper() and len(name[-1]) > 1):
            continue
        start = run.end() - len(" ".join(name))
        before = sentence[max(start - 30, 0) : start].lower().replace(",", "").split()[-1:] or [""]
        after = sentence[run.end() : run.end() + 20].split()[:1] or [""]
        described = _APPOSITION.match(sentence, run.end())
        by_title = any(keys[n] in TITLES for n in titles) or before[0] in ROLES
        description = described[0].lower().rstrip(".").split()[:7] if described else []
        by_description = bool(ROLES.intersection(description))
        is_personal = (
            bool(titles)
            or (by_title and sentence[start - 2 : start] != ", ")
            or after[0].rstrip(".,:") in SPEECH_VERBS
            or before[0] == "said"
            or bool(_AGE.match(sentence, run.end()))
            or (by_description and len(name) > 1)
        )
        opening = takewhile(lambda w: w != "Former" and _is_ordinary(w.lower(), w), words[:skip])
        title_start = run.start() + sum(len(word) + 1 for word in opening) if titles else start
        has_role = by_title or by_description
        yield Mention(start, run.end(), name, title_start, has_role, is_personal, before == ["the"])


def _is_ordinary(key: str, word: str) -> bool:
    is_initial = len(word) == 2 and word.endswith(".")
    return not is_initial and key not in HONORIFICS and (key in STOP_WORDS or key.endswith("day"))


class EnglishPeople(People):
    """The people in a set of texts, with the full and the short forms of their names."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._mentions = {text: list(find_mentions(text)) for text in sentences}
        everyone = [mention for found in self._mentions.values() for mention in found]
        small = set(re.findall(r"\b[a-z]+", " ".join(self._mentions)))
        personal = {word for m in everyone if m.is_personal for word in (m.words[0], m.words[-1])}
        alone: defaultdict[str, list[Mention]] = defaultdict(list)
        for mention in everyone:
            if len(mention.words) == 1:
                alone[mention.words[0]].append(mention)
        self.full_names: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        """By the word that the texts use for short."""
        for mention in everyone:
            words = mention.words
            if len(words) < 2 or NOT_PEOPLE.intersection(word.lower() for word in words):
                continue
            # Chinese and Korean names put the family's first.
            short = words[-1] if words[-1] in alone or words[0] not in alone else words[0]
            uses = alone.get(short, [])
            is_thing = sum(use.follows_the for use in uses) > len(uses) / 3
            is_opening_word = mention.start == 0 and words[0].lower() in small
            is_sure = mention.is_personal or (short in personal and short == words[-1])
            is_likely = uses and short == words[-1] and short.lower() not in small
            if (is_sure or is_likely) and not (is_thing or is_opening_word or mention.follows_the):
                self.full_names[short].add(words)
        described = {m.words for m in everyone if m.has_role and m.is_personal}
        # "Jordan" may be the country, and "James and Mary Tolan" share their surname.
        ambiguous = {
            m.words[-1]
            for text, found in self._mentions.items()
            for m in found
            if (_COUPLE if m.words[1:] else _PLACE).search(text[max(m.start - 30, 0) : m.start])
            and not text.startswith(("'s", "\u2019s"), m.end)
        }
        self.certain = frozenset(
            short
            for short, names in self.full_names.items()
            for words in names
            if words in described
            and short not in ambiguous
            and not STOP_WORDS.intersection(word.lower() for word in words if word[-1] != ".")
        )
        """Short names that are surely one person's. A firm speaks too, but has no title or role."""
        in_full = Counter(
            word for m in everyone if m.words[1:] for word in (m.words[0], m.words[-1])
        )
        self.used_alone = frozenset(
            word
            for word, uses in alone.items()
            if 3 * len(uses) >= in_full[word] and word.lower() not in TITLES
        )
        """The texts call Hun Sen by both names, so "Sen" is not short for him."""
        # Someone who speaks once or twice, by a surname that is nowhere given in full.
        self._strangers = {
            word
            for word, uses in alone.items()
            if len(uses) <= _FEW_USES
            and word not in self.full_names
            and word.lower() not in small
            and not word.endswith("s")
            and any(use.is_personal and not use.has_role for use in uses)
        }
        self._short_forms = {w: short for short, full in self.full_names.items() for w in full}
        self._acronyms = set(_ACRONYM_DEFINED.findall(" ".join(self._mentions)))

    def mentions(self, sentence: str) -> list[tuple[str, Mention]]:
        """Each mention of a known person, with that person's short name."""
        named = []
        for mention in self._mentions_in(sentence):
            words = mention.words
            if words in self._short_forms:
                named.append((self._short_forms[words], mention))
            elif words[-1] in self.full_names and (len(words) == 1 or mention.start == 0):
                named.append((words[-1], mention))
        return named

    def naming(self, sentence: str) -> Naming:
        introduces, assumes, unexplained = set[str](), set[str](), set[str]()
        known = self.mentions(sentence)
        for short, mention in known:
            is_full = mention.words in self._short_forms
            if short not in introduces:
                (introduces if is_full or mention.has_role else assumes).add(short)
                if is_full and not mention.has_role:
                    unexplained.add(short)
        for mention in self._mentions.get(sentence, ()):
            if mention.words[-1] in self._strangers:
                (assumes if mention.is_bare else introduces).add(mention.words[-1])
        if self._acronyms:
            defined = set(_ACRONYM_DEFINED.findall(sentence))
            introduces |= defined
            assumes |= self._acronyms.intersection(_ACRONYM.findall(sentence)) - defined
        found = self._mentions_in(sentence)
        return Naming(
            frozenset(introduces),
            frozenset(assumes - introduces),
            frozenset(unexplained),
            frozenset(mention.words[-1] for mention in found),
            frozenset(mention.words[0] for mention in found if mention.is_bare),
            frozenset(s for s, m in known if m.is_bare or s in self.certain) - introduces,
        )

    def _mentions_in(self, sentence: str) -> list[Mention]:
        found = self._mentions.get(sentence)
        return list(find_mentions(sentence)) if found is None else found
