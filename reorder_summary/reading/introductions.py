"""Which sentences bring in the names or things that others take as known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from collections.abc import Set as AbstractSet
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]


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
