"""Correct sentencex's view of full stops, in a masked copy of the text of equal length."""

from __future__ import annotations

import re
from collections.abc import Iterable

from reorder_summary.errors import InputError
from reorder_summary.text.conventions import Conventions

_EMOJI_AFTER_A_STOP = re.compile(
    r"(?<=[.!?]) ?[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff]"
    r"[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d ]*"
)
_STOP_IN_A_WORD = re.compile(r"\.\w\w")
# Without the stop that may end its sentence.
_ADDRESS = re.compile(
    r"(?<![\w.@-])(?:(?:https?://|www\.)\S*\w|[\w.+-]{1,64}@[\w.-]*\w"
    r"|[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.(?:com|org|net|edu|gov|io)\b(?:/\S*\w)?)"
)


def abbreviation_pattern(abbreviations: Iterable[str]) -> re.Pattern[str] | None:
    given = [abbreviations] if isinstance(abbreviations, str) else list(abbreviations)
    if not all(isinstance(word, str) and word.strip(". ") for word in given):
        raise InputError(f"abbreviations must be words such as 'approx.', but got {given!r:.60}")
    words = sorted((word.strip().removesuffix(".") for word in given), key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})\."
    return re.compile(pattern, re.IGNORECASE) if words else None


def mask_stops(block: str, rules: Conventions, abbreviations: re.Pattern[str] | None) -> str:
    masked = _EMOJI_AFTER_A_STOP.sub(lambda found: " " * len(found[0]), block)
    if _STOP_IN_A_WORD.search(masked):
        masked = _ADDRESS.sub(lambda found: re.sub("[.?!]", "x", found[0]), masked)
    masked = rules.last_word.sub(lambda found: "x" * len(found[0]), masked)
    masked = rules.inner_stop.sub(lambda found: found[0][:-1] + "x", masked)
    return abbreviations.sub(lambda f: f[0].replace(".", "x"), masked) if abbreviations else masked
