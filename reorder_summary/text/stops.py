"""Correct sentencex's view of full stops, in a masked copy of the text of equal length."""

from __future__ import annotations

import re
from collections.abc import Iterable

from reorder_summary.errors import InputError

_SENTENCE_OPENER = (
    r"(?:The|An?|It|In|On|At|As|After|When|This|That|These|There|He|She|They|We|But|Neither|Both"
    r"|His|Her|Their|No|Later) [a-z]"
)
_BEFORE_A_NUMBER = (
    r"[Ff]igs?|[Ee]qn?s?|[Rr]efs?|Tab|[Ss]ect?|[Cc]h(?:ap)?|[Vv]ols?|pp|[Pp]aras?|Arts?|Nos|Thm"
    r"|Exp|approx|ca|resp|Supp|Stat|Reg|Cir|App|Ct|Ed|Rep|So|cl|Rptr|Dist|Ex"
)
# The words that legal citations abbreviate. A stop between two of them ends nothing.
_LEGAL = (
    r"Fed|Civ|Crim|Evid|App|Supp|Cir|Ct|Stat|Reg|Rev|Ann|Const|Proc|Bankr|Cong|Sess|Pub|Rptr|Super"
    r"|Dist|Admin|Exec|Amend|Cal|Tex|Ed|[A-Z]"
)
_INNER_STOP = re.compile(
    r"\b(?:Ms(?=\. [A-Z])"
    r"|[A-Z][a-z]{1,3}(?=\. [a-z]{2})"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?=\. \d)"
    r"|[ap]\.m(?=\. (?:[A-Z][a-z]{2,5}day|[A-Z]{1,2}[DMS]T|UTC)\b)"
    rf"|(?:{_BEFORE_A_NUMBER})(?=\. [(\[~]?(?:[A-Z]?\d|[IVX]+\b(?! [a-z])))"
    rf"|(?:{_LEGAL})(?=\. (?:(?:{_LEGAL})\.|\xa7|Code\b|No\. ))"
    r"|(?<=\. )[A-Z](?=\. \d)"
    r"|(?:U\.S\.C|C\.F\.R)(?=\. [\d\xa7])"
    r"|et al(?=\. [(\[a-z\d])"
    r"|(?:e\.g|i\.e|cf|vs|viz|approx|incl)"
    r"|(?:(?:[a-z]\.){1,2}[a-z]|spp?|var|subsp|resp|wt|vol|conc|temp|et seq)(?=\. [a-z])"
    r")\."
)
# Words that sentencex takes for abbreviations, where they end a sentence.
_LAST_WORD = re.compile(
    rf"(?<=, [RDI]-)[A-Z][A-Za-z.]{{1,6}}(?=\. [\"\u201c]?[A-Z])"
    rf"|(?<=[a-z] )(?:Sen|Rep|Gov|Gen|Col|Rev|Hon)(?=\. {_SENTENCE_OPENER})"
)
_EMOJI_AFTER_A_STOP = re.compile(
    r"(?<=[.!?]) ?[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff]"
    r"[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d ]*"
)


def abbreviation_pattern(abbreviations: Iterable[str]) -> re.Pattern[str] | None:
    given = [abbreviations] if isinstance(abbreviations, str) else list(abbreviations)
    if not all(isinstance(word, str) and word.strip(". ") for word in given):
        raise InputError(f"abbreviations must be words such as 'approx.', but got {given!r:.60}")
    words = sorted((word.strip().removesuffix(".") for word in given), key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})\."
    return re.compile(pattern, re.IGNORECASE) if words else None


def mask_stops(block: str, abbreviations: re.Pattern[str] | None) -> str:
    masked = _EMOJI_AFTER_A_STOP.sub(lambda found: " " * len(found[0]), block)
    masked = _LAST_WORD.sub(lambda found: "x" * len(found[0]), masked)
    masked = _INNER_STOP.sub(lambda found: found[0][:-1] + "x", masked)
    return abbreviations.sub(lambda f: f[0].replace(".", "x"), masked) if abbreviations else masked
