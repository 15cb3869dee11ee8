"""Find the place and agency that open a news report."""

from __future__ import annotations

import re

_DASH = r"(?:_|--?|[\u2013\u2014]+)"
_REGION = r"(?:, ?[A-Z][\w.'\u2019 ]{1,25}){0,3}"
_ASIDE = r"\([A-Z][\w ]{1,25}\)"
_AGENCY = r"\([A-Z][\w .&/-]{1,25}\)"
_CREDIT = rf"{_AGENCY} ?(?:{_DASH}|:)?"
_DATELINE = re.compile(
    rf"(?:[A-Z][A-Z.'\u2019/ -]{{2,30}}(?:{_ASIDE}(?=,))?{_REGION} ?"
    rf"(?:{_CREDIT}|(?<= ){_DASH}|--|\u2014)"
    rf"|(?:[A-Z][\w.'\u2019 ]{{2,25}}{_REGION} )?{_AGENCY} ?{_DASH}"
    r"|\((?:AP|AFP|CNN|Reuters|Xinhua|UPI|CBS|Newser)\)|\u2014(?= ))"
    r" ?(?=[\"\u201c'\u2018]?[A-Z\d])"
)


def dateline_length(sentence: str) -> int:
    found = _DATELINE.match(sentence)
    return found.end() if found else 0
