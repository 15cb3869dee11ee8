"""The one place that decides whether a sentence can be understood where it stands.

The summariser asks it what to pick, the reorderer what must come first, and the rating what is
wrong with an order.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reorder_summary.arrays import Flags, Floats, logit_of
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.matching import Place
from reorder_summary.editor.network import Features
from reorder_summary.editor.references import Introductions, References
from reorder_summary.languages.features import Naming, SurfaceFeatures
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
        self.signs: list[SurfaceFeatures] = list(map(self.language.surface_features, texts))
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
    def wording(self) -> Features:
        """What the fitted models know of each sentence from its words alone."""
        kinds = np.array([each.kind for each in self._readings]).T
        return {
            **dict(zip(KINDS[:-1], kinds, strict=False)),
            "alone": logit_of(self.stands_alone),
            "not_alone": 1 - self.stands_alone,
            "leans": self.leans,
            "not_content": self.not_content,
            "quotation": np.array([each.quotation for each in self.signs]),
            "fragment": np.array([each.fragment for each in self.signs]),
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
        """`wording`, and what it takes for granted."""
        return {
            **self.wording,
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
