"""What ends a sentence, and what else cleaning and splitting need to know of a language."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

Pattern = re.Pattern[str]

NOTHING = re.compile("(?!)")
STOPS = ".!?\u061f\u06d4\u0589\u0964\u3002\uff01\uff1f"
"""With those of Arabic, Armenian, Devanagari and Chinese."""
CLOSERS = r"(?:[\"'\u201c\u201d\u2019\u00ab)\]]|\s?\u00bb)*"
_FINISHED = re.compile(rf"[{STOPS}\u2026]{CLOSERS}$")
STOP_WITHIN = re.compile(rf"[a-z]{{4}}[{STOPS}]{CLOSERS} ")
"""The end of a sentence that has more text after it on its line."""


@dataclass(frozen=True)
class Conventions:
    """Each default matches nothing, so a language states only what it knows."""

    code: str
    """ISO 639-1, as sentencex takes it."""

    inner_stop: Pattern = NOTHING
    """An abbreviation, with a full stop that ends no sentence."""
    last_word: Pattern = NOTHING
    """A word that ends a sentence, although sentencex takes it for an abbreviation."""
    title_or_name: Pattern = NOTHING
    """A word before a stop that may be a title, or the end of a name such as "Hun Sen"."""

    ends_in_abbreviation: Pattern = NOTHING
    ends_unfinished: Pattern = NOTHING
    """These two are sought at the end of a line, which then runs on into the next."""
    byline: Pattern = NOTHING
    sentence_opening: Pattern = NOTHING
    minor_words: frozenset[str] = frozenset()
    """Words that keep their small letter in a headline."""

    spoken_openers: Mapping[str, int] = field(default_factory=dict)
    """How likely a word is to open a sentence of speech, from 1 to 3."""
    never_last: frozenset[str] = frozenset()
    """Words that cannot end a sentence."""
    conversation: Pattern = NOTHING
    """A word that people use when they talk to one another."""

    is_word: Callable[[str], bool] = lambda word: False
    is_compound: Callable[[str, str, bool], bool] = lambda left, right, has_more_parts: False
    suspending_words: frozenset[str] = frozenset()
    """Words that may follow a hyphen that is left hanging."""

    furniture: Pattern = NOTHING
    """A whole line that a site put among an article's own."""
    worded_note: Pattern = NOTHING
    """What may stand in the square brackets of a reference mark, besides a number or a letter."""
    certain_note: Pattern = NOTHING
    """A mark that is removed wherever it stands."""

    boilerplate_heading: Pattern = NOTHING
    """Of a section that is no part of what a document says, such as its acknowledgements."""
    sources_heading: Pattern = NOTHING
    """Of a section that may be a list of sources, or may be prose, such as "Notes"."""
    contents_heading: Pattern = NOTHING
    abstract_heading: Pattern = NOTHING
    opening_heading: Pattern = NOTHING
    closing_heading: Pattern = NOTHING
    aside_heading: Pattern = NOTHING
    """Of a section that is beside the main point, such as an appendix."""
    notice: Pattern = NOTHING
    """Found in a paragraph that states a copyright or a licence."""
    banner: Pattern = NOTHING
    """Found in a cookie banner or a disclaimer, which stands above or below the text."""
    promotion: Pattern = NOTHING
    """Found in what a publisher says of itself, beside each of its articles."""
    caption: Pattern = NOTHING
    """The opening of a figure's or a table's."""


def one_of(listing: str) -> Pattern:
    """A pattern that ignores letter case."""
    return re.compile(listing, re.IGNORECASE)


def is_finished(text: str) -> bool:
    """Whether it ends as a sentence does."""
    return bool(_FINISHED.search(text.rstrip()[-9:]))
