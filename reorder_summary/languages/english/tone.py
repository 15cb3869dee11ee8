"""The tone of a word, from VADER's lexicon (Hutto and Gilbert 2014)."""

from __future__ import annotations

from functools import cache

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
_STRENGTH, _STRONGEST = 1.5, 4


def tone_of(word: str) -> float:
    """From -1 to 1, for a word in lower case."""
    return _lexicon().get(word, 0.0) / _STRONGEST


@cache
def _lexicon() -> dict[str, float]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return (
        dict(SentimentIntensityAnalyzer().lexicon)
        | dict.fromkeys(_FAULTS.split(), -_STRENGTH)
        | dict.fromkeys(_MERITS.split(), _STRENGTH)
        | dict.fromkeys(_NEUTRAL.split(), 0.0)
    )
