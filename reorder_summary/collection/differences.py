"""Tell how a sentence's words differ from those of its source."""

from __future__ import annotations

import datetime
import html
import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, NamedTuple

from reorder_summary.languages.language import Language
from reorder_summary.types import Document

NOT_FOUND = "not found in the sources"
DIFFERS = "differs from its source"

Run = tuple[str, str]
"""`equal`, `delete` or `insert`, and the words."""

_TOKENISED_BRACKET = re.compile(r"-[lr][rsc]b-")
_DASH = re.compile("[\u2010-\u2013\u2212]")
_SIGNIFICANT = re.compile(
    r"[^\W_]|[ %$\xa2-\xa5\u20a0-\u20bf]"
    r"|(?:(?<=\d)|(?<=\d ))[.,:/\u2044-](?= ?\d)"  # inside a figure
    r"|(?<![\w-])[-+<>](?=\d)|(?<![\w.])\.(?=\d)"  # before one
)
# A short word with a capital may be a title, such as "Gov.", which ends no sentence.
_LAST_WORD = re.compile(r"\W*(?:[a-z\d][^.]+|[^.]{5,})[.!?]\W*")


@dataclass(frozen=True)
class Mismatch:
    """A sentence that no article has word for word, with the closest passage if one is close."""

    source: str | None = None
    position: int | None = None
    date: datetime.date | None = None
    original: str | None = None
    runs: tuple[Run, ...] = ()
    """The edits that turn `original` into the sentence."""

    @property
    def note(self) -> str:
        return NOT_FOUND if self.original is None else DIFFERS

    @property
    def added(self) -> list[str]:
        return [words for kind, words in self.runs if kind == "insert"]

    @property
    def left_out(self) -> list[str]:
        return [words for kind, words in self.runs if kind == "delete"]

    def to_dict(self) -> dict[str, Any]:
        if self.original is None:
            return {"note": self.note}
        date = self.date.isoformat() if self.date else None
        origin = {"source": self.source, "position": self.position, "date": date}
        words = {"original": self.original, "added": self.added, "left_out": self.left_out}
        return {"note": self.note, **origin, **words}


class Word(NamedTuple):
    text: str
    key: str
    """Its letters and digits, with the signs that give a figure its value."""


def words_of(text: str) -> list[Word]:
    """Punctuation that stands alone goes with the word before it."""
    written = html.unescape(text).split()
    plain = " ".join(unicodedata.normalize("NFKD", word).replace(" ", "") for word in written)
    plain = _TOKENISED_BRACKET.sub("", _DASH.sub("-", plain.casefold()))
    words: list[Word] = []
    for word, key in zip(written, "".join(_SIGNIFICANT.findall(plain)).split(" "), strict=False):
        if words and not (key and words[-1].key):
            last = words.pop()
            words.append(Word(f"{last.text} {word}", last.key + key))
        else:
            words.append(Word(word, key))
    return words


def differences(original: str, text: str, article: Document, language: Language) -> list[Run]:
    """The edits that turn a passage of the article into the text, or nothing if none counts.

    Case, spacing and punctuation do not count. Nor do whole sentences that are left out, or a
    dateline or heading that the article has and that only one of the two includes.
    """
    if text == original:
        return []
    new, length = words_of(text), language.dateline_length(original)
    has_dateline = _key(new).startswith(_key(words_of(original[:length])))
    if _key(new) == _key(words_of(original[length:])):
        return []
    old = words_of(original if has_dateline else original[length:])
    if _key(old) == _key(new):
        return []
    matcher = SequenceMatcher(None, [w.key for w in old], [w.key for w in new], autojunk=False)
    runs: list[tuple[str, list[Word]]] = []
    for _, a, b, c, d in matcher.get_opcodes():
        lost, gained = old[a:b], new[c:d]
        if _key(lost) == _key(gained):
            runs.append(("equal", gained))
            continue
        if not (_is_between_sentences(old, a) and _is_between_sentences(old, b)):
            runs.append(("delete", lost))
        is_own = c == 0 and _is_lead_in(gained, new, article)
        runs.append(("equal" if is_own else "insert", gained))
    shown = [(kind, " ".join(word.text for word in words)) for kind, words in runs if words]
    return shown if any(kind != "equal" for kind, _ in shown) else []


def _key(words: list[Word]) -> str:
    return "".join(word.key for word in words)


def _is_between_sentences(words: list[Word], at: int) -> bool:
    """Other tools split a quotation that we keep whole."""
    if at in (0, len(words)):
        return True
    return bool(_LAST_WORD.fullmatch(words[at - 1].text)) and not words[at].text[0].islower()


def _is_lead_in(opening: list[Word], words: list[Word], article: Document) -> bool:
    """Whether the article has these words as a heading, or just before the rest."""
    is_heading = any(_key(opening) == _key(words_of(line)) for line in article.headings)
    return is_heading or _key(words) in _text_key(article.text)


@lru_cache(maxsize=16)
def _text_key(text: str) -> str:
    return _key(words_of(text))
