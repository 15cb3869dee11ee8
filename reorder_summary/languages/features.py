"""What a language can tell of a sentence with no model. The examples are from English."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from reorder_summary.options import count_words
from reorder_summary.text.conventions import NOTHING, STOPS, Pattern
from reorder_summary.text.quotations import QUOTED, has_stray_mark, mask_quotations

_FINISHED = re.compile(rf"[{STOPS}]\W*$")
_FEWEST_WORDS = 5


@dataclass(frozen=True)
class SurfaceFeatures:
    """What the words and marks of a sentence show about whether it can stand alone."""

    quotation: bool = False
    """It opens with a quotation, is mostly one, or holds part of one."""
    fragment: bool = False
    """It is very short, a question, or broken."""
    broken: bool = False
    """It lacks its beginning or its end."""
    dateline: bool = False
    relative_day: bool = False
    here: bool = False
    """It says "here", which only its dateline explains."""


def features_in_punctuation(text: str) -> SurfaceFeatures:
    """Those that need no knowledge of its language."""
    own = mask_quotations(text)
    is_broken = (
        not _FINISHED.search(text[-12:])
        or text.endswith(("...", "\u2026"))
        or (text[0].islower() and not text[1:2].isupper() and not text.islower())
    )
    is_quoted = own.startswith((QUOTED, "\xab", "\u201e")) or own.count(QUOTED) > len(own) / 2
    return SurfaceFeatures(
        quotation=is_quoted or has_stray_mark(text),
        fragment=is_broken or count_words(text) < _FEWEST_WORDS or text.endswith("?"),
        broken=is_broken,
    )


@dataclass(frozen=True)
class Senses:
    """The words on which a fact turns. Without them, only the same words state the same fact."""

    outcomes: tuple[tuple[str, ...], ...] = ()
    """Each has lists of synonyms that contradict one another: ("rise climb", "fall drop")."""
    measures: tuple[tuple[str, ...], ...] = ()
    """The same for units, times and directions, which a retelling often leaves out."""
    numbers: Mapping[str, str] = field(default_factory=dict)
    """The digits of each that is spelt out."""
    denying: frozenset[str] = frozenset()
    hedging: frozenset[str] = frozenset()
    foretelling: frozenset[str] = frozenset()
    empty: frozenset[str] = frozenset()
    """They can come or go without changing a fact."""
    calendar: frozenset[str] = frozenset()
    """Days and months, which have a capital and yet name no one."""
    passive: str | None = None
    """The word after a verb that exchanges the roles around it: "by"."""
    saying: Pattern = NOTHING
    """What makes a clause name the source of a claim: "said"."""
    doer: Pattern = NOTHING
    """An opening whose first word may be a whole name: "Shell said", but not "Bus drivers"."""
    aliases: tuple[tuple[str, ...], ...] = ()
    """Each has the words by which one country is named."""
    tenses: tuple[frozenset[str], ...] = ()
    """For each tense, the empty words that show it."""
    changing: frozenset[str] = frozenset()
    """They say that things are not as they were: "now"."""


@dataclass(frozen=True)
class Patterns:
    """Patterns for the kinds of text that are not news. Each default matches nothing."""

    definition: Pattern = NOTHING
    """At the start of a sentence that says what its `subject`, or the text's `own` self, is."""
    finding: Pattern = NOTHING
    """A document's own aim or result: "we show that"."""
    pointer: Pattern = NOTHING
    """It points to what a summary lacks: "see Table 2"."""
    purpose: Pattern = NOTHING
    """It says what a meeting is for."""
    decision: Pattern = NOTHING
    procedure: Pattern = NOTHING
    """It runs the meeting, and says nothing of its subject: "let's move on"."""
    retraction: Pattern = NOTHING
    """It takes back something that was said: "scratch that"."""
    revision: Pattern = NOTHING
    """It may change a decision, or may only be a turn of speech: "instead"."""
    particular: Pattern = NOTHING
    """A day or an amount, which a later decision may replace: "the fifth"."""
    hesitation: Pattern = NOTHING
    """A sound with no meaning: "um"."""
    chatter: Pattern = NOTHING
    """Words that only keep a talk going: "you know"."""
    light_words: frozenset[str] = frozenset()
    """Common in any talk, whatever its subject."""
    personal: Pattern = NOTHING
    """The writer speaks of themselves: "my"."""
    conversational: Pattern = NOTHING
    """It means something only to those in the room: "you", "here"."""
    reporting: Pattern = NOTHING
    """What marks news: "said"."""
    senses: Senses = field(default_factory=Senses)


@dataclass(frozen=True)
class StatedDay:
    """A date in a sentence, which may lack its year or its day."""

    year: int | None
    month: int
    day: int | None


@dataclass(frozen=True)
class Naming:
    """What one sentence does with names. Each is given by its short form."""

    introduces: frozenset[str] = frozenset()
    assumes: frozenset[str] = frozenset()
    """Used in short, as if the reader had met them."""
    unexplained: frozenset[str] = frozenset()
    """Given in full, but without saying who they are."""
    mentioned: frozenset[str] = frozenset()
    """Whatever could be a name, whether or not the texts know such a person."""
    bare: frozenset[str] = frozenset()
    """Those of `mentioned` that are a person's, and have no first name or role."""


class People:
    """For a language with no rules for names, nobody is found."""

    def naming(self, sentence: str) -> Naming:
        """Whom the sentence introduces, and whom it takes as known."""
        return Naming()
