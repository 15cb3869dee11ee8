"""Find a sentence in the articles that it was cut from, and tell how its words differ there."""

from __future__ import annotations

import datetime
import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from reorder_summary.languages.language import Language
from reorder_summary.text.words import letters
from reorder_summary.types import Document, Sentence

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

# In letters. Anything shorter could stand in an article by chance, unless it is a whole sentence.
_SHORTEST_PART = 24
_SHORTEST_ANCHOR = 40
_LONGEST_DATELINE = 8
# In a larger collection, a sentence that stands whole in one article is not sought inside others.
_MOST_SEARCHED = 100
# A sentence is taken for an altered copy if it shares this much of the shorter and of the longer.
_SHARE_OF_SHORTER, _SHARE_OF_LONGER, _FEWEST_SHARED = 0.65, 0.3, 3
_MOST_COMPARED = 8
_ELISION = re.compile(r"\[?(?:\.\.\.|\u2026)\]?|[\u2014_]|--")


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


@dataclass(frozen=True, order=True)
class Place:
    article: int
    """In `Collection.articles`."""
    offset: int
    """In letters, so that two parts of one sentence have an order."""
    first: int
    last: int
    """The article's sentences in which it begins and ends."""


class SentenceFinder:
    def __init__(
        self, articles: Sequence[Document], keys: Sequence[list[str]], language: Language
    ) -> None:
        """`keys` are the letters of each article's sentences."""
        self.articles = articles
        self._language = language
        self._ends = [list(accumulate(map(len, own))) for own in keys]
        self._bodies = ["".join(own) for own in keys]
        self._headings = [letters(" ".join(article.headings)) for article in self.articles]
        self._whole: defaultdict[str, list[Place]] = defaultdict(list)
        for article, own in enumerate(keys):
            for number, key in enumerate(own):
                start = self._ends[article][number] - len(key)
                self._whole[key].append(Place(article, start, number, number))

    def find(self, sentence: Sentence) -> list[Place]:
        """One place in each article that has it, the earliest first."""
        text = " ".join(sentence.text.split())
        places = (
            self._exactly(letters(text))
            or self._after_a_dateline(text)
            or self._in_parts(text)
            or list(self._shortened(text))
        )
        best: dict[int, Place] = {}
        for place in places:
            # Of two copies in one article, take the one that the sentence says it is.
            if place.article not in best or self._is_own(place, sentence):
                best[place.article] = place
        return sorted(best.values())

    def traced(self, sentence: Sentence, places: Sequence[Place]) -> Sentence:
        """With the origin that it does not state itself. It never takes another source's."""
        for place in self.word_for_word(sentence, places) or places:
            article = self.articles[place.article]
            found = article.sentences[place.first]
            if sentence.source in (None, found.source or article.source):
                dated = sentence if sentence.date else found if found.date else article
                position = place.first if found.position is None else found.position
                return replace(
                    sentence,
                    source=found.source or article.source,
                    position=position if sentence.position is None else sentence.position,
                    date=dated.date,
                    time=dated.time,
                )
        return sentence

    def word_for_word(self, sentence: Sentence, places: Sequence[Place]) -> list[Place]:
        """Those of the places at which no word differs."""
        return [place for place in places if self._compare(sentence.text, place) is None]

    def mismatch(self, sentence: Sentence, places: Sequence[Place]) -> Mismatch | None:
        """None if an article has it word for word. `places` are those that `find` gave."""
        found = []
        for place in places or self._resembling(sentence.text):
            if (mismatch := self._compare(sentence.text, place)) is None:
                return None
            found.append(mismatch)
        return min(found, key=lambda m: len(" ".join(m.added + m.left_out)), default=Mismatch())

    def _compare(self, text: str, place: Place) -> Mismatch | None:
        article = self.articles[place.article]
        own = article.sentences[place.first : place.last + 1]
        original = " ".join(sentence.text for sentence in own)
        position: int | None = place.first if own[0].position is None else own[0].position
        if place.offset < 0:
            lines = (line for line in article.headings if letters(text) in letters(line))
            original, position = next(lines, " ".join(article.headings)), None
        if not (runs := differences(original, text, article, self._language)):
            return None
        source, date = own[0].source or article.source, own[0].date or article.date
        return Mismatch(source, position, date, original, tuple(runs))

    def _resembling(self, text: str) -> Iterator[Place]:
        """The sentences of which it may be an altered copy. They are no evidence of its order."""
        words = _words(text)
        shared = Counter(place for word in set(words) for place in self._by_word.get(word, ()))
        for article, number in sorted(shared, key=lambda at: (-shared[at], at))[:_MOST_COMPARED]:
            own = _words(self.articles[article].sentences[number].text)
            blocks = SequenceMatcher(None, own, words, autojunk=False).get_matching_blocks()
            shorter, longer = sorted((len(own), len(words)))
            enough = max(_SHARE_OF_SHORTER * shorter, _SHARE_OF_LONGER * longer, _FEWEST_SHARED)
            if sum(block.size for block in blocks) >= min(enough, len(words)):
                yield Place(article, 0, number, number)

    @cached_property
    def _by_word(self) -> dict[str, list[tuple[int, int]]]:
        """The article and the number of each sentence that has a word."""
        found = defaultdict(list)
        for article, document in enumerate(self.articles):
            for number, sentence in enumerate(document.sentences):
                for word in set(_words(sentence.text)):
                    found[word].append((article, number))
        return found

    def _is_own(self, place: Place, sentence: Sentence) -> bool:
        found = self.articles[place.article].sentences[place.first]
        return (found.source, found.position) == (sentence.source, sentence.position)

    def _exactly(self, key: str) -> list[Place]:
        if not key:
            return []
        whole = self._whole.get(key, [])
        if len(key) < _SHORTEST_PART or (whole and len(self.articles) > _MOST_SEARCHED):
            return whole
        have_it = {place.article for place in whole}
        return [*whole, *self._within(key, have_it)]

    def _within(self, key: str, skipped: set[int]) -> Iterator[Place]:
        for article, body in enumerate(self._bodies):
            if article in skipped:
                continue
            ends = self._ends[article]
            if (at := body.find(key)) >= 0:
                yield Place(article, at, bisect_right(ends, at), bisect_left(ends, at + len(key)))
            elif key in self._headings[article]:
                yield Place(article, -1, 0, 0)

    def _after_a_dateline(self, text: str) -> list[Place]:
        """The other tool kept one that our reader did not, perhaps without its punctuation."""
        if length := self._language.dateline_length(text):
            return self._exactly(letters(text[length:]))
        words = text.split(" ", _LONGEST_DATELINE)
        if not (words[0].isupper() and len(words[0]) > 2):
            return []
        keys = (letters(" ".join(words[cut:])) for cut in range(1, len(words)))
        return next((self._whole[k] for k in keys if k in self._whole and k[_SHORTEST_ANCHOR:]), [])

    def _shortened(self, text: str) -> Iterator[Place]:
        """The other tool left words out, but added and changed none, and dropped no "not"."""
        words, key = _words(text), letters(text)
        if len(key) < _SHORTEST_ANCHOR:
            return
        starts = (0, (len(key) - _SHORTEST_PART) // 2, len(key) - _SHORTEST_PART)
        near = {p for at in starts for p in self._within(key[at : at + _SHORTEST_PART], set())}
        for place in near:
            whole = _words(self.articles[place.article].sentences[place.first].text)
            remaining = iter(whole)
            is_cut_from = all(word in remaining for word in words) and len(words) > len(whole) / 2
            if is_cut_from and self._language.negations.intersection(whole) <= set(words):
                start = self._ends[place.article][place.first - 1] if place.first else 0
                yield Place(place.article, start, place.first, place.first)

    def _in_parts(self, text: str) -> list[Place]:
        """With a headline that we do not keep, with a gap, or joined from sentences apart."""
        sentences = self._language.sentences(text, quiet=True)
        parts = [part for sentence in sentences for part in _ELISION.split(sentence)]
        keys = [key for key in map(letters, parts) if key]
        found = [self._exactly(key) for key in keys]
        sizes = [len(key) for key, places in zip(keys, found, strict=True) if places]
        total = sum(map(len, keys))
        if max(sizes, default=0) < _SHORTEST_ANCHOR or total - sum(sizes) > _SHORTEST_ANCHOR:
            return []
        opening, *rest = (places for places in found if places)
        ends = {place.article: place.last for places in rest for place in places}
        return [replace(p, last=max(p.last, ends.get(p.article, 0))) for p in opening]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
