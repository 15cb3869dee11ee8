"""The phrases by which sentences point outside themselves, and the sentences that supply them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from reorder_summary.arrays import Flags, Floats
from reorder_summary.languages.language import Language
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

    @cached_property
    def restated(self) -> tuple[Floats, Floats]:
        """How nearly each sentence has each content word of them all, and whose words they are.

        Both have a row for each sentence. In the second, each row sums to 1.
        """
        pairs = zip(self._readings, self._is_content, strict=True)
        own = [reading.word_meanings[is_content] for reading, is_content in pairs]
        words, counts = np.concatenate(own), np.array(list(map(len, own)))
        nearest = np.stack([(each @ words.T).max(axis=0, initial=0) for each in own])
        owners = np.repeat(np.eye(len(own)) / counts.clip(1), counts, axis=1)
        return nearest.astype(float).round(4), owners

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


class Introductions:
    def __init__(
        self, given: Sequence[AbstractSet[str]], assumed: Sequence[AbstractSet[str]]
    ) -> None:
        """For each sentence, the words that it introduces, and those that it assumes."""
        self._given = given
        self._assumed = assumed

    @property
    def assume_any(self) -> Flags:
        return np.array([bool(words) for words in self._assumed])

    def missing_after(self, read: Flags) -> NDArray[np.int_]:
        """For each row's set of sentences, how many of each sentence's words it does not give."""
        given, assumed = self._tables
        return np.asarray((~(read @ given)).astype(int) @ assumed.T.astype(int))

    def missing_in_order(self) -> Flags:
        """Whether each sentence assumes a word that none above it gives."""
        known: set[str] = set()
        missing = []
        for given, assumed in zip(self._given, self._assumed, strict=True):
            missing.append(bool(assumed - known))
            known |= given
        return np.array(missing)

    def givers(self, sentence: int) -> Iterator[list[int]]:
        """For each word that it assumes and that other sentences give, those sentences."""
        for word in self._assumed[sentence]:
            found = [n for n, given in enumerate(self._given) if word in given and n != sentence]
            if found:
                yield found

    def prepares(self) -> Flags:
        """Whether the row's sentence gives a word that the column's assumes."""
        given, assumed = self._tables
        return np.asarray(given @ assumed.T)

    @cached_property
    def _tables(self) -> tuple[Flags, Flags]:
        words = sorted(set[str]().union(*self._assumed))
        shape = (len(self._given), len(words))
        given, assumed = (
            np.array([[word in each for word in words] for each in sets], bool).reshape(shape)
            for sets in (self._given, self._assumed)
        )
        return given, assumed
