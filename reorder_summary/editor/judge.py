"""The one place that decides whether a sentence can be understood where it stands.

The summariser asks it what to pick, the reorderer what must come first, and the rating what is
wrong with an order.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from reorder_summary.arrays import Flags, Floats, logit_of
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.matching import Place
from reorder_summary.editor.network import Features
from reorder_summary.languages.language import Language, Naming, SurfaceFeatures
from reorder_summary.runtime.sentence_encoder import KINDS, UNREAD, Reading, shipped_encoder
from reorder_summary.types import Sentence

# The position of a sentence that is in no article, and does not state its own.
_USUAL_POSITION = 3
# A scraped article may begin with a caption, so a few articles give several sentences each.
_FEWEST_LEADS, _MOST_LEADS, _DEEPEST_LEAD = 9, 16, 3
_COPY = 0.9


class Assessment:
    """What each of some sentences asks of a reader, and which of the others supply it."""

    def __init__(self, texts: Sequence[str], collection: Collection) -> None:
        self.texts = texts
        self.language = collection.language
        self.collection = collection
        self.surfaces: list[SurfaceFeatures] = list(map(self.language.surface_features, texts))
        self._readings = self._read(texts)
        standings = np.array([each.standing for each in self._readings]).T
        self.stands_alone: Floats = standings[0]
        self.leans: Floats = standings[2]
        """The chance that it needs the very sentence before it."""
        self.not_content: Floats = standings[3]
        self.needs_previous: Flags = self.leans > 0.5
        self.meanings: Floats = np.array([each.meaning for each in self._readings])

    @cached_property
    def places(self) -> list[list[Place]]:
        return [self.collection.find(Sentence(text)) for text in self.texts]

    @cached_property
    def namings(self) -> list[Naming]:
        return list(map(self.collection.people.naming, self.texts))

    @cached_property
    def references(self) -> References:
        return References(self._readings, self.language)

    @cached_property
    def names(self) -> Introductions:
        return Introductions(self._introduced, [naming.assumes for naming in self.namings])

    @cached_property
    def roles(self) -> Introductions:
        return Introductions(self._introduced, [naming.unexplained for naming in self.namings])

    @cached_property
    def nouns(self) -> Introductions:
        return self.references.likely_nouns()

    @cached_property
    def text_features(self) -> Features:
        """What the fitted models know of each sentence from its words alone."""
        kinds = np.array([each.kind for each in self._readings]).T
        return {
            **dict(zip(KINDS[:-1], kinds, strict=False)),
            "alone": logit_of(self.stands_alone),
            "not_alone": 1 - self.stands_alone,
            "leans": self.leans,
            "not_content": self.not_content,
            "quotation": np.array([each.quotation for each in self.surfaces]),
            "fragment": np.array([each.fragment for each in self.surfaces]),
            "length": np.log([max(len(text.split()), 1) / 25 for text in self.texts]),
        }

    @cached_property
    def prominence(self) -> Features:
        """How near each is to what its articles are mainly about."""
        texts = lead_texts(self.collection)
        readings = self._read(texts)
        meanings = np.array([each.meaning for each in readings])
        leads = Leads(texts, meanings, 1 - np.array([each.standing[3] for each in readings]))
        return prominence(self.texts, self.meanings, leads, self.collection)

    @cached_property
    def setting(self) -> Features:
        """`prominence`, and where and when each stands in the articles."""
        positions = np.array(
            [min((p.first for p in own), default=_USUAL_POSITION) for own in self.places]
        )
        lateness = self.collection.index.lateness
        return {
            **self.prominence,
            "first": positions == 0,
            "depth": np.log1p(np.minimum(positions, 30)),
            "lateness": np.array([lateness[own[0].article] if own else 0.5 for own in self.places]),
        }

    @cached_property
    def standing(self) -> Features:
        """`text_features`, and what it takes for granted."""
        return {
            **self.text_features,
            "assumes_name": np.array([bool(naming.assumes) for naming in self.namings]),
            "assumes_role": np.array([bool(naming.unexplained) for naming in self.namings]),
            "introduces": np.array([bool(naming.introduces) for naming in self.namings]),
            "assumes": self.references.worst(np.ones((1, len(self.references.found))))[0],
            "states_toll": np.array(
                [bool(self.language.tolls & self.language.figures(t).keys()) for t in self.texts]
            ),
        }

    def unknown_names(self) -> Flags:
        """Read in this order, whether each names in short someone who is not mentioned above."""
        given = [each.introduces | each.mentioned for each in self.namings]
        assumed = [(each.assumes | each.bare) - each.introduces for each in self.namings]
        return Introductions(given, assumed).missing_in_order()

    def unknown_nouns(self) -> Flags:
        """Read in this order, whether each assumes a thing that is not mentioned above."""
        return self.references.likely_nouns(repeating_gives=True).missing_in_order()

    def introduced_again(self) -> Flags:
        """Read in this order, whether each introduces someone who is mentioned above."""
        met: set[str] = set()
        again = []
        for naming in self.namings:
            again.append(bool(naming.introduces & met))
            met |= naming.introduces | naming.mentioned
        return np.array(again)

    @property
    def _introduced(self) -> list[frozenset[str]]:
        return [naming.introduces for naming in self.namings]

    def _read(self, texts: Sequence[str]) -> list[Reading]:
        if not self.language.encoder:
            return [UNREAD] * len(texts)
        cut = [text[self.language.dateline_length(text) :] for text in texts]
        return shipped_encoder(self.language.encoder).read(cut)


@dataclass(frozen=True)
class Leads:
    texts: list[str]
    meanings: Floats
    weights: Floats
    """Low for one that is not content."""


def lead_texts(collection: Collection) -> list[str]:
    """The articles' first sentences. Of many, those that are most like the whole."""
    depth = min(math.ceil(_FEWEST_LEADS / len(collection.articles)), _DEEPEST_LEAD)
    firsts = (s.text for article in collection.articles for s in article.sentences[:depth])
    cut = (text[collection.language.dateline_length(text) :] for text in firsts)
    texts = list(dict.fromkeys(cut))
    if len(texts) <= _MOST_LEADS:
        return texts
    typical = (collection.terms.weighted(texts) @ collection.terms.centre).round(9)
    return [texts[n] for n in np.sort(np.argsort(-typical, kind="stable")[:_MOST_LEADS])]


def prominence(
    texts: Sequence[str], meanings: Floats, leads: Leads, collection: Collection
) -> Features:
    terms = collection.terms
    own = terms.weighted(texts)
    by_words = (own @ terms.weighted(leads.texts).T).toarray()
    by_meaning = meanings @ leads.meanings.T
    # A lead is no witness for itself, nor are the copies of it that other papers ran.
    witnesses = leads.weights * (by_words < _COPY) + 1e-6
    witnesses /= witnesses.sum(axis=1, keepdims=True)
    others = leads.meanings @ leads.meanings.T * (1 - np.eye(len(leads.texts)))
    usual = (others @ leads.weights).sum() / max((len(others) - 1) * leads.weights.sum(), 1e-6)
    return {
        "like_all": own @ terms.centre,
        "like_leads_in_words": (np.sqrt(by_words) * witnesses).sum(axis=1),
        "like_leads": (by_meaning * witnesses).sum(axis=1) - usual,
        "like_nearest_lead": np.where(by_words < _COPY, by_meaning, 0).max(axis=1),
    }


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


_LOOK_BACK = 12
# From this cosine, one sentence does much the same work as another in setting a scene.
_STANDS_IN = 0.4


def most_in(sets: Flags, values: Floats) -> Floats:
    """For each set, the largest of each column over the set's rows."""
    return np.stack([values[members].max(axis=0, initial=0) for members in sets])


class Clarity:
    def __init__(self, found: Assessment, earlier: Sequence[Sequence[str]]) -> None:
        """`earlier` has the sentences that stood before each one in its article."""
        self._found = found
        terms = found.collection.terms
        own = terms.weighted(found.texts)

        def stand_in(texts: list[str]) -> Floats:
            return np.asarray(np.minimum((own @ terms.weighted(texts).T).toarray() / _STANDS_IN, 1))

        previous = ["".join(each[-1:]) for each in earlier]
        self._is_previous = np.array([[t == p for p in previous] for t in found.texts])
        self._for_previous = stand_in(previous)
        self._for_lead = stand_in(
            ["".join(each[:1]) or t for each, t in zip(earlier, found.texts, strict=True)]
        )
        self._for_antecedent = stand_in(
            [self._antecedent(each.stem, earlier[each.sentence]) for each in found.references.found]
        )
        self._likeness = found.meanings @ found.meanings.T

    def after(self, read: Flags) -> Features:
        """With a row for each set that has been read, and a column for each sentence."""
        found, references = self._found, self._found.references
        is_cut_off = ~(read @ self._is_previous)
        dependent = is_cut_off * (1 - found.stands_alone)
        unsupplied = 1 - most_in(read, references.support)
        is_pronoun = np.array([each.is_pronoun for each in references.found], bool)
        return {
            "cut_off": is_cut_off,
            "alone_and_cut_off": is_cut_off * logit_of(found.stands_alone),
            "leans_and_cut_off": is_cut_off * found.leans,
            "quotation_cut_off": is_cut_off * found.text_features["quotation"],
            "loose_pronoun": is_cut_off * references.worst(unsupplied * is_pronoun),
            "unknown_thing": references.worst(unsupplied * ~is_pronoun),
            # The word may be there, and yet mean something other than it did in the article.
            "other_antecedent": is_cut_off
            * references.worst(1 - most_in(read, self._for_antecedent)),
            "other_context": dependent * (1 - most_in(read, self._for_previous)),
            "other_lead": dependent * (1 - most_in(read, self._for_lead)),
            "likeness": most_in(read, self._likeness),
            "unknown_name": found.names.missing_after(read) > 0,
            "unknown_role": found.roles.missing_after(read) > 0,
        }

    def _antecedent(self, stem: str, earlier: Sequence[str]) -> str:
        """The first sentence nearby that has the word, or else the one just before."""
        return next((t for t in earlier[-_LOOK_BACK:] if stem in t.lower()), "".join(earlier[-1:]))
