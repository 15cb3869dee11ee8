"""What a sentence shows of its dependence on other text. The examples are from English."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Signs:
    connective: bool = False
    """It opens with "But", or has "also" or "however" in its main clause."""
    pronoun: bool = False
    """It has a pronoun before anything that the pronoun could stand for."""
    pointing: bool = False
    """It has "this deal", "such cases" or "at the time"."""
    quotation: bool = False
    """It opens with a quotation, or holds part of one."""
    unattributed: bool = False
    """It quotes, or says "I" or "we", and does not say who speaks."""
    definites: frozenset[str] = frozenset()
    """Nouns such as "deal" that follow "the" with nothing to say which is meant."""
    nouns: frozenset[str] = frozenset()
    """Such nouns that it brings in itself."""
    fragment: bool = False
    """It is very short, a question, or junk."""
    junk: bool = False
    """It is unfinished, a caption, a byline or a headline."""
    dateline: bool = False
    relative_day: bool = False
    here: bool = False
    """It says "here", which only its dateline explains."""
    lacks_verb: bool = False
    """It is short, and no verb was found in it."""

    @property
    def needs_previous(self) -> bool:
        return self.connective or self.pronoun or self.pointing or self.unattributed


@dataclass(frozen=True)
class StatedDay:
    year: int | None
    month: int
    day: int | None
