"""What the editor knows of a set of sentences that it is to order.

Dates, votes and context follow Barzilay et al. (2002), Okazaki et al. (2004) and Bollegala et al.
(2006). The word before the dot in a feature's name is its group.
"""

from __future__ import annotations

import datetime
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from reorder_summary.arrays import Floats, Indices, surprise
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.matching import Place
from reorder_summary.collection.terms import SentenceIndex
from reorder_summary.editor.judge import Assessment
from reorder_summary.editor.network import ALWAYS, Features, Table
from reorder_summary.languages.language import Language
from reorder_summary.types import Sentence, moment

THIS, NEXT = "this.", "next."
# The cosine from which a sentence of another article counts as telling the same thing.
_ECHO = 0.25
_CONTEXT = 3
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_MID_MONTH = 15
# A position may be any whole number, but a float holds none larger exactly.
_FURTHEST = 2**53
# No larger set was labelled, and the network should not guess how one differs.
_LARGEST_SET = 12


@dataclass(frozen=True)
class Relations:
    """What a model that reads only the texts makes of each pair."""

    precedence: Floats
    """The log-odds that the row's text precedes the column's."""
    succession: Floats
    """Along each row, the logits that the column's text comes straight after it."""


@dataclass(frozen=True)
class OrderFeatures:
    of_set: Table
    of_sentences: Table
    of_pairs: Table
    """With a row for the earlier sentence, and a column for the later."""

    @property
    def tables(self) -> tuple[Table, ...]:
        """They broadcast to a row of features for each pair."""
        each = self.of_sentences
        return self.of_set, each[:, None].named(THIS), each[None].named(NEXT), self.of_pairs

    @property
    def opening_tables(self) -> tuple[Table, ...]:
        """They broadcast to a row of features for each sentence as the opening."""
        return self.of_set, Table.of({"opening": 1}), self.of_sentences.named(NEXT)


@dataclass
class _Found:
    of_set: dict[str, Any]
    of_sentences: dict[str, Any]
    of_pairs: dict[str, Any]


def order_features(
    sentences: Sequence[Sentence],
    collection: Collection,
    places: Sequence[list[Place]],
    text: Relations | None,
    judged: Assessment | None,
) -> OrderFeatures:
    """Without articles there are no `places`, and `collection` holds just the sentences."""
    found = _Found({ALWAYS: 1, "size": math.log(min(len(sentences), _LARGEST_SET) / 5)}, {}, {})
    _add_surface(found, [each.text for each in sentences], collection)
    _add_origins(found, sentences, collection.language)
    if text:
        _add_text_model(found, text)
    if judged:
        _add_judgements(found, judged)
    if places:
        _add_articles(found, [each.text for each in sentences], collection, places)
    if places and judged:
        found.of_sentences |= {f"salience.{name}": x for name, x in judged.prominence.items()}
    return OrderFeatures(*map(Table.of, (found.of_set, found.of_sentences, found.of_pairs)))


def column_minus_row(values: object) -> Floats:
    """By how much the column's value exceeds the row's, and 0 where either is unknown."""
    known = np.asarray(values, dtype=float)
    return np.asarray(np.nan_to_num(known - known[:, None]))


def _among_the_others(name: str, likeness: Floats, found: _Found) -> None:
    others = likeness * (1 - np.eye(len(likeness)))
    found.of_pairs[name] = others
    found.of_sentences[f"salience.{name}"] = others.sum(axis=1) / (len(others) - 1)
    found.of_set[f"nearest_{name}"] = others.max(axis=1).mean()


def _add_surface(found: _Found, texts: list[str], collection: Collection) -> None:
    surfaces = list(map(collection.language.surface_features, texts))
    lengths = np.log([min(max(len(text.split()), 1), 100) / 25 for text in texts])
    vectors = collection.terms.weighted(texts)
    years = [min(map(int, _YEAR.findall(text)), default=None) for text in texts]
    _among_the_others("likeness", np.sqrt((vectors @ vectors.T).toarray()), found)
    found.of_set["length"] = lengths.mean()
    found.of_pairs["date.years"] = np.sign(column_minus_row(years))
    found.of_sentences |= {
        "text.length": lengths,
        "text.year": [year is not None for year in years],
        "text.weekday": [each.relative_day for each in surfaces],
        "alone.quotation": [each.quotation for each in surfaces],
        "alone.fragment": [each.fragment for each in surfaces],
        "date.future": list(map(collection.language.is_forecast, texts)),
    }


def _add_text_model(found: _Found, text: Relations) -> None:
    others = ~np.eye(len(text.precedence), dtype=bool)
    follows = np.exp(-surprise(np.where(others, text.succession, -1e3), others))
    leaning = np.tanh(text.precedence / 2)
    # Relative to chance, so that it means the same in a set of any size.
    flow = np.log(follows * (len(others) - 1) + 0.02)
    found.of_set |= {
        "read": 1,
        "sureness": np.abs(leaning[others]).mean(),
        "flow": (follows.max(axis=1) + follows.max(axis=0).clip(max=1)).mean() / 2,
    }
    found.of_sentences |= {
        "text.earliness": leaning.sum(axis=1) / (len(others) - 1),
        "text.firstness": np.where(others, leaning, 1).min(axis=1),
        "text.lastness": np.where(others, -leaning, 1).min(axis=1),
        "text.follows_any": follows.max(axis=0),
    }
    found.of_pairs |= {
        "text.model": text.precedence,
        "text.leaning": leaning,
        "text.flow": flow,
        "text.flow_back": flow.T,
    }


def _add_judgements(found: _Found, judged: Assessment) -> None:
    names, nouns, roles = (
        each.prepares().astype(float) for each in (judged.names, judged.nouns, judged.roles)
    )
    references = judged.references
    supplies = references.worst(references.support)
    _among_the_others("meaning", judged.meanings @ judged.meanings.T, found)
    found.of_set |= {
        "judged": 1,
        "stand_alone": judged.stands_alone.mean(),
        "lean": judged.leans.mean(),
        "events": judged.text_features["event"].mean(),
    }
    found.of_sentences |= {f"alone.{name}": x for name, x in judged.standing.items()}
    found.of_sentences |= {
        "introduced.assumes": [bool(naming.assumes) for naming in judged.namings],
        "introduced.leans": judged.needs_previous | [each.quotation for each in judged.surfaces],
        "introduced.definite": judged.nouns.assume_any,
        **{f"vector.{n}": column for n, column in enumerate(judged.meanings.T)},
    }
    found.of_pairs |= {
        "introduced.name": names - names.T,
        "introduced.role": roles - roles.T,
        "introduced.noun": nouns - nouns.T,
        "introduced.supplies": supplies,
        "introduced.needs": supplies.T,
    }


def _add_origins(found: _Found, sentences: Sequence[Sentence], language: Language) -> None:
    """From the source, position and date that each sentence states, or was found to have."""
    sources = np.array([each.source for each in sentences], dtype=object)
    same_source = (sources[:, None] == sources) & np.not_equal(sources, np.array(None))
    positions = np.array([s.position and min(s.position, _FURTHEST) for s in sentences], float)
    # A position may be an offset in characters, so its size counts only up to a point.
    depths = np.log1p(positions.clip(0, 100))
    days = np.array([moment(each) for each in sentences], dtype=float)
    gap, ahead = column_minus_row(days), np.sign(column_minus_row(positions)) * same_source
    stated = [_opening_day(each, language) for each in sentences]
    told = np.array([moment(Sentence("", date=day)) for day in stated], dtype=float)
    is_entry = (positions == 0) | ~np.isnan(told)
    told = np.where(np.isnan(told), days, told)
    follows = 1.0 * ((ahead > 0) & (column_minus_row(positions) == 1))
    entries = len(np.unique(np.floor(told[is_entry & ~np.isnan(told)])))
    found.of_set |= {
        "placed": np.mean(~np.isnan(positions)),
        "has_dates": gap.any(),
        "timeline": max(entries - 1, 0) / (len(sentences) - 1),
    }
    found.of_sentences |= {
        "place.known": ~np.isnan(positions),
        "place.depth": np.nan_to_num(depths),
        "place.lead": positions == 0,
        "place.main_source": same_source.mean(axis=1),
        "date.lateness": np.sign(gap).mean(axis=0),
    }
    found.of_pairs |= {
        "date.order": np.sign(gap),
        "date.gap": np.sign(gap) * np.log1p(np.abs(gap).clip(max=3650)),
        "date.told": np.sign(column_minus_row(told)),
        "place.deeper": column_minus_row(depths),
        "one_source": same_source,
        "place.same_article": ahead,
        "place.follows": follows,
        "place.next_in_article": follows - follows.T,
    }


def _opening_day(sentence: Sentence, language: Language) -> datetime.date | None:
    """Without a year, it is the nearest such day before its report, or after it for a forecast."""
    if (stated := language.opening_day(sentence.text)) is None:
        return None
    year, reported = stated.year, sentence.date
    if year is None and reported:
        is_ahead = language.is_forecast(sentence.text)
        late, early = stated.month < reported.month, stated.month > reported.month
        year = reported.year + (late if is_ahead else -early)
    try:
        return datetime.date(year, stated.month, stated.day or _MID_MONTH) if year else None
    except ValueError:  # such as 30 February
        return None


def _add_articles(
    found: _Found, texts: list[str], collection: Collection, places: Sequence[list[Place]]
) -> None:
    index = collection.index
    counts = collection.terms.counts([*texts, *index.texts])
    counts.data[:] = 1
    vectors = collection.terms.weighted([*texts, *index.texts])
    own = vectors[: len(texts)]
    cosines = (own @ vectors[len(texts) :].T).toarray().round(12)

    # In each article, the sentence that is most like each of ours.
    stretches = np.split(cosines, index.starts[1:], axis=1)
    echo_at = np.column_stack([stretch.argmax(axis=1) for stretch in stretches])
    echo = np.column_stack([stretch.max(axis=1) for stretch in stretches])
    for row, own_places in enumerate(places):
        for place in own_places:
            echo[row, place.article], echo_at[row, place.article] = 1, place.first
    # A sentence that is in no article stands where its nearest likeness does.
    home = np.array([p[0].article if p else echo[n].argmax() for n, p in enumerate(places)])
    position = echo_at[np.arange(len(texts)), home]

    found.of_set |= {
        "articles": 1,
        "dated": index.is_dated,
        "few": (not index.is_dated) * min(3 / len(index.lengths), 1) ** 2,
        "found": np.mean(list(map(bool, places))),
    }
    found.of_sentences |= {
        "found": list(map(bool, places)),
        "date.rank": index.lateness[home],
        "place.near": np.log1p(position.clip(max=100)),
        "place.share": position / index.lengths[home],
        **_echoes(index, echo, echo_at),
        **_words(index, counts[: len(texts)], counts[len(texts) :]),
        **_salience(index, cosines),
    }
    found.of_pairs |= {
        **_within_articles(places),
        **_votes(echo, echo_at),
        **_context(index, cosines, home, position),
    }


def _within_articles(places: Sequence[list[Place]]) -> Features:
    """Every article that has both counts, not only the one that each is credited to."""
    in_order, follows = np.zeros((2, len(places), len(places)))
    by_article: dict[int, list[tuple[int, Place]]] = {}
    for row, found in enumerate(places):
        for place in found:
            by_article.setdefault(place.article, []).append((row, place))
    for members in by_article.values():
        rows, offsets, firsts, lasts = np.array(
            [(row, place.offset, place.first, place.last) for row, place in members]
        ).T
        ahead = np.sign(column_minus_row(offsets))
        in_order[np.ix_(rows, rows)] += ahead
        follows[np.ix_(rows, rows)] += (ahead > 0) & (firsts - lasts[:, None] <= 1)
    return {
        "place.same_article": np.sign(in_order),
        "place.follows": np.sign(follows),
        "place.next_in_article": np.sign(follows) - np.sign(follows).T,
    }


def _echoes(index: SentenceIndex, echo: Floats, echo_at: Indices) -> Features:
    """When and where the articles tell the same thing."""
    weights = np.square(echo) + 1e-9
    weights /= weights.sum(axis=1, keepdims=True)
    told = (echo >= _ECHO) | (echo == echo.max(axis=1, keepdims=True))
    return {
        "echo.first_date": np.where(told, index.lateness, 1).min(axis=1),
        "echo.mean_date": (weights * index.lateness).sum(axis=1),
        "echo.depth": (weights * np.log1p(echo_at.clip(max=100))).sum(axis=1),
        "echo.spread": np.minimum(echo, 2 * _ECHO).mean(axis=1),
    }


def _votes(echo: Floats, echo_at: Indices) -> Features:
    """How many articles tell the row's sentence, or its like, before the column's."""
    agreeing, weighted, cast = np.zeros((3, len(echo), len(echo)))
    for strength, at in zip(echo.T, echo_at.T, strict=True):
        ahead, weight = np.sign(column_minus_row(at)), np.minimum(strength, strength[:, None])
        agreeing += (ahead > 0) & (weight >= _ECHO)
        weighted += ahead * weight
        cast += weight
    return {
        "votes.likeness": weighted / (cast + _ECHO),
        "votes.count": (agreeing - agreeing.T) / (agreeing + agreeing.T + 1),
    }


def _words(index: SentenceIndex, own: sparse.csr_array, uses: sparse.csr_array) -> Features:
    """When and where the articles bring in each sentence's words."""
    stems = np.unique(own.indices)
    rows, columns = uses[:, stems].nonzero()
    first_at = np.full((len(index.lengths), len(stems)), np.inf)
    np.minimum.at(first_at, (index.owners[rows], columns), index.positions[rows].clip(max=100))
    used = np.isfinite(first_at)
    users = np.maximum(used.sum(axis=0), 1)
    by_stem = {
        "words.spread": used.mean(axis=0),
        "words.first_date": np.where(used, index.lateness[:, None], 1).min(axis=0),
        "words.mean_date": (used * index.lateness[:, None]).sum(axis=0) / users,
        "words.depth": np.log1p(np.where(used, first_at, 0)).sum(axis=0) / users,
    }
    has = (own[:, stems].toarray() > 0) & used.any(axis=0)
    shares = has / np.maximum(has.sum(axis=1, keepdims=True), 1)
    # The words that every article uses early are the story's subject.
    subject = (used / (1 + np.where(used, first_at, 0))).mean(axis=0)
    return {
        **{name: (shares * values).sum(axis=1) for name, values in by_stem.items()},
        "words.subject": np.sqrt((has * subject).sum(axis=1)),
    }


def _salience(index: SentenceIndex, cosines: Floats) -> Features:
    leads = np.minimum(cosines[:, index.starts], 2 * _ECHO)
    early = 1 - index.lateness
    return {
        "salience.leads": leads.mean(axis=1),
        "salience.early_leads": (leads * (early - early.mean())).mean(axis=1),
        "salience.centrality": np.log(cosines.mean(axis=1) + 0.01),
    }


def _context(index: SentenceIndex, cosines: Floats, home: Indices, position: Indices) -> Features:
    """How like each sentence is to what stood before, and after, another in its article."""
    above, just_above, below = np.zeros((3, len(home), len(home)))
    for column, (article, at) in enumerate(zip(home, position, strict=True)):
        start = index.starts[article]
        own = np.minimum(cosines[:, start : start + index.lengths[article]], 2 * _ECHO)
        above[:, column] = own[:, :at].max(axis=1, initial=0)
        just_above[:, column] = own[:, max(at - _CONTEXT, 0) : at].max(axis=1, initial=0)
        below[:, column] = own[:, at + 1 :].max(axis=1, initial=0)
    return {
        "context.above": above - above.T,
        "context.just_above": just_above - just_above.T,
        "context.below": below - below.T,
        "context.leads_to": just_above,
    }
