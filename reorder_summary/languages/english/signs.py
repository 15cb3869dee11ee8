"""The signs that a sentence shows in its punctuation, and in its words of time and place."""

from __future__ import annotations

import re

from reorder_summary.languages.english.datelines import dateline_length
from reorder_summary.languages.english.words import WEEKDAYS, any_of
from reorder_summary.languages.signs import Signs
from reorder_summary.text.quotations import QUOTED, has_stray_mark, mask_quotations

_FINISHED = re.compile(r"[.!?][\"'\u201d\u2019)\]]*\W*$")
_RELATIVE_DAY = re.compile(
    rf"\b(?:{any_of(WEEKDAYS)}\b(?!,? (?:[A-Z][a-z]+\.? )?\d)"
    r"|[Yy]esterday|[Tt]oday|[Tt]omorrow|[Tt]onight|[Ll]ast night|(?:days?|weeks?) (?:earlier|ago))"
)
_HERE = re.compile(r"\bhere\b")
_FEWEST_WORDS = 5


def find_signs(sentence: str) -> Signs:
    dateline = dateline_length(sentence)
    text = sentence[dateline:]
    own = mask_quotations(text)
    is_broken = (
        not _FINISHED.search(text[-12:])
        or text.endswith(("...", "\u2026"))
        or (text[0].islower() and not text[1:2].isupper() and not text.islower())
    )
    is_quoted = own.startswith(QUOTED) or own.count(QUOTED) > len(own) / 2
    return Signs(
        quotation=is_quoted or has_stray_mark(text),
        fragment=is_broken or len(text.split()) < _FEWEST_WORDS or text.endswith("?"),
        broken=is_broken,
        dateline=bool(dateline),
        relative_day=bool(_RELATIVE_DAY.search(own)),
        here=bool(_HERE.search(own)),
    )
