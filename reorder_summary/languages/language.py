"""All that the rest of the package may ask of a language."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence

import Stemmer

from reorder_summary.languages.edits import Editor
from reorder_summary.languages.people import People
from reorder_summary.languages.signs import Signs, StatedDay, Wording, signs_in_punctuation
from reorder_summary.text.blocks import Block
from reorder_summary.text.conventions import Conventions
from reorder_summary.text.split import split_blocks
from reorder_summary.text.words import wording

_STEMMERS = frozenset(Stemmer.algorithms())
_LONGEST_FUNCTION_WORD = 3


class Language:
    """A splitter, a stemmer and stop words. The other hooks find nothing until overridden."""

    encoder: str | None = None
    """The shipped model that reads its sentences for the judge."""
    background: str | None = None
    """The shipped file that counts its stems in ordinary text."""
    wording = Wording()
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
        split = split_blocks([Block(text)], self.conventions, abbreviations, quiet)
        return [sentences for _, sentences in split if sentences]

    def sentences(
        self, text: str, abbreviations: Iterable[str] = (), *, quiet: bool = False
    ) -> list[str]:
        paragraphs = self.paragraphs(text, abbreviations, quiet=quiet)
        return [sentence for paragraph in paragraphs for sentence in paragraph]

    def stems(self, words: Sequence[str]) -> list[str]:
        if self.name not in _STEMMERS:
            return list(words)
        # A stemmer must not be shared by threads. Its cache only slows a list with no repeats.
        return list(Stemmer.Stemmer(self.name, 0).stemWords(words))

    def content_stems(self, text: str) -> list[str]:
        """Those of its words that are not stop words, each once, in order."""
        words = [word for word in wording(text) if word not in self.stop_words]
        return list(dict.fromkeys(self.stems(words)))

    def query_stems(self, query: str) -> list[str]:
        """Lists of stop words hold words such as "water" too, and a user may ask about those."""
        words = wording(unicodedata.normalize("NFC", self.topic_of(query))) or wording(query)
        acronyms = () if query.isupper() else wording(" ".join(filter(_is_acronym, query.split())))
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

    def signs(self, sentence: str) -> Signs:
        return signs_in_punctuation(sentence)

    def tone(self, word: str) -> float:
        """Of a word in lower case, from -1 for a complaint to 1 for praise."""
        return 0.0

    def people(self, sentences: Iterable[str]) -> People:
        return People()

    def figures(self, sentence: str) -> dict[str, float]:
        """The numbers that it states, by what they count."""
        return {}

    def is_forecast(self, sentence: str) -> bool:
        return False

    def opening_day(self, sentence: str) -> StatedDay | None:
        """The date that it begins with, as an entry in a timeline does."""
        return None

    def editor(self, people: People) -> Editor:
        """A fresh one, for one summary. `people` are this language's own."""
        return lambda draft: []

    def fluent(self, speech: str) -> str:
        """Without hesitations and stutters."""
        return speech


def _is_acronym(word: str) -> bool:
    return word.isupper() and sum(map(str.isalpha, word)) > 1
