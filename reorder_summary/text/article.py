"""An article as a reader finds it, before it is split into sentences."""

from __future__ import annotations

import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class Article:
    body: str
    """Plain text, with a blank line between paragraphs."""
    date: datetime.date | None = None
    headings: tuple[str, ...] = ()
