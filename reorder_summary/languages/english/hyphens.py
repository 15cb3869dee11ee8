"""Tell a compound's own hyphen from one that only breaks a word at the end of a line."""

from __future__ import annotations

import gzip
from functools import cache
from importlib import resources

_PREFIXES = frozenset("self non ex all cross half well ill anti pro co e x".split())
_ENDINGS = frozenset(
    "ing ed er ers es ly al able ness less ment ments ship ships ion ions ally ate ated ant ance "
    "age ism ist ists ous ive ful ward hood king ting ring ping sing son ton man men land".split()
)
_BEGINNINGS = frozenset("con com pre per dis mis sub inter under over out for trans".split())
_SHORTEST_PART = 3


def is_word(word: str) -> bool:
    return word in _known_words()


def is_compound(left: str, right: str, in_compound: bool) -> bool:
    if right in _ENDINGS or left in _BEGINNINGS:
        return False
    is_long = in_compound or min(len(left), len(right)) >= _SHORTEST_PART
    return right in _known_words() and (left in _PREFIXES or (is_long and left in _known_words()))


@cache
def _known_words() -> frozenset[str]:
    listing = resources.files("reorder_summary") / "models/words.txt.gz"
    return frozenset(gzip.decompress(listing.read_bytes()).decode().split())
