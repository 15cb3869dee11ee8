"""All that the rest of the package may ask of a language."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import Stemmer

from reorder_summary.languages.features import (
    Patterns,
    People,
    StatedDay,
    SurfaceFeatures,
    features_in_punctuation,
)
from reorder_summary.text.blocks import Block
from reorder_summary.text.conventions import Conventions
from reorder_summary.text.quotations import mask_quotations
from reorder_summary.text.split import split_blocks
from reorder_summary.text.words import tokens
from reorder_summary.types import Document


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
