"""Give each sentence of a pile of reviews its subject, its support and its tone.

It reads words alone, so it is quick enough for every candidate. `benchmarks/recipes/reviews.py`
fits the weights and the word classes.
"""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from reorder_summary.arrays import Flags, Floats, as_chances
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.terms import Numbers
from reorder_summary.editor.kind_features import Stances
from reorder_summary.editor.network import Features
from reorder_summary.errors import InputError
from reorder_summary.languages.language import Language
from reorder_summary.runtime.folder import MODELS_FOLDER
from reorder_summary.runtime.session import normalise
from reorder_summary.types import Sentence

MODEL_FILE = "reviews.json"
TONES = {-1: "negative", 0: None, 1: "positive"}
ENDING = 3
"""An unknown word is classed by this many of its last letters."""

# A word, or a mark that ends a phrase. An apostrophe is kept only in "n't" and "'s".
_TOKEN = re.compile(r"\w+n't\b|'(?:s|re|ve|ll|d|m)\b|\w+(?:-\w+)*|[^\w\s'\"]", re.IGNORECASE)
_NEGATED_WORDS = 4
_NEGATIONS, _COPULAS = {"negation", "negated copula"}, {"copula", "negated copula"}
_MODIFIERS = {"determiner", "demonstrative", "adjective", "either"}
# A noun with a tone beyond these, such as "waste" or "joy", is an opinion and not a subject.
_NEUTRAL_NOUN = (-0.3, 0.44)
# Two words are one name if this share of the texts that have the rarer one have both together.
_ONE_NAME, _FEWEST_FOR_A_PAIR = 1 / 3, 3
_FEWEST_FOR_THE_WHOLE = 3
_FIRST_HALVES = {"noun", "either", "vague"}
# Signs of a whole, plain sentence, of a fragment and of a run-on, in its words' classes.
_SHAPES = {
    "has_copula": re.compile("copula"),
    "verbless": re.compile("^(other )?adjective(?!.*copula)"),
    "has_no_clause": re.compile("^(?!.*(copula|pronoun))"),
    "runs_on": re.compile("copula( (?!mark|conjunction|contrast)[a-z]+)+ copula"),
    "lacks_a_comma": re.compile("(noun|adjective) (adjective|determiner)"),
}
# A language with no word classes shows its nouns by these.
_ARTICLES = {
    "ca": "el la l els les",
    "de": "der die das den dem",
    "es": "el la los las",
    "fr": "le la l les",
    "it": "il lo la l i gli le",
    "nl": "de het",
    "pt": "o a os as",
}


@dataclass(frozen=True)
class Lexicon:
    """The usual class of a word, such as "noun", "adjective" or "negation"."""

    words: dict[str, str]
    endings: dict[str, str]

    @classmethod
    def of(cls, stored: dict[str, dict[str, str]]) -> Lexicon:
        """From the model file, which lists the members of each class."""
        words, endings = (
            {word: name for name, listing in stored[key].items() for word in listing.split()}
            for key in ("words", "endings")
        )
        return cls(words, endings)

    def class_of(self, word: str) -> str:
        """One that is a noun only in some sentences is "either"."""
        if known := self.words.get(word):
            return known
        if not word[0].isalpha() or len(word) < ENDING:
            return "other" if word[0].isalnum() else "mark"
        return self.endings.get(word[-ENDING:], "either")


@dataclass(frozen=True)
class ToneModel:
    """Logistic regression. Its columns are complaint, neither and praise."""

    leans: dict[str, float]
    """How far each term goes with a high star rating."""
    terms: dict[str, list[float]]
    cues: list[list[float]]
    least: list[float]
    """The chances from which a complaint, and praise, are sure."""

    def chances(self, terms: Sequence[list[str]], cues: Floats) -> Floats:
        """A row for each sentence, from its `tone_features`."""
        logits = cues @ np.array(self.cues)
        for row, own in zip(logits, terms, strict=True):
            row += np.sum([self.terms[t] for t in own if t in self.terms], 0) * term_weight(own)
        return as_chances(logits)


class Opinions:
    """Each attribute has an entry for each candidate."""

    subjects: list[str | None]
    """The word or two of the sentence that name what it is about."""
    support: Numbers
    """How many texts mention that subject, or 0 if there is none."""
    chances: Floats
    """Of a complaint, of neither and of praise."""
    tones: Numbers
    """A key of `TONES`, which is 0 unless the tone is sure."""

    def __init__(self, candidates: Candidates) -> None:
        language, owners = candidates.language, candidates.articles
        tokens = list(map(tokens_of, candidates.texts))
        self._candidates = candidates
        self.chances = np.tile([0.0, 1.0, 0.0], (len(tokens), 1))
        self.tones = np.zeros(len(tokens), np.intp)
        if language.encoder:
            lexicon, model = _shipped(language.encoder)
            terms, cues = tone_features(tokens, owners, language, lexicon, model.leans)
            self.chances = model.chances(terms, cues)
            is_sure = one_sided(cues) & (self.chances[:, [0, 2]] >= model.least)
            self.tones = is_sure @ np.array([-1, 1])
        else:
            lexicon = _found_by_articles(tokens, language)
        self._mentions = mentions = _Mentions(tokens, owners, lexicon)
        self._classes = [" ".join(lexicon.class_of(t.lower()) for t in own) for own in tokens]
        self._whole = _name_of_the_whole(tokens, lexicon)
        self.subjects = [_subject(own, language, lexicon, mentions, self._whole) for own in tokens]
        self.support = np.array([mentions.count(s.lower()) if s else 0 for s in self.subjects])

    @cached_property
    def stances(self) -> Stances:
        """For the editor, which shares the summary among subjects and sides."""
        # "Battery life" is the same subject as "battery".
        names = ((subject or "").lower().split(" ") for subject in self.subjects)
        heads = [max(words, key=self._mentions.count) for words in names]
        stems = self._candidates.language.stems(heads)
        numbers = np.where(self.support > 0, np.unique(stems, return_inverse=True)[1], -1)
        # Each text has one vote, which it shares among its opinions.
        owners, for_and_against = self._candidates.articles, self.chances * [1, 0, 1]
        votes = np.bincount(owners, for_and_against.sum(axis=1))[owners] + 1e-9
        shares = (for_and_against / votes[:, None]).sum(axis=0)
        return Stances(numbers, self.chances, shares / (shares.sum() or 1), owners)

    def cues(self) -> Features:
        """What the editor's first reading knows of each candidate."""
        candidates, stances = self._candidates, self.stances
        texts = len(np.unique(candidates.articles))
        return {
            "complaint": self.chances[:, 0],
            "praise": self.chances[:, 2],
            "sure": self.tones != 0,
            "sides_share": self.chances @ stances.shares,
            "has_subject": stances.subjects >= 0,
            "of_the_whole": [(each or "").lower() == self._whole for each in self.subjects],
            "support": np.sqrt(self.support / texts),
            **stances.cues(),
            **{name: [bool(s.search(c)) for c in self._classes] for name, s in _SHAPES.items()},
        }

    def annotated(self, index: int) -> Sentence:
        """That candidate, with its `subject`, `support` and `tone`."""
        return replace(
            self._candidates.sentences[index],
            subject=self.subjects[index],
            support=int(self.support[index]) or None,
            tone=TONES[int(self.tones[index])],
        )


def tokens_of(text: str) -> list[str]:
    """Its words and punctuation, the same for curly apostrophes and quotes as for straight."""
    return _TOKEN.findall(normalise(text, lowercase=False))


def tone_features(
    sentences: Sequence[list[str]],
    owners: Numbers,
    language: Language,
    lexicon: Lexicon,
    leans: dict[str, float],
) -> tuple[list[list[str]], Floats]:
    """Each sentence's terms, which are stems marked "!" after a negation, and its row of cues."""
    # Batteries are mostly complained of, but naming one must not make a complaint.
    vocabulary = [
        word
        for word in {token.lower() for tokens in sentences for token in tokens}
        if language.tone(word) or lexicon.class_of(word) not in ("noun", "vague")
    ]
    stems = dict(zip(vocabulary, language.stems(vocabulary), strict=True))
    terms, rows = [], []
    for tokens in sentences:
        words = list(_with_negation(tokens, lexicon))
        terms.append(sorted({"!" * negated + stems[w] for w, negated in words if w in stems}))
        strengths = [0.0] * 4  # good, bad, "not good" and "not bad"
        for word, is_negated in words:
            tone = language.tone(word)
            strengths[2 * is_negated + (tone < 0)] += abs(tone)
        classes = {lexicon.class_of(word) for word, _ in words}
        lean = sum(leans.get(term, 0) for term in terms[-1]) * term_weight(terms[-1])
        turns = bool(classes & _NEGATIONS), "contrast" in classes
        rows.append([*np.sqrt(strengths), lean, *turns, 1])
    cues = np.array(rows, float)
    # "It lasted a week" is a complaint in a bad review, so the rest of its text counts too.
    context = [
        (np.bincount(owners, own)[owners] - own) / np.bincount(owners)[owners]
        for own in (cues[:, :4] @ [1, -1, -1, 1], cues[:, 4])
    ]
    return terms, np.column_stack([cues, one_sided(cues), *context])


def one_sided(cues: Floats) -> Flags:
    """Whether each has words against and none for, and the reverse. No other is given a tone."""
    good, bad, not_good, not_bad = cues[:, :4].T > 0
    is_against, is_for = bad | not_good, good | not_bad
    return np.column_stack([is_against & ~is_for, is_for & ~is_against])


def term_weight(terms: Sequence[str]) -> float:
    """What each of a sentence's terms counts for, so that length alone makes nothing sure."""
    return float((len(terms) + 2) ** -0.5)


def _with_negation(tokens: list[str], lexicon: Lexicon) -> Iterator[tuple[str, bool]]:
    reach = 0
    for word in map(str.lower, tokens):
        kind = lexicon.class_of(word)
        if kind in ("mark", "conjunction", "contrast", *_NEGATIONS):
            reach = 0
        yield word, reach > 0
        reach = _NEGATED_WORDS if kind in _NEGATIONS else reach - 1


class _Mentions:
    """The texts that have a word or a pair: whole, in any case, and singular or plural."""

    def __init__(self, sentences: Sequence[list[str]], owners: Numbers, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._counts: dict[str, int] = {}
        self._texts: defaultdict[str, set[int]] = defaultdict(set)
        for tokens, owner in zip(sentences, owners.tolist(), strict=True):
            # "In-room" mentions the room, and "front-desk" the front desk.
            words = [token.lower() for token in tokens]
            parts = [part for word in words for part in word.split("-") if part]
            pairs = (f"{a} {b}" for a, b in pairwise(parts) if lexicon.class_of(a) in _FIRST_HALVES)
            for name in {*words, *parts, *pairs}:
                self._texts[name].add(owner)

    def count(self, name: str) -> int:
        if name not in self._counts:
            start, space, word = name.rpartition(" ")
            # "Short" is no mention of shorts.
            known = self._lexicon.words
            forms = {word, *(f for f in _other_numbers(word) if known.get(f) != "adjective")}
            found = (self._texts.get(start + space + form, ()) for form in forms)
            self._counts[name] = len(set[int]().union(*found))
        return self._counts[name]


def _other_numbers(word: str) -> Iterator[str]:
    """What its plural, or its singular, may be."""
    yield word + ("es" if word.endswith(("s", "x", "ch", "sh", "to")) else "s")
    yield word + "s"
    yield re.sub("y$", "ies", word)
    yield re.sub("ies$", "y", word)
    yield re.sub("(?<!s)s$", "", word)
    yield re.sub("(ss|us|x|ch|sh|to)es$", r"\1", word)


def _name_of_the_whole(sentences: Sequence[list[str]], lexicon: Lexicon) -> str | None:
    """What is under review, such as "hotel": the noun that most often follows "this"."""
    found = Counter(
        word
        for tokens in sentences
        for before, word in pairwise(map(str.lower, tokens))
        if lexicon.class_of(before) == "demonstrative" and lexicon.class_of(word) == "noun"
    )
    name = max(sorted(found), key=found.__getitem__, default=None)
    return name if name and found[name] >= _FEWEST_FOR_THE_WHOLE else None


def _subject(
    tokens: list[str], language: Language, lexicon: Lexicon, mentions: _Mentions, whole: str | None
) -> str | None:
    """Of its nouns, the first that is described by "is", or else that follows no preposition.

    The name of the `whole` gives way to any other noun that recurs.
    """
    words = [token.lower() for token in tokens]
    classes = [*map(lexicon.class_of, words), "mark"]
    for n, word in enumerate(words):
        if not _NEUTRAL_NOUN[0] < language.tone(word) < _NEUTRAL_NOUN[1]:
            classes[n] = {"noun": "vague", "either": "adjective"}.get(classes[n], classes[n])
        elif classes[n] == "either" and classes[n - 1] == "demonstrative" and word[-1] != "s":
            classes[n] = "noun"  # "this watch", but not "this works"
    ranked = []
    for phrase in _noun_phrases(classes):
        if not (named := [n for n in phrase if classes[n] != "vague"]):
            continue
        name = _name_among(named, words, classes, mentions, language)
        before = (each for each in reversed(classes[: phrase[0]]) if each not in _MODIFIERS)
        is_free = next(before, None) != "preposition"
        is_described = is_free and classes[phrase[-1] + 1] in _COPULAS
        recurs = mentions.count(" ".join(words[name])) > 1
        is_part = recurs and words[name] != [whole]
        ranked.append(
            (
                (
                    is_part and whole is not None,
                    is_described,
                    is_free and recurs,
                    recurs,
                    is_free,
                    -phrase[0],
                ),
                name,
            )
        )
    if not ranked:
        return None
    subject = " ".join(tokens[max(ranked)[1]])
    # Capitals stay in "GPS", and in a language whose nouns may need them.
    is_plain = subject.lower() in lexicon.words and len(subject) > ENDING
    is_common_noun = language.is_english and (is_plain or subject[1:].islower())
    return subject.lower() if is_common_noun else subject


def _noun_phrases(classes: list[str]) -> Iterator[list[int]]:
    """Runs of nouns. The last class is a mark, which also stands before the first."""
    run: list[int] = []
    for n, own in enumerate(classes):
        if own == "either":
            is_noun = classes[n - 1] in ("determiner", "adjective") or classes[n + 1] in _COPULAS
        else:
            is_noun = own in ("noun", "vague") and classes[n - 1] != "pronoun"
        if is_noun:
            run.append(n)
        elif run:
            yield run
            run = []


def _name_among(
    nouns: list[int], words: list[str], classes: list[str], found: _Mentions, language: Language
) -> slice:
    """A pair that people use as one name, such as "front desk", or else the most telling noun."""
    last = nouns[-1]
    if classes[last - 1] in _FIRST_HALVES and not language.tone(words[last - 1]):
        pair = words[last - 1 : last + 1]
        together = found.count(" ".join(pair))
        if together >= max(_ONE_NAME * min(map(found.count, pair)), _FEWEST_FOR_A_PAIR):
            return slice(last - 1, last + 1)
    # "The breakfast room" is about breakfast, and "the hotel staff" about the staff.
    counts = {n: found.count(words[n]) for n in nouns}
    best = min(nouns, key=lambda n: (counts[n] == 1, classes[n] != "noun", counts[n], n))
    return slice(best, best + 1)


def _found_by_articles(sentences: Sequence[list[str]], language: Language) -> Lexicon:
    """A noun is a word that somewhere stands between "the" and a stop word or a mark."""
    articles = _ARTICLES.get(language.code, "").split()
    nouns, classes = set[str](), dict[str, str]()
    for tokens in sentences:
        words = [*map(str.lower, tokens), "."]
        classes |= dict.fromkeys(words, "other")
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            is_last = after in language.stop_words or not after[0].isalnum()
            if before in articles and is_last and word[0].isalpha():
                nouns.add(word)
    nouns -= language.stop_words
    plurals = {form for noun in nouns for form in _other_numbers(noun)} - language.stop_words
    return Lexicon(classes | dict.fromkeys(nouns | plurals, "noun"), {})


@cache
def _shipped(folder: str) -> tuple[Lexicon, ToneModel]:
    path = MODELS_FOLDER / folder / MODEL_FILE
    try:
        stored = json.loads(path.read_bytes())
        return Lexicon.of(stored), ToneModel(**stored["tone"])
    except (OSError, ValueError, KeyError):
        raise InputError(f"{path}: missing or broken; install again") from None
