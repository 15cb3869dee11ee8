"""Mend characters and words: garbled encodings, ligatures, and words broken at line ends."""

from __future__ import annotations

import re
import unicodedata

from reorder_summary.text.conventions import Conventions

_LIGATURE = re.compile("[\ufb00-\ufb06]")
# UTF-8 that was once read as Windows-1252, or either that was read as Latin-1.
_GARBLED = re.compile("[\xc2\xc3\xc5][\x80-\xbf\u0152-\u2122]|\xe2\u20ac|[\x80-\x84\x86-\x9f]")
# The line's end moves to after the word, so that lines keep the lengths that show them wrapped.
_REST = r"(\S*)[ \t]*(?:\r?\n)?"
_SOFT_BREAK = re.compile(r"\xad[ \t]*\r?\n\s*" + _REST)
_BROKEN_WORD = re.compile(
    r"(?<![^\W_])([^\W_]{1,40})[-\u2010][ \t]*\r?\n[ \t]*([^\W_]{1,40})" + _REST
)


def mend(text: str, rules: Conventions) -> str:
    if not text.isascii():
        if _GARBLED.search(text):
            import ftfy

            text = "\n".join(map(ftfy.fix_encoding, text.split("\n")))
        text = without_ligatures(text)
        text = _SOFT_BREAK.sub(r"\1\n", unicodedata.normalize("NFC", text))
    return _join_broken_words(text, rules) if re.search(r"[-\u2010][ \t]*\r?\n", text) else text


def without_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def _join_broken_words(text: str, rules: Conventions) -> str:
    """The text's own spelling elsewhere decides whether a hyphen is real; then a word list."""
    own = set(re.findall(r"[^\W_]+(?:-[^\W_]+)*", _BROKEN_WORD.sub("", text).lower()))

    def join(found: re.Match[str]) -> str:
        left, right, rest = found.groups()
        whole = (left + right).lower()
        if right in rules.suspending_words and not rules.is_word(whole):  # "pre- and post-war"
            return f"{left}- {right}"
        if f"{left}-{right}".lower() in own or not whole.isalpha():
            return f"{left}-{right}"
        if right[0].isupper() and not left.isupper():
            return f"{left}-{right}"
        in_compound = "-" in (
            text[found.start() - 1 : found.start()],
            rest[:1],
        )
        is_whole = whole in own or rules.is_word(whole)
        is_real = not is_whole and rules.is_compound(left.lower(), right.lower(), in_compound)
        return f"{left}-{right}" if is_real else left + right

    return _BROKEN_WORD.sub(lambda found: f"{join(found)}{found[3]}\n", text)
