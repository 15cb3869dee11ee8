"""The signs that a sentence shows in its words of time and place."""

from __future__ import annotations

import re
from dataclasses import replace

from reorder_summary.languages.english.datelines import dateline_length
from reorder_summary.languages.english.words import WEEKDAYS, any_of
from reorder_summary.languages.signs import Signs, signs_in_punctuation
from reorder_summary.text.quotations import mask_quotations

_RELATIVE_DAY = re.compile(
    rf"\b(?:{any_of(WEEKDAYS)}\b(?!,? (?:[A-Z][a-z]+\.? )?\d)"
    r"|[Yy]esterday|[Tt]oday|[Tt]omorrow|[Tt]onight|[Ll]ast night|(?:days?|weeks?) (?:earlier|ago))"
)
_HERE = re.compile(r"\bhere\b")


def find_signs(sentence: str) -> Signs:
    dateline = dateline_length(sentence)
    text = sentence[dateline:]
    own = mask_quotations(text)
    return replace(
        signs_in_punctuation(text),
        dateline=bool(dateline),
        relative_day=bool(_RELATIVE_DAY.search(own)),
        here=bool(_HERE.search(own)),
    )
