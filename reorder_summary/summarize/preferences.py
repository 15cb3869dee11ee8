"""What each fault of a summary costs, in units of one good sentence's content."""

from __future__ import annotations

import re
from collections.abc import Sequence
from collections.abc import Set as AbstractSet

import numpy as np
from numpy.typing import NDArray

from reorder_summary.summarize import facts
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.pool import Pool
from reorder_summary.summarize.selection import OVERLAP_COSINE, REPEAT_COSINE, wording
from reorder_summary.text.lexicon import is_past
from reorder_summary.text.people import People
from reorder_summary.text.quotations import mask_quotations
from reorder_summary.text.references import AFTER_THE, Signs, find_signs
from reorder_summary.text.standalone import opening_faults, stands_alone
from reorder_summary.text.terms import stop_words

Chosen = NDArray[np.bool_]
"""A row for each set, and a column for each sentence of the shortlist."""

NOT_CONTENT = 5.0
LOST_CONTEXT = 3.0
UNKNOWN_NAME = 3.0
UNKNOWN_NOUN = 0.6
TAKEN_UP = 0.3
NO_ROLE = 0.1
LEANING = 0.15
QUOTATION = 0.4
OVERTAKEN = 2.5
STALE_FORECAST = 0.7
ANOTHER_DAY = 0.35
OVERLAP = 2.0
BAD_OPENING = 2.0
RUNS_ON = 0.04
DEPTH = 0.03
ONE_SIDED = 0.12
HERE = 0.4
NO_VERB = 0.3
TERSE = 0.3

# The dateline said where that was.
_HERE = re.compile(r"\bhere\b")
_INDEFINITE = re.compile(r"\b[Aa]n? (?=((?:(?!the |of |in |to )[\w-]+ ?){1,3}))")
_LOOK_BACK = 20
_SHORT = 12
# So few words nearly always lean on their context.
_TERSE_WORDS = 9
_COMMON_VERBS = frozenset(
    "is are has have will would can could may must should says do does".split()
)


def own_cost(signs: Signs) -> float:
    """What no other sentence can mend."""
    return NOT_CONTENT * (signs.fragment or signs.dateline) + QUOTATION * signs.quotation


class Preferences:
    """The cost of adding each sentence of a shortlist to a set that is read before it."""

    def __init__(self, pool: Pool, shortlist: Sequence[int]) -> None:
        texts = [pool.texts[index] for index in shortlist]
        signs = list(map(find_signs, texts))
        namings = list(map(People(pool.texts).naming, texts))
        positions = pool.positions[list(shortlist)]
        self._own = np.array(list(map(own_cost, signs)))
        self._own += HERE * np.array([bool(_HERE.search(mask_quotations(text))) for text in texts])
        self._own += NO_VERB * np.array(list(map(_may_lack_a_verb, texts)))
        self._own += TERSE * np.array([len(text.split()) < _TERSE_WORDS for text in texts])
        self._own += DEPTH * np.log1p(positions)
        self._own += OVERTAKEN * facts.overtaken(pool, shortlist)
        self._own += STALE_FORECAST * facts.stale_forecasts(pool, shortlist)
        self._opening = BAD_OPENING * np.array(list(map(opening_faults, texts, namings, positions)))
        previous = np.array([pool.previous(index) for index in shortlist], dtype=float)
        self._precedes = np.array(shortlist)[:, None] == previous
        self._without_previous = RUNS_ON + np.array(
            [
                LOST_CONTEXT * sign.needs_previous + LEANING * (1 - stands_alone(text))
                for sign, text in zip(signs, texts, strict=True)
            ]
        )
        known = [naming.introduces for naming in namings]
        self._names = _Wants(known, [naming.assumes for naming in namings])
        self._roles = _Wants(known, [naming.unexplained for naming in namings])
        self._nouns = _Wants([sign.nouns for sign in signs], [sign.definites for sign in signs])
        articles = pool.articles[list(shortlist)]
        self._same_article = (articles[:, None] == articles).astype(int)
        # With few articles, leaving one out loses a large part of the story.
        count = len(set(pool.articles.tolist()))
        self._one_sided = ONE_SIDED * min(3 / count, 1) * (count > 1)
        self._things = _Wants(
            list(map(set, map(wording, texts))), [_taken_up(pool, n) for n in shortlist]
        )
        self._with = _pair_costs(pool, shortlist, texts, signs)

    def costs(self, chosen: Chosen) -> Scores:
        if not chosen.any():
            return np.asarray(self._own + self._opening + NO_ROLE * self._roles.unmet(chosen))
        lacks_previous = ~(chosen @ self._precedes)
        return np.asarray(
            self._own
            + np.stack([self._with[row].max(axis=0) for row in chosen])
            + self._one_sided * np.minimum(chosen @ self._same_article, 3)
            + lacks_previous * self._without_previous
            + UNKNOWN_NOUN * self._nouns.unmet(chosen) * np.where(lacks_previous, 1, 0.3)
            + TAKEN_UP * self._things.unmet(chosen)
            + UNKNOWN_NAME * self._names.unmet(chosen)
            + NO_ROLE * self._roles.unmet(chosen)
        )


class _Wants:
    def __init__(
        self, given: Sequence[AbstractSet[str]], wanted: Sequence[AbstractSet[str]]
    ) -> None:
        words = sorted(set[str]().union(*wanted))
        shape = (len(given), len(words))
        self._given, self._wanted = (
            np.array([[word in each for word in words] for each in sets], bool).reshape(shape)
            for sets in (given, wanted)
        )

    def unmet(self, chosen: Chosen) -> Scores:
        return np.asarray((~(chosen @ self._given)).astype(int) @ self._wanted.T.astype(int))


def _may_lack_a_verb(text: str) -> bool:
    words = wording(text)
    return len(words) < _SHORT and not any(is_past(w) or w in _COMMON_VERBS for w in words)


def _taken_up(pool: Pool, index: int) -> set[str]:
    """The nouns that it has after "the", and that its article brought in with "a"."""
    if not (nouns := set(AFTER_THE.findall(pool.texts[index])) - stop_words()):
        return nouns
    start = index - min(int(pool.positions[index]), _LOOK_BACK)
    earlier = " ".join(pool.texts[max(start, 0) : index])
    return nouns.intersection(" ".join(_INDEFINITE.findall(earlier)).split())


def _pair_costs(
    pool: Pool, shortlist: Sequence[int], texts: list[str], signs: list[Signs]
) -> Scores:
    vectors = pool.vectors[list(shortlist)]
    cosines = (vectors @ vectors.T).toarray()
    wordings = np.array([hash(wording(text)) for text in texts])
    is_repeat = (cosines > REPEAT_COSINE) | (wordings[:, None] == wordings)
    # "Tuesday" in two articles may be two different days.
    days = np.where(
        [sign.relative_day for sign in signs], np.floor(pool.days[list(shortlist)]), np.nan
    )
    costs = OVERLAP * np.maximum(cosines - OVERLAP_COSINE + 0.1, 0)
    costs += ANOTHER_DAY * (np.abs(days - days[:, None]) > 0)
    articles = pool.articles[list(shortlist)]
    costs += OVERTAKEN * facts.clashes(texts) * (articles[:, None] != articles)
    return np.where(is_repeat, np.inf, costs)
