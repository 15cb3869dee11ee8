"""What a sentence shows on its face, with no need of a model. The examples are from English."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Signs:
    quotation: bool = False
    """It opens with a quotation, is mostly one, or holds part of one."""
    fragment: bool = False
    """It is very short, a question, or broken."""
    broken: bool = False
    """It lacks its beginning or its end."""
    dateline: bool = False
    relative_day: bool = False
    here: bool = False
    """It says "here", which only its dateline explains."""


@dataclass(frozen=True)
class StatedDay:
    year: int | None
    month: int
    day: int | None
