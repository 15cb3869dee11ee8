"""Notice text that is plainly not English, which the models would order at random."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice

# Function words that are common in one language group and rare in the other.
_ENGLISH = frozenset(
    re.split(
        " ",
        "the and of to that is with for it by at from has have had are were be been this his her "
        "they he she we you not but its their which who said would about after",
    )
)
_FOREIGN = frozenset(
    re.split(
        " ",
        "der die das und ist nicht ein eine mit von zu auf dem den wurde im sich le la les des "
        "et est une du dans pour qui que sur au pas el los las una por con para del se en de y "
        "il di che della sono non gli um uma não em os het een van op niet och att på är og det "
        "er nie się jest na że ve bir bu için yang dan ini untuk ja ei oli",
    )
)
_SAMPLED_SENTENCES = 200
_SAMPLED_CHARACTERS = 20_000
_FEWEST_WORDS = 8
_LAST_LATIN_LETTER = "\u024f"


def is_plainly_english(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text[:_SAMPLED_CHARACTERS].lower())
    english, foreign = (sum(word in group for word in words) for group in (_ENGLISH, _FOREIGN))
    return english > max(len(words) / 8, 3 * foreign, 1)


def is_plainly_not_english(sentences: Iterable[str]) -> bool:
    text = " ".join(sentence[:1000] for sentence in islice(sentences, _SAMPLED_SENTENCES))
    words = re.findall(r"[^\W\d_]+", text)
    letters = "".join(words)
    other = 0 if letters.isascii() else sum(letter > _LAST_LATIN_LETTER for letter in letters)
    if other > max(len(letters) / 2, 5):
        return True
    english, foreign = (
        sum(word.lower() in group for word in words) for group in (_ENGLISH, _FOREIGN)
    )
    if len(words) < _FEWEST_WORDS or english >= len(words) / 10:
        return False
    # Notes and headlines have few function words too, so there must be some other sign.
    accented = sum(word.islower() and not word.isascii() for word in words)
    return foreign + accented > max(3 * english, len(words) / 8)
