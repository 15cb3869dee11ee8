"""The phrases by which sentences point outside themselves, and the sentences that supply them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from reorder_summary.languages.language import Language
from reorder_summary.reading.fitted import Floats
from reorder_summary.reading.introductions import Introductions
from reorder_summary.runtime.sentence_encoder import Reading

# A phrase needs one word that is possibly assumed, and runs on over those that are barely so.
_BARELY, _POSSIBLE = 0.08, 0.2
_LIKELY = 0.5
# Cosines of two words: those of unrelated ones, and those of "ship" and "ferry".
_UNRELATED, _ALIKE = 0.15, 0.32


@dataclass(frozen=True)
class Reference:
    sentence: int
    head: int
    """The number of its last word, as "contract" in "the new contract"."""
    stem: str
    chance: float
    is_pronoun: bool


class References:
    def __init__(self, readings: Sequence[Reading], language: Language) -> None:
        self._readings = readings
        self._stems = [language.stems([word.lower() for word in each.words]) for each in readings]
        self._is_content = [
            np.array([word.lower() not in language.stop_words for word in each.words], bool)
            for each in readings
        ]
        self.found = [each for number in range(len(readings)) for each in self._within(number)]

    @cached_property
    def support(self) -> Floats:
        """From 0 to 1: whether each row's sentence has the head of each column's, or its like."""
        support = np.zeros((len(self._readings), len(self.found)))
        if not self.found:
            return support
        heads = np.stack([self._readings[r.sentence].word_meanings[r.head] for r in self.found])
        for row, reading in enumerate(self._readings):
            cosines = (reading.word_meanings[self._is_content[row]] @ heads.T).max(0, initial=0)
            stems = set(self._stems[row])
            support[row] = np.clip((cosines - _UNRELATED) / (_ALIKE - _UNRELATED), 0, 1)
            support[row, [each.stem in stems for each in self.found]] = 1
        support[[each.sentence for each in self.found], np.arange(len(self.found))] = 0
        return np.asarray(support * [not each.is_pronoun for each in self.found])

    def worst(self, doubts: Floats) -> Floats:
        """From a column for each reference to one for each sentence, weighed by their chances."""
        worst = np.zeros((len(doubts), len(self._readings)))
        for reference, column in zip(self.found, doubts.T, strict=True):
            at = reference.sentence
            worst[:, at] = np.maximum(worst[:, at], reference.chance * column)
        return worst

    def likely_nouns(self, *, repeating_gives: bool = False) -> Introductions:
        """Names are left to the rules for people, which know who is meant."""
        assumed: list[set[str]] = [set() for _ in self._readings]
        given: list[set[str]] = [set() for _ in self._readings]
        for reference, support in zip(self.found, self.support.T, strict=True):
            is_name = self._readings[reference.sentence].words[reference.head][0].isupper()
            if reference.chance >= _LIKELY and not (reference.is_pronoun or is_name):
                assumed[reference.sentence].add(reference.stem)
                for giver in np.flatnonzero(support == 1):
                    given[giver].add(reference.stem)
        pairs = zip(given, assumed, strict=True)
        return Introductions([g | a if repeating_gives else g - a for g, a in pairs], assumed)

    def _within(self, sentence: int) -> Iterator[Reference]:
        chances, is_content = self._readings[sentence].assumed, self._is_content[sentence]
        for _, run in groupby(range(len(chances)), lambda n: chances[n] >= _BARELY):
            words = list(run)
            if (chance := float(chances[words].max())) >= _POSSIBLE:
                head = ([n for n in words if is_content[n]] or words)[-1]
                stem = self._stems[sentence][head]
                yield Reference(sentence, head, stem, chance, not is_content[head])
