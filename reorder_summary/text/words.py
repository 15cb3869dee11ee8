"""Cut a text into words."""

from __future__ import annotations

import re

_WORD = re.compile(r"\w+(?:'\w+)*")


def split_words(text: str) -> list[str]:
    return _WORD.findall(text.replace("\u2019", "'"))


def wording(text: str) -> tuple[str, ...]:
    """Its words in lower case, which two copies of a sentence share."""
    return tuple(split_words(text.lower()))
