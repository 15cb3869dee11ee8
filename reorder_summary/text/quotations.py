"""Tell a writer's own words from those that are quoted."""

from __future__ import annotations

import re

QUOTED = "\ue000"
"""Stands for each character of a quotation."""

_CLOSED = re.compile(
    r'\u201c[^\u201c\u201d]*\u201d|(?<![\w.,!?])"[^"]*"'
    r"|(?<![\w.,!?])['\u2018](?=[A-Za-z])(?:[^'\u2018\u2019]|(?<=\w)['\u2019](?=\w))+['\u2019](?!\w)"
)
_LEFT_OPEN = re.compile(r'(?:\u201c|(?<![\w.,!?])"(?=\S)).*', re.DOTALL)
_OPENED_EARLIER = re.compile(r'.*["\u201d]', re.DOTALL)


def mask_quotations(sentence: str) -> str:
    """A copy of the same length. A quotation may open before the sentence, or close after it."""
    masked = _LEFT_OPEN.sub(_mask, _CLOSED.sub(_mask, sentence))
    earlier = _OPENED_EARLIER.match(masked)
    return _mask(earlier) + masked[earlier.end() :] if earlier else masked


def has_stray_mark(sentence: str) -> bool:
    """Whether a quotation mark or a bracket lacks its partner."""
    rest = _CLOSED.sub("", sentence)
    return bool(re.search('["\u201c\u201d]', rest)) or rest.count("(") != rest.count(")")


def _mask(found: re.Match[str]) -> str:
    return QUOTED * len(found[0])
