"""Mend characters and words, and keep control characters from acting on a terminal."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from reorder_summary.text.conventions import Conventions

_LIGATURE = re.compile("[\ufb00-\ufb06]")
# UTF-8 that was once read in a Windows or a Mac code page, or either that was read as Latin-1.
_GARBLED = re.compile(
    "[\xc2\xc3\xc5\u0102][\x80-\xbf\u0152-\u2122]|\xe2\u20ac|\u0432\u0402|[\x80-\x84\x86-\x9f]"
    "|\u221a[\xa1-\xff]|\u201a\xc4"
)
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff]"
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# The line's end moves to after the word, so that lines keep the lengths that show them wrapped.
_REST = r"(\S*)[ \t]*(?:\r?\n)?"
_SOFT_BREAK = re.compile(r"\xad[ \t]*\r?\n\s*" + _REST)
_BROKEN_WORD = re.compile(
    r"(?<![^\W_])([^\W_]{1,40})[-\u2010][ \t]*\r?\n[ \t]*([^\W_]{1,40})" + _REST
)
_RAISED = str.maketrans(
    "0123456789-\u2212+n",
    "\u2070\xb9\xb2\xb3\u2074\u2075\u2076\u2077\u2078\u2079\u207b\u207b\u207a\u207f",
)
_POWER = re.compile(r"[-\u2212+]?\d*[-\u2212+]?|n")
_NOTE_MARK = re.compile(r"(?:\[[^\[\]]{1,30}\])+|[\d,\u2013\s*\u2217\u2020\u2021\xa7-]+")
_TAKES_A_POWER = re.compile(r"(?:\d(?<!\b[12]\d{3})|\b(?:[kcdm]m|ft|mi|yd|[^\W\d]))$")


def mender(whole: str, rules: Conventions) -> Callable[[str], str]:
    """A function that mends garbled accents, ligatures and broken words in any part of a text."""

    @cache
    def spellings() -> set[str]:
        return set(re.findall(r"[^\W_]+(?:-[^\W_]+)*", _BROKEN_WORD.sub("", whole).lower()))

    def join(found: re.Match[str]) -> str:
        return f"{_joined(found, spellings(), rules)}{found[3]}\n"

    def mend(text: str) -> str:
        if not text.isascii():
            if _GARBLED.search(text):
                import ftfy

                text = "\n".join(map(ftfy.fix_encoding, text.split("\n")))
            text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
            text = _SOFT_BREAK.sub(r"\1\n", unicodedata.normalize("NFC", text))
        if re.search(r"[-\u2010][ \t]*\r?\n", text):
            text = _BROKEN_WORD.sub(join, text)
        return _with_plain_quotes(_INVISIBLE.sub("", text))

    return mend


def _joined(broken: re.Match[str], spellings: set[str], rules: Conventions) -> str:
    """The text's own spelling elsewhere decides whether a hyphen is real; then a word list."""
    left, right, rest = broken.groups()
    whole = (left + right).lower()
    if right in rules.suspending_words and not rules.is_word(whole):  # "pre- and post-war"
        return f"{left}- {right}"
    is_name = right[0].isupper() and not left.isupper()
    if is_name or f"{left}-{right}".lower() in spellings or not whole.isalpha():
        return f"{left}-{right}"
    in_compound = "-" in (broken.string[broken.start() - 1 : broken.start()], rest[:1])
    is_whole = whole in spellings or rules.is_word(whole)
    is_real = not is_whole and rules.is_compound(left.lower(), right.lower(), in_compound)
    return f"{left}-{right}" if is_real else left + right


def _with_plain_quotes(text: str) -> str:
    """Turn newswire's ``quotes'' into "quotes"."""
    if "`" not in text and "''" not in text:
        return text
    text = re.sub(r"```(?=[^`]{1,400}'')", "\"'", text)
    text = re.sub(r"(?<!`)``(?!`)[ \t]*\n?| ?''(?!')", '"', text)
    return re.sub(r"(?<![\w`])`(?=\w[^`]{0,200}?'(?!\w))", "'", text)


def superscript(raised: str, before: str, after: str) -> str:
    """How to write raised text between these two. The mark of a note comes to nothing."""
    mark = raised.strip()
    is_isotope = (
        before[-1:] in " (" and re.match(r"[A-Z][a-z]?\b", after) and not raised[-1:].isspace()
    )
    is_signed = mark.strip("-\u2212+") != mark
    if _POWER.fullmatch(mark) and (is_signed or is_isotope or _TAKES_A_POWER.search(before[-6:])):
        return raised.translate(_RAISED)
    is_letter_mark = re.fullmatch(r"[a-z](?:,[a-z])*|[ivx]{2,4}", mark) and before.endswith(
        (".", ",")
    )
    if re.search(r"\d$", before) and re.fullmatch(r"-?\d+\.\d+|[xykt]", mark):
        return f"^{raised}"
    return " " * raised[-1:].isspace() if is_letter_mark or _NOTE_MARK.fullmatch(mark) else raised


def show_controls(text: str) -> str:
    """Spell out escape codes and direction overrides, in a form that JSON reads back."""
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
