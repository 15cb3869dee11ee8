"""Reduce a text to its letters and digits, which survive what other tools do to it."""

from __future__ import annotations

import html
import re
import unicodedata

_TOKENISED_BRACKET = re.compile(r"-[LR][RSC]B-", re.IGNORECASE)
_OTHER = re.compile(r"[\W_]+")
_OTHER_ASCII = bytes(code for code in range(128) if not chr(code).isalnum())


def letters(text: str) -> str:
    return plain_letters(_TOKENISED_BRACKET.sub("", html.unescape(text)))


def plain_letters(text: str) -> str:
    """Each character counts for itself: "&amp;" gives "amp"."""
    if text.isascii():  # ten times as fast
        return text.encode().translate(None, _OTHER_ASCII).lower().decode()
    return _OTHER.sub("", unicodedata.normalize("NFKD", text).casefold())
