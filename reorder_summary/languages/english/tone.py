"""Tell praise from complaint, with VADER (Hutto and Gilbert 2014)."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

# Its time grows with the square of a text's length.
_MOST_READ = 600
# VADER was made for social media. These are the words of faults in goods and services.
_FAULTS = (
    "refund returned returning overpriced flimsy cheaply leaks leaked leaking cracked defective "
    "faulty slow noisy cramped tiny outdated dated stained smelled smells mold mould crash crashes "
    "crashed freezes froze drains unusable unresponsive unhelpful late scratched junk ripped "
    "snapped expensive pricey worn thin laggy buggy glitchy dies stale bland cold"
)
_MERITS = "spacious quiet convenient sturdy durable accurate fast reliable attentive tasty roomy"
_NEUTRAL = (
    "stop stops drop drops block blocks charges charged pay stars easily like party alarm honest "
    "honestly please thanks help gift"
)
_STRENGTH = 1.5
_FAILURE = re.compile(
    r"\b(?:(?:does|did|wo|would|ca|could|will|can)(?:n['\u2019]t| ?not)|never|too|stopped)\b"
    r"(?! (?:wait|beat|be|believe|ask|say)\b) \w",
    re.IGNORECASE,
)
_OF_A_FAILURE = -0.3


def tone_of(text: str) -> float:
    tone = float(_analyser().polarity_scores(text[:_MOST_READ])["compound"])
    return tone or _OF_A_FAILURE * bool(_FAILURE.search(text))


@cache
def _analyser() -> Any:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyser = SentimentIntensityAnalyzer()
    analyser.lexicon |= dict.fromkeys(_FAULTS.split(), -_STRENGTH)
    analyser.lexicon |= dict.fromkeys(_MERITS.split(), _STRENGTH)
    for word in _NEUTRAL.split():
        analyser.lexicon.pop(word, None)
    return analyser
