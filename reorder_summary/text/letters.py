"""Reduce a text to its letters and digits, which survive what other tools do to it."""

from __future__ import annotations

import html
import re
import unicodedata

_TOKENISED_BRACKET = re.compile(r"-[LR][RSC]B-", re.IGNORECASE)
_OTHER = re.compile(r"[\W_]+")


def letters(text: str) -> str:
    text = _TOKENISED_BRACKET.sub("", html.unescape(text))
    return _OTHER.sub("", unicodedata.normalize("NFKD", text).casefold())
