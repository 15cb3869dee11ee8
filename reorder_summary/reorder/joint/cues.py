"""What the articles say about the order of two sentences.

Each cue is an antisymmetric matrix, and a fitted weight says which way it points. Dates, votes
and context follow Barzilay et al. (2002), Okazaki et al. (2004) and Bollegala et al. (2006).
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reorder_summary.collection.index import SentenceIndex
from reorder_summary.collection.matching import Place
from reorder_summary.collection.terms import unit_rows
from reorder_summary.reading.judge import Assessment
from reorder_summary.reorder.decoders import Logits
from reorder_summary.reorder.joint.origins import column_minus_row
from reorder_summary.reorder.joint.situation import days_told
from reorder_summary.reorder.task import Task

Indices = NDArray[np.intp]

# The cosine from which a sentence of another article counts as telling the same thing.
ECHO = 0.25
_CONTEXT = 3
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


@dataclass(frozen=True)
class Evidence:
    cues: dict[str, Logits]
    """By `group.name`."""
    places: Sequence[list[Place]]
    agreeing: Logits
    """How many articles tell the row's sentence, or its like, before the column's."""
    follows: Logits
    """1 where the column's sentence comes straight after the row's in some article."""
    likeness: Logits
    assessment: Assessment


def gather(task: Task) -> Evidence:
    assert task.cluster is not None
    texts, places, index = [s.text for s in task.sentences], task.places, task.cluster.index
    counts = task.cluster.terms.counts([*texts, *index.texts])
    counts.data[:] = 1
    rarity = np.log((len(index.texts) + 2) / (counts[len(texts) :].sum(axis=0) + 1))
    vectors = unit_rows(sparse.csr_array(counts.multiply(rarity)))
    own, others = vectors[: len(texts)], vectors[len(texts) :]
    cosines = (own @ others.T).toarray()
    # In each article, the sentence that is most like each of ours.
    stretches = np.split(cosines, index.starts[1:], axis=1)
    echo_at = np.column_stack([stretch.argmax(axis=1) for stretch in stretches])
    echo = np.column_stack([stretch.max(axis=1) for stretch in stretches])
    for row, found in enumerate(places):
        for place in found:
            echo[row, place.article], echo_at[row, place.article] = 1, place.first
    # A sentence that is in no article stands where its nearest likeness does.
    home = np.array([p[0].article if p else echo[n].argmax() for n, p in enumerate(places)])
    position = echo_at[np.arange(len(texts)), home]
    is_found = np.array([bool(found) for found in places])
    assessment = task.judge.assess(texts)
    agreeing, votes = _votes(echo, echo_at)
    in_order, follows = _within_articles(places)
    cues = {
        **_own_place(index, home, position, is_found),
        "date.told": np.sign(column_minus_row(days_told(task.sentences, task.cluster.language))),
        "place.same_article": in_order,
        "place.next_in_article": follows - follows.T,
        **_echoes(index, echo, echo_at),
        **votes,
        **_words(index, own, counts[len(texts) :]),
        **_salience(index, cosines),
        **_context(index, cosines, home, position),
        **_wording(assessment),
    }
    return Evidence(cues, places, agreeing, follows, (own @ own.T).toarray(), assessment)


def _own_place(
    index: SentenceIndex, home: Indices, position: Indices, is_found: NDArray[np.bool_]
) -> dict[str, Logits]:
    trust = np.where(np.outer(is_found, is_found), 1, 0.5)
    gap = column_minus_row(index.days[home])
    cues = {
        "date.order": np.sign(gap),
        "date.rank": column_minus_row(index.lateness[home]),
        "date.gap": np.sign(gap) * np.log1p(np.abs(gap)),
        "place.depth": column_minus_row(np.log1p(position)),
        "place.share": column_minus_row(position / index.lengths[home]),
        "place.lead": column_minus_row(position == 0),
        "place.main_source": column_minus_row((home[:, None] == home).mean(axis=1)),
    }
    return {name: cue * trust for name, cue in cues.items()}


def _within_articles(places: Sequence[list[Place]]) -> tuple[Logits, Logits]:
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
    return np.sign(in_order), np.sign(follows)


def _echoes(index: SentenceIndex, echo: Logits, echo_at: Indices) -> dict[str, Logits]:
    """When and where the articles tell the same thing."""
    weights = np.square(echo) + 1e-9
    weights /= weights.sum(axis=1, keepdims=True)
    told = (echo >= ECHO) | (echo == echo.max(axis=1, keepdims=True))
    return {
        "echo.first_date": column_minus_row(np.where(told, index.lateness, 1).min(axis=1)),
        "echo.mean_date": column_minus_row((weights * index.lateness).sum(axis=1)),
        "echo.depth": column_minus_row((weights * np.log1p(echo_at)).sum(axis=1)),
        "echo.spread": column_minus_row(np.minimum(echo, 2 * ECHO).mean(axis=1)),
    }


def _votes(echo: Logits, echo_at: Indices) -> tuple[Logits, dict[str, Logits]]:
    agreeing, weighted, cast = np.zeros((3, len(echo), len(echo)))
    for strength, at in zip(echo.T, echo_at.T, strict=True):
        ahead, weight = np.sign(column_minus_row(at)), np.minimum(strength, strength[:, None])
        agreeing += (ahead > 0) & (weight >= ECHO)
        weighted += ahead * weight
        cast += weight
    return agreeing, {
        "votes.likeness": weighted / (cast + ECHO),
        "votes.count": (agreeing - agreeing.T) / (agreeing + agreeing.T + 1),
    }


def _words(
    index: SentenceIndex, own: sparse.csr_array, uses: sparse.csr_array
) -> dict[str, Logits]:
    """When and where the articles bring in each sentence's words."""
    stems = np.unique(own.indices)
    rows, columns = uses[:, stems].nonzero()
    first_at = np.full((len(index.lengths), len(stems)), np.inf)
    np.minimum.at(first_at, (index.owners[rows], columns), index.positions[rows])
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
    cues = {
        name: column_minus_row((shares * values).sum(axis=1)) for name, values in by_stem.items()
    }
    # The words that every article uses early are the story's subject.
    subject = (used / (1 + np.where(used, first_at, 0))).mean(axis=0)
    return cues | {"words.subject": column_minus_row(np.sqrt((has * subject).sum(axis=1)))}


def _salience(index: SentenceIndex, cosines: Logits) -> dict[str, Logits]:
    leads = np.minimum(cosines[:, index.starts], 2 * ECHO)
    early = 1 - index.lateness
    return {
        "salience.leads": column_minus_row(leads.mean(axis=1)),
        "salience.early_leads": column_minus_row((leads * (early - early.mean())).mean(axis=1)),
        "salience.centrality": column_minus_row(np.log(cosines.mean(axis=1) + 0.01)),
    }


def _context(
    index: SentenceIndex, cosines: Logits, home: Indices, position: Indices
) -> dict[str, Logits]:
    """How like each sentence is to what stood before, and after, another in its article."""
    above, just_above, below = np.zeros((3, len(home), len(home)))
    for column, (article, at) in enumerate(zip(home, position, strict=True)):
        start = index.starts[article]
        own = np.minimum(cosines[:, start : start + index.lengths[article]], 2 * ECHO)
        above[:, column] = own[:, :at].max(axis=1, initial=0)
        just_above[:, column] = own[:, max(at - _CONTEXT, 0) : at].max(axis=1, initial=0)
        below[:, column] = own[:, at + 1 :].max(axis=1, initial=0)
    return {
        "context.above": above - above.T,
        "context.just_above": just_above - just_above.T,
        "context.below": below - below.T,
    }


def _wording(found: Assessment) -> dict[str, Logits]:
    texts, namings, signs = found.texts, found.namings, found.signs
    names, nouns = (each.prepares().astype(float) for each in (found.names, found.nouns))
    years = column_minus_row([min(map(int, _YEAR.findall(text)), default=None) for text in texts])
    return {
        "introduced.name": names - names.T,
        "introduced.noun": nouns - nouns.T,
        "introduced.assumes": column_minus_row([bool(naming.assumes) for naming in namings]),
        "introduced.leans": column_minus_row(
            found.needs_previous | [each.quotation for each in signs]
        ),
        "introduced.definite": column_minus_row(found.nouns.assume_any),
        "date.years": np.sign(years),
        "date.future": column_minus_row(list(map(found.language.is_forecast, texts))),
    }
