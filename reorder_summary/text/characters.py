"""Mend characters and words: garbled encodings, ligatures, and words broken at line ends."""

from __future__ import annotations

import gzip
import re
import unicodedata
from functools import cache
from importlib import resources

_LIGATURE = re.compile("[\ufb00-\ufb06]")
# UTF-8 that was once read as Windows-1252, or either that was read as Latin-1.
_GARBLED = re.compile("[\xc2\xc3\xc5][\x80-\xbf\u0152-\u2122]|\xe2\u20ac|[\x80-\x84\x86-\x9f]")
# The line's end moves to after the word, so that lines keep the lengths that show them wrapped.
_REST = r"(\S*)[ \t]*(?:\r?\n)?"
_SOFT_BREAK = re.compile(r"\xad[ \t]*\r?\n\s*" + _REST)
_BROKEN_WORD = re.compile(
    r"(?<![^\W_])([^\W_]{1,40})[-\u2010][ \t]*\r?\n[ \t]*([^\W_]{1,40})" + _REST
)
_SUSPENDING = ("and", "or", "to")
_PREFIXES = frozenset("self non ex all cross half well ill anti pro co e x".split())
_ENDINGS = frozenset(
    "ing ed er ers es ly al able ness less ment ments ship ships ion ions ally ate ated ant ance "
    "age ism ist ists ous ive ful ward hood king ting ring ping sing son ton man men land".split()
)
_BEGINNINGS = frozenset("con com pre per dis mis sub inter under over out for trans".split())
_SHORTEST_PART = 3


def mend(text: str) -> str:
    if not text.isascii():
        if _GARBLED.search(text):
            import ftfy

            text = "\n".join(map(ftfy.fix_encoding, text.split("\n")))
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = _SOFT_BREAK.sub(r"\1\n", unicodedata.normalize("NFC", text))
    return _join_broken_words(text) if re.search(r"[-\u2010][ \t]*\r?\n", text) else text


def _join_broken_words(text: str) -> str:
    """The text's own spelling elsewhere decides whether a hyphen is real; then a word list."""
    own = set(re.findall(r"[^\W_]+(?:-[^\W_]+)*", _BROKEN_WORD.sub("", text).lower()))

    def join(found: re.Match[str]) -> str:
        left, right, rest = found.groups()
        whole = (left + right).lower()
        if right in _SUSPENDING and whole not in _known_words():  # "pre- and post-war"
            return f"{left}- {right}"
        if f"{left}-{right}".lower() in own or not whole.isalpha():
            return f"{left}-{right}"
        if right[0].isupper() and not left.isupper():
            return f"{left}-{right}"
        in_compound = "-" in (
            text[found.start() - 1 : found.start()],
            rest[:1],
        )
        is_whole = whole in own or whole in _known_words()
        is_real = not is_whole and _is_compound(left.lower(), right.lower(), in_compound)
        return f"{left}-{right}" if is_real else left + right

    return _BROKEN_WORD.sub(lambda found: f"{join(found)}{found[3]}\n", text)


def _is_compound(left: str, right: str, in_compound: bool) -> bool:
    if right in _ENDINGS or left in _BEGINNINGS:
        return False
    is_long = in_compound or min(len(left), len(right)) >= _SHORTEST_PART
    return right in _known_words() and (left in _PREFIXES or (is_long and left in _known_words()))


@cache
def _known_words() -> frozenset[str]:
    listing = resources.files("reorder_summary") / "models/words.txt.gz"
    return frozenset(gzip.decompress(listing.read_bytes()).decode().split())
