"""Whether a sentence states the same fact as an earlier one, or changes it."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import cache, cached_property

from reorder_summary.collection.terms import rarity
from reorder_summary.languages.language import Language
from reorder_summary.runtime.sentence_encoder import shipped_encoder
from reorder_summary.text.words import split_words

# With this share of their words in common and in order, two sentences are one that was edited.
_NEAR_COPY = 0.7
# With fewer terms than this, a sentence in another order is another statement.
_SHORT = 5
# The least cosine between a sentence and one that it rewords.
_SAME_MEANING = 0.65
# A first word that is rarer than this is taken for a name.
_RARE = 8.5
_FIGURE = re.compile(r"((?<![\w-])-?\d+(?:[.,:/]\d+)*|\d+|[%$\xa3\xa5\u20ac])")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_CONTRACTIONS = (("won't", "will not"), ("n't", " not"), ("'ll", " will"), ("per cent", "percent"))
_CLAUSE_END = re.compile(r"[,;] ")


class Role(Enum):
    """What a word does for the fact that its sentence states."""

    MOOD = auto()
    """It denies, hedges or foretells."""
    FIGURE = auto()
    NAME = auto()
    OUTCOME = auto()
    MEASURE = auto()
    CONTENT = auto()
    LINK = auto()


@dataclass(frozen=True)
class Term:
    word: str
    key: str
    """Synonyms and inflections share it."""
    role: Role


class Claim:
    """A sentence, as the terms that decide what it states."""

    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text[language.dateline_length(text) :], language
        self.terms = _terms(self.text, language)
        self.keys = [term.key for term in self.terms]

    @cached_property
    def topic(self) -> frozenset[str]:
        """What it is about. Opposites count as one, so that a reversal finds what it reverses."""
        own = (term for term in self.terms if term.role not in (Role.LINK, Role.MOOD))
        return frozenset(term.key.partition("|")[0] for term in own)

    def having(self, *roles: Role) -> list[str]:
        """The keys of its terms that have these roles, each once, in order."""
        return list(dict.fromkeys(term.key for term in self.terms if term.role in roles))

    def repeats(self, earlier: Claim) -> bool:
        """Whether it has the other's words in the same roles."""
        if self.keys == earlier.keys:
            return self._has_wording_of(earlier)
        if not self.language.patterns.senses.denying or self.contradicts(earlier):
            return False
        cuts = (earlier.text[: end.start()] for end in _CLAUSE_END.finditer(earlier.text))
        for cut in (Claim(text, self.language) for text in cuts):
            if cut.keys == self.keys:
                return self._has_wording_of(cut)
        # Among the same words, an edit is meant. In another order, a detail may be left out.
        adds = self._lacking(earlier) or self.is_near_copy(earlier) or len(self.topic) < _SHORT
        return not adds and self.overlap(earlier) >= _NEAR_COPY and self._has_outcomes_of(earlier)

    def rewords(self, earlier: Claim, context: frozenset[str]) -> bool:
        """Whether it gives the other's figures, with its names and outcomes, in other words.

        Without a figure there is no evidence: "the fire is contained" looks like a rewording of
        "the blaze is spreading". `context` has the keys of the other's article.
        """
        figures = set(self.having(Role.FIGURE))
        if not (self.language.encoder and figures - {"1"} and figures <= set(earlier.keys)):
            return False
        if self.is_edit_of(earlier) or self.contradicts(earlier):
            return False
        if self.language.patterns.senses.changing & (self._words - earlier._words):
            return False
        if not (
            len(self._lacking(earlier)) <= len(earlier._lacking(self)) + 1
            and context.issuperset(self.having(Role.NAME, Role.MEASURE))
            and self._has_outcomes_of(earlier)
        ):
            return False
        # Vectors put opposites close together, so they only ever add to the other checks.
        own, other = shipped_encoder(self.language.encoder).read([self.text, earlier.text])
        return bool(own.meaning @ other.meaning >= _SAME_MEANING)

    def is_edit_of(self, earlier: Claim) -> bool:
        """Whether so little differs that the difference is probably the point."""
        changed = max(len(self._lacking(earlier)), len(earlier._lacking(self)))
        return changed <= 1 or self.is_near_copy(earlier)

    def contradicts(self, earlier: Claim) -> bool:
        """Supposing that both speak of one fact, whether they plainly differ on it."""
        return (
            self.reverses(earlier)
            or set(self.having(Role.MOOD)) != set(earlier.having(Role.MOOD))
            or self._has_rival_of(earlier, Role.MEASURE)
            or any(self.replaces(earlier, role) for role in (Role.FIGURE, Role.NAME, Role.OUTCOME))
        )

    def reverses(self, earlier: Claim) -> bool:
        """Supposing that both speak of one fact, whether it has a "not", an opposite or a swap."""
        is_denied = (_DENYING in self.keys) != (_DENYING in earlier.keys)
        return is_denied or self._has_rival_of(earlier, Role.OUTCOME) or self._swaps(earlier)

    def replaces(self, earlier: Claim, role: Role) -> bool:
        """Whether each has a term in this role that the other lacks."""
        gained = set(self.having(role)) - set(earlier.keys)
        return bool(gained and set(earlier.having(role)) - set(self.keys))

    def overlap(self, other: Claim) -> float:
        """The share of their topics that they have in common."""
        return 2 * len(self.topic & other.topic) / (len(self.topic) + len(other.topic) or 1)

    def is_near_copy(self, other: Claim) -> bool:
        """Whether one reads as an edit of the other, in which case any change is meant."""
        return SequenceMatcher(None, self.keys, other.keys, autojunk=False).ratio() >= _NEAR_COPY

    @cached_property
    def _words(self) -> set[str]:
        return set(split_words(self.text.lower()))

    def _has_wording_of(self, earlier: Claim) -> bool:
        """Given the same keys. "Retired" for "resigned" or "was" for "is" may be the news."""
        own, other = (
            self.language.stems([term.word for term in each.terms if term.role is Role.OUTCOME])
            for each in (self, earlier)
        )
        tenses = self.language.patterns.senses.tenses
        own_tenses, others = (
            {n for n, words in enumerate(tenses) if words & each._words} for each in (self, earlier)
        )
        return own == other and (own_tenses == others or not (own_tenses and others))

    def _lacking(self, other: Claim) -> set[str]:
        """Its keys that the other lacks, but for those of mere links."""
        return {term.key for term in self.terms if term.role is not Role.LINK} - set(other.keys)

    def _has_outcomes_of(self, earlier: Claim) -> bool:
        return set(self.having(Role.OUTCOME)) == set(earlier.having(Role.OUTCOME))

    def _has_rival_of(self, earlier: Claim, role: Role) -> bool:
        own, other = set(self.having(role)), set(earlier.having(role))
        gained, lost = ({key.partition("|")[0] for key in s} for s in (own - other, other - own))
        return bool(gained & lost)

    def _swaps(self, earlier: Claim) -> bool:
        """Whether two figures, names or outcomes, or a verb's neighbours, have changed places."""
        shared = set(self.keys) & set(earlier.keys)
        own, other = ([k for k in c.having(Role.FIGURE) if k in shared] for c in (self, earlier))
        if own != other:
            return True
        names = {*self.having(Role.NAME), *earlier.having(Role.NAME)}
        kinds = (names, set(self.having(Role.OUTCOME)))
        verbs = self.having(Role.OUTCOME, Role.CONTENT)
        for pivot in shared - names:
            (before, after), (was_before, was_after) = self._around(pivot), earlier._around(pivot)
            came = set(before) & set(was_after) - set(was_before)
            went = set(after) & set(was_before) - set(was_after)
            if any(came & kind and went & kind for kind in kinds):
                return True
            if pivot in verbs and came & {*before[-1:]} & {*was_after[:2]} and went & {*after[:2]}:
                return True
        return False

    def _around(self, key: str) -> tuple[list[str], list[str]]:
        """The keys on the side of the doer, and on the other, as if the sentence were active."""
        place = self.keys.index(key)
        before, after = (
            [term.key for term in side if term.role is not Role.LINK]
            for side in (self.terms[:place], self.terms[place + 1 :])
        )
        following = [term.word for term in self.terms[place + 1 : place + 4]]
        is_passive = self.language.patterns.senses.passive in following
        is_passive &= self.terms[place].role in (Role.OUTCOME, Role.CONTENT)
        return (after[::-1], before[::-1]) if is_passive else (before, after)


_DENYING, _HEDGING, _FORETELLING = "(not)", "(maybe)", "(will)"


def _terms(text: str, language: Language) -> list[Term]:
    senses = language.patterns.senses
    text = unicodedata.normalize("NFKC", text).replace("\u2019", "'").replace("\u2212", "-")
    if senses.denying:
        text = _THOUSANDS.sub("", text)
        for short, full in _CONTRACTIONS:
            text = text.replace(short, full)
    parts = enumerate(_FIGURE.split(text))
    written = [word for n, part in parts for word in ([part] if n % 2 else split_words(part))]
    words = [word.lower() for word in written]
    terms = []
    for place, (word, stem) in enumerate(zip(words, language.stems(words), strict=True)):
        is_capital = place > 0 and written[place][0].isupper()
        if word in senses.empty and not (is_capital and len(word) == 1):
            continue
        if word[-1].isdigit() or word in senses.numbers:
            key, role = senses.numbers.get(word, word), Role.FIGURE
        elif not is_capital and word in _moods(language):
            key, role = _moods(language)[word], Role.MOOD
        elif stem in _rivals(language):
            key, role = _rivals(language)[stem]
        elif is_capital or (place == 0 and _is_rare(word, stem, language)):
            key, role = stem, Role.NAME
        else:
            role = Role.LINK if word in language.stop_words else Role.CONTENT
            # A stem would lose the tense, and in English other words show it.
            key = stem if senses.denying else word
        terms.append(Term(word, key, role))
    return terms


def _is_rare(word: str, stem: str, language: Language) -> bool:
    return word not in language.stop_words and bool(rarity([stem], language)[0] > _RARE)


@cache
def _moods(language: Language) -> dict[str, str]:
    senses = language.patterns.senses
    moods = {_DENYING: senses.denying, _HEDGING: senses.hedging, _FORETELLING: senses.foretelling}
    return {word: key for key, words in moods.items() for word in words}


@cache
def _rivals(language: Language) -> dict[str, tuple[str, Role]]:
    """By stem. A key names the set of rivals before its bar, and the synonyms after it."""
    senses = language.patterns.senses
    return {
        stem: (f"{rivals[0].split()[0]}|{synonyms.split()[0]}", role)
        for role, listed in ((Role.OUTCOME, senses.outcomes), (Role.MEASURE, senses.measures))
        for rivals in listed
        for synonyms in rivals
        for stem in language.stems(synonyms.split())
    }
