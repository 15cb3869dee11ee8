"""A sentence to be polished, and one change to it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from reorder_summary.text.quotations import mask_quotations
from reorder_summary.types import Document


@dataclass(frozen=True, order=True)
class Edit:
    start: int
    end: int
    words: str


@dataclass(frozen=True)
class Draft:
    text: str
    article: Document
    number: int
    """Its place among the article's sentences."""
    has_context: bool
    """In the summary it follows the sentence that it followed in its article."""

    @property
    def own(self) -> str:
        """The text with its quotations masked, so that no pattern matches inside one."""
        # A quotation that runs over several sentences leaves the middle ones with no mark.
        opened = ""
        for earlier in self.earlier[-4:]:
            for mark in (c for c in earlier if c in '"\u201c\u201d'):
                opened = "" if mark == "\u201d" or (opened and mark == '"') else mark
        if opened and not self.text.startswith(('"', "\u201c")):
            return mask_quotations(opened + self.text)[1:]
        return mask_quotations(self.text)

    @property
    def earlier(self) -> list[str]:
        return [s.text for s in self.article.sentences[: self.number]]


Editor = Callable[[Draft], list[Edit]]
"""It is given each sentence of one summary in turn, and may remember those before."""


def apply(text: str, edits: list[Edit]) -> str:
    """Of two edits that overlap, the first is made."""
    parts, done = [], 0
    for edit in sorted(edits):
        if edit.start >= done:
            parts += [text[done : edit.start], edit.words]
            done = edit.end
    revised = "".join(parts) + text[done:]
    return revised[:1].upper() + revised[1:] if parts and not parts[0] else revised
