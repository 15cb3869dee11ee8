"""The people whom a set of texts names, in any language."""

from __future__ import annotations

from dataclasses import dataclass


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
        return Naming()
