"""The one place that decides whether a sentence can be understood where it stands.

The summariser asks it what to pick, the reorderer what must come first, and the rating what is
wrong with an order.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from reorder_summary.collection.articles import Collection
from reorder_summary.languages.people import Naming
from reorder_summary.languages.signs import Signs
from reorder_summary.reading.introductions import Flags, Introductions

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Judge:
    collection: Collection
    """It knows these articles' language and people."""

    def assess(self, texts: Sequence[str]) -> Assessment:
        return Assessment(texts, self.collection)


class Assessment:
    """What each of some sentences asks of a reader, and which of the others supply it."""

    def __init__(self, texts: Sequence[str], collection: Collection) -> None:
        self.texts = texts
        self.language = collection.language
        self._collection = collection
        self.signs: list[Signs] = list(map(self.language.signs, texts))
        self.needs_previous: Flags = np.array([each.needs_previous for each in self.signs], bool)

    @cached_property
    def namings(self) -> list[Naming]:
        return list(map(self._collection.people.naming, self.texts))

    @cached_property
    def stands_alone(self) -> Floats:
        """From 0 to 1."""
        return np.array(list(map(self.language.stands_alone, self.texts)))

    @cached_property
    def names(self) -> Introductions:
        return Introductions(self._introduced, [naming.assumes for naming in self.namings])

    @cached_property
    def roles(self) -> Introductions:
        return Introductions(self._introduced, [naming.unexplained for naming in self.namings])

    @cached_property
    def nouns(self) -> Introductions:
        return Introductions([s.nouns for s in self.signs], [s.definites for s in self.signs])

    def opening_faults(self, positions: Sequence[int | None]) -> Floats:
        """How badly each would open a text: 0 if not at all, and about 1 for each plain fault."""
        faults = []
        for signs, naming, alone, position in zip(
            self.signs, self.namings, self.stands_alone, positions, strict=True
        ):
            plain = (signs.needs_previous, signs.quotation, signs.fragment, bool(naming.assumes))
            doubt = 0.7 * bool(signs.definites) + max(0.5 - alone, 0)
            # A writer made the lead to be read first, whatever it looks like.
            unsure = 0.3 * doubt if position == 0 else doubt + 0.2 + 0.05 * min(position or 0, 3)
            faults.append(sum(plain) + unsure)
        return np.array(faults)

    def unknown_names(self) -> Flags:
        """Read in this order, whether each names in short someone who is not mentioned above."""
        given = [each.introduces | each.mentioned for each in self.namings]
        assumed = [(each.assumes | each.bare) - each.introduces for each in self.namings]
        return Introductions(given, assumed).missing_in_order()

    def unknown_nouns(self) -> Flags:
        """Read in this order, whether each has "the" before a noun that is not used above."""
        given = [each.nouns | each.definites for each in self.signs]
        return Introductions(given, [each.definites for each in self.signs]).missing_in_order()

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
