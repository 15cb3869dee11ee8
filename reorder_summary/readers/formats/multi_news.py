"""The marks in Multi-News as it is downloaded."""

from __future__ import annotations

import re

_SEPARATOR = re.compile(r"\|{5}|story_separator_special_tag")
# Every summary opens with a dash, which would give its first sentence away.
_LEADING_DASH = re.compile(r"^\s*[\u2013\u2014-]\s+")


def is_cluster(text: str) -> bool:
    return bool(_SEPARATOR.search(text))


def split_cluster(text: str) -> list[str]:
    """The articles of a cluster. Any other text is one article."""
    return [part for part in _SEPARATOR.split(_restore_lines(text)) if part.strip()]


def clean_summary(summary: str) -> str:
    return _LEADING_DASH.sub("", _restore_lines(summary))


def _restore_lines(text: str) -> str:
    return text.replace("NEWLINE_CHAR", "\n")
