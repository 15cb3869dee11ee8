"""All that the rest of the package may ask of a language. The examples are from English."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import Stemmer

from reorder_summary.options import count_words
from reorder_summary.text.blocks import Block
from reorder_summary.text.conventions import NOTHING, STOPS, Conventions, Pattern
from reorder_summary.text.split import split_blocks
from reorder_summary.text.words import QUOTED, has_stray_mark, mask_quotations, tokens
from reorder_summary.types import Document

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
    bound: bool = False
    """After any sentence but its own, it would give a false speaker or a false cause."""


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
    outcome: Pattern = NOTHING
    """What a document concludes or recommends. A bare "we found" is too often a detail."""
    pointer: Pattern = NOTHING
    """It points to what a summary lacks: "see Table 2"."""
    signpost: Pattern = NOTHING
    """It does nothing but point to a figure or a table: "Table 2 lists the rulers"."""
    consequence: Pattern = NOTHING
    """Its opening makes it the cause or the effect of the sentence before: "As a result"."""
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
    pleasantry: Pattern = NOTHING
    """A courtesy that is no part of the business: "pleased to welcome", "how was your trip?"."""
    light_words: frozenset[str] = frozenset()
    """Common in any talk, whatever its subject."""
    personal: Pattern = NOTHING
    """The writer speaks of themselves: "my"."""
    loose: Pattern = NOTHING
    """It leans on the rest of its review: "It was huge", "The rice was good too"."""
    occasion: Pattern = NOTHING
    """It tells of one visit or purchase, and not of the thing itself: "yesterday", "ordered"."""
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
    shortened: frozenset[str] = frozenset()
    """The bare surnames among `assumes` that the texts give in full elsewhere."""


class People:
    """For a language with no rules for names, nobody is found."""

    def naming(self, sentence: str) -> Naming:
        """Whom the sentence introduces, and whom it takes as known."""
        return Naming()


@dataclass(frozen=True, order=True)
class Edit:
    """Words to put in place of the characters from `start` to `end`."""

    start: int
    end: int
    words: str


@dataclass(frozen=True)
class Draft:
    """A sentence to be polished, with the article that it comes from."""

    text: str
    article: Document
    number: int
    """Its place among the article's sentences."""
    has_context: bool
    """In the summary it follows the sentence that it followed in its article."""

    @property
    def own(self) -> str:
        """The text with its quotations masked, so that no pattern matches inside one."""
        # A quotation that runs over several sentences leaves the middle ones with no mark.
        opened = ""
        for earlier in self.earlier[-4:]:
            for mark in (c for c in earlier if c in '"\u201c\u201d'):
                opened = "" if mark == "\u201d" or (opened and mark == '"') else mark
        if opened and not self.text.startswith(('"', "\u201c")):
            return mask_quotations(opened + self.text)[1:]
        return mask_quotations(self.text)

    @property
    def earlier(self) -> list[str]:
        """The sentences before it in its article."""
        return [s.text for s in self.article.sentences[: self.number]]


Polisher = Callable[[Draft], list[Edit]]
"""It is given each sentence of one summary in turn, and may remember those before."""


def apply(text: str, edits: list[Edit]) -> str:
    """Of two edits that overlap, the first is made."""
    parts, done = [], 0
    for edit in sorted(edits):
        if edit.start >= done:
            parts += [text[done : edit.start], edit.words]
            done = edit.end
    revised = "".join(parts) + text[done:]
    return revised[:1].upper() + revised[1:] if parts and not parts[0] else revised


_STEMMERS = frozenset(Stemmer.algorithms())
_LONGEST_FUNCTION_WORD = 3


class Language:
    """A splitter, a stemmer and stop words. The other hooks find nothing until overridden."""

    encoder: str | None = None
    """The shipped model that reads its sentences for the judge."""
    background: str | None = None
    """The shipped file that counts its stems in ordinary text."""
    patterns = Patterns()
    negations: frozenset[str] = frozenset()
    tolls: frozenset[str] = frozenset()
    """The keys of `figures` that count the victims of an event, and so tend to grow."""

    def __init__(self, name: str, conventions: Conventions, stop_words: frozenset[str]) -> None:
        self.name = name
        """In lower case, as Snowball and sumy take it."""
        self.code = conventions.code
        self.conventions = conventions
        self.stop_words = stop_words

    @property
    def is_english(self) -> bool:
        """The shipped models and scores read no other language."""
        return self.code == "en"

    def paragraphs(
        self, text: str, abbreviations: Iterable[str] = (), *, quiet: bool = False
    ) -> list[list[str]]:
        """The sentences of each paragraph."""
        split = split_blocks([Block(text)], self.conventions, abbreviations, quiet)
        return [sentences for _, sentences in split if sentences]

    def sentences(
        self, text: str, abbreviations: Iterable[str] = (), *, quiet: bool = False
    ) -> list[str]:
        """The sentences of all its paragraphs."""
        paragraphs = self.paragraphs(text, abbreviations, quiet=quiet)
        return [sentence for paragraph in paragraphs for sentence in paragraph]

    def stems(self, words: Sequence[str]) -> list[str]:
        """One for each word, which must be in lower case."""
        if self.name not in _STEMMERS:
            return list(words)
        # A stemmer must not be shared by threads. Its cache only slows a list with no repeats.
        return list(Stemmer.Stemmer(self.name, 0).stemWords(words))

    def content_stems(self, text: str) -> list[str]:
        """Those of its words that are not stop words, each once, in order."""
        words = [word for word in tokens(text) if word not in self.stop_words]
        return list(dict.fromkeys(self.stems(words)))

    def query_stems(self, query: str) -> list[str]:
        """Lists of stop words hold words such as "water" too, and a user may ask about those."""
        words = tokens(unicodedata.normalize("NFC", self.topic_of(query))) or tokens(query)
        acronyms = () if query.isupper() else tokens(" ".join(filter(_is_acronym, query.split())))
        asked = [word for word in words if word in acronyms or not self.is_function_word(word)]
        return list(dict.fromkeys(self.stems(asked or words)))

    def is_function_word(self, word: str) -> bool:
        """Whether it only joins the words of a question, as "the" and "of" do."""
        return word in self.stop_words and len(word) <= _LONGEST_FUNCTION_WORD

    def is_native(self, text: str) -> bool:
        """Whether it is plainly in this language."""
        return False

    def dateline_length(self, sentence: str) -> int:
        """How many characters at its start name only a place and an agency."""
        return 0

    def untokenised(self, sentence: str) -> str:
        """Without the spaces that a research corpus puts before punctuation."""
        return sentence

    def topic_of(self, query: str) -> str:
        """Without the words that only give an instruction."""
        return query

    def surface_features(self, sentence: str) -> SurfaceFeatures:
        """What its words and marks show about whether it can stand alone."""
        return features_in_punctuation(sentence)

    def tone(self, word: str) -> float:
        """Of a word in lower case, from -1 for a complaint to 1 for praise."""
        return 0.0

    def people(self, sentences: Iterable[str]) -> People:
        """The people whom these sentences name."""
        return People()

    def figures(self, sentence: str) -> dict[str, float]:
        """The numbers that it states, by what they count."""
        return {}

    def is_forecast(self, sentence: str) -> bool:
        """Whether it speaks of something that is still to come."""
        return False

    def opening_day(self, sentence: str) -> StatedDay | None:
        """The date that it begins with, as an entry in a timeline does."""
        return None

    def polisher(self, people: People) -> Polisher:
        """A fresh one, for one summary. `people` are this language's own."""
        return lambda draft: []

    def fluent(self, speech: str) -> str:
        """Without hesitations and stutters."""
        return speech


def _is_acronym(word: str) -> bool:
    return word.isupper() and sum(map(str.isalpha, word)) > 1
