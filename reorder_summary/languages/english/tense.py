"""Tell the past from the future."""

from __future__ import annotations

import re

WILL = r"will|(?:is|are) (?:expected|scheduled|due|set) to"
"""The forms that leave no doubt that what follows is still to come."""
_FORECAST = re.compile(
    rf"\b(?:{WILL}|(?:was|were) (?:expected|scheduled|due|set|likely) to"
    r"|(?:is|are)(?: likely)? to|plans? to|predicts?|next few)\b"
)
_PAST = frozenset(
    "said told was were had did began left met took made won lost hit struck broke gave came went "
    "fell rose sent held found shot led saw put set cut flew fled spoke wrote became sought threw "
    "drew brought caught shut sank ran paid kept chose stood swept fought got bought sold".split()
)


def is_past(word: str) -> bool:
    return word in _PAST or (word.endswith("ed") and word.islower() and len(word) > 4)


def is_forecast(sentence: str) -> bool:
    return bool(_FORECAST.search(sentence))
