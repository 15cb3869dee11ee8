"""Take the hesitations out of a spoken sentence."""

from __future__ import annotations

import re

from reorder_summary.languages.english.wording import WORDING

_HESITATION = re.compile(rf"(?:, )?{WORDING.hesitation.pattern},? ?", re.IGNORECASE)
# Only small words, since "very very" and "twenty twenty" are meant.
_SMALL = (
    r"(?:an?|the|to|of|in|on|for|and|but|so|if|I|we|you|it|they|this|our|my|all)(?:['\u2019]\w+)?"
)
_STUTTER = re.compile(rf"\b({_SMALL}(?: \w+)?)(?: \1)+(?![\w'\u2019-])", re.IGNORECASE)
_RUN_UP = re.compile(
    r"(?:(?:okay|ok|yeah|well|right|alright), |(?:okay|so|and) (?=(?:I|we|our|the|so)\b))*",
    re.IGNORECASE,
)


def without_hesitations(speech: str) -> str:
    # "ER" and "UM" are names.
    text = _HESITATION.sub(
        lambda found: found[0] if found[0].strip(", ").isupper() else " ", speech
    )
    text = re.sub(r" (?=[.,?!](?: |$))", "", " ".join(text.split()))
    text = _STUTTER.sub(r"\1", text)
    run_up = _RUN_UP.match(text)
    text = text[run_up.end() if run_up else 0 :].lstrip(", ")
    if text == speech or not any(map(str.isalnum, text)):
        return speech
    return text[0].upper() + text[1:] if text.split()[0].islower() else text
