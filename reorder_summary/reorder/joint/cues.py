"""What the articles say about the order of two sentences.

Each cue is an antisymmetric matrix, and a fitted weight says which way it points. Dates, votes
and context follow Barzilay et al. (2002), Okazaki et al. (2004) and Bollegala et al. (2006).
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reorder_summary.reorder.decoders import Logits
from reorder_summary.reorder.joint.origins import rises
from reorder_summary.text.matching import Cluster, Place
from reorder_summary.text.people import Naming, People
from reorder_summary.text.references import Signs, find_signs
from reorder_summary.text.terms import count_terms, unit_rows
from reorder_summary.types import Sentence, moment

Indices = NDArray[np.intp]

# The cosine from which a sentence of another article counts as telling the same thing.
ECHO = 0.25
_CONTEXT = 3
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_FUTURE = re.compile(r"\b(?:will|plans? to|expected to|scheduled|next)\b")


class ClusterIndex:
    """What is worked out once for a set of articles, whichever sentences are asked about."""

    def __init__(self, cluster: Cluster) -> None:
        articles = cluster.articles
        self.texts = [sentence.text for article in articles for sentence in article.sentences]
        self.lengths = np.array([len(article.sentences) for article in articles])
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.owners = np.repeat(np.arange(len(articles)), self.lengths)
        self.positions = np.arange(len(self.texts)) - self.starts[self.owners]
        self.days = np.array([moment(article) for article in articles], dtype=float)
        known = np.sort(self.days[~np.isnan(self.days)])
        self.is_dated = len(set(known.tolist())) > 1
        ranks = sum(np.searchsorted(known, self.days, side) for side in ("left", "right"))
        self.lateness = np.where(np.isnan(self.days), 0.5, ranks / (2 * max(len(known), 1)))
        """Each article's rank by date, from 0 to 1."""

    @cached_property
    def people(self) -> People:
        return People(self.texts)


_indices: WeakKeyDictionary[Cluster, ClusterIndex] = WeakKeyDictionary()


def index_of(cluster: Cluster) -> ClusterIndex:
    if cluster not in _indices:
        _indices[cluster] = ClusterIndex(cluster)
    return _indices[cluster]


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
    namings: list[Naming]
    signs: list[Signs]


def gather(
    sentences: Sequence[Sentence], places: Sequence[list[Place]], index: ClusterIndex
) -> Evidence:
    texts = [sentence.text for sentence in sentences]
    counts = count_terms([*texts, *index.texts])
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
    namings = [index.people.naming(text) for text in texts]
    signs = list(map(find_signs, texts))
    agreeing, votes = _votes(echo, echo_at)
    in_order, follows = _within_articles(places)
    cues = {
        **_own_place(index, home, position, is_found),
        "place.same_article": in_order,
        "place.next_in_article": follows - follows.T,
        **_echoes(index, echo, echo_at),
        **votes,
        **_words(index, own, counts[len(texts) :]),
        **_salience(index, cosines),
        **_context(index, cosines, home, position),
        **_wording(texts, namings, signs),
    }
    return Evidence(cues, places, agreeing, follows, (own @ own.T).toarray(), namings, signs)


def _own_place(
    index: ClusterIndex, home: Indices, position: Indices, is_found: NDArray[np.bool_]
) -> dict[str, Logits]:
    trust = np.where(np.outer(is_found, is_found), 1, 0.5)
    gap = rises(index.days[home])
    cues = {
        "date.order": np.sign(gap),
        "date.rank": rises(index.lateness[home]),
        "date.gap": np.sign(gap) * np.log1p(np.abs(gap)),
        "place.depth": rises(np.log1p(position)),
        "place.share": rises(position / index.lengths[home]),
        "place.lead": rises(position == 0),
        "place.main_source": rises((home[:, None] == home).mean(axis=1)),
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
        ahead = np.sign(rises(offsets))
        in_order[np.ix_(rows, rows)] += ahead
        follows[np.ix_(rows, rows)] += (ahead > 0) & (firsts - lasts[:, None] <= 1)
    return np.sign(in_order), np.sign(follows)


def _echoes(index: ClusterIndex, echo: Logits, echo_at: Indices) -> dict[str, Logits]:
    """When and where the articles tell the same thing."""
    weights = np.square(echo) + 1e-9
    weights /= weights.sum(axis=1, keepdims=True)
    told = (echo >= ECHO) | (echo == echo.max(axis=1, keepdims=True))
    return {
        "echo.first_date": rises(np.where(told, index.lateness, 1).min(axis=1)),
        "echo.mean_date": rises((weights * index.lateness).sum(axis=1)),
        "echo.depth": rises((weights * np.log1p(echo_at)).sum(axis=1)),
        "echo.spread": rises(np.minimum(echo, 2 * ECHO).mean(axis=1)),
    }


def _votes(echo: Logits, echo_at: Indices) -> tuple[Logits, dict[str, Logits]]:
    agreeing, weighted, cast = np.zeros((3, len(echo), len(echo)))
    for strength, at in zip(echo.T, echo_at.T, strict=True):
        ahead, weight = np.sign(rises(at)), np.minimum(strength, strength[:, None])
        agreeing += (ahead > 0) & (weight >= ECHO)
        weighted += ahead * weight
        cast += weight
    return agreeing, {
        "votes.likeness": weighted / (cast + ECHO),
        "votes.count": (agreeing - agreeing.T) / (agreeing + agreeing.T + 1),
    }


def _words(index: ClusterIndex, own: sparse.csr_array, uses: sparse.csr_array) -> dict[str, Logits]:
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
    cues = {name: rises((shares * values).sum(axis=1)) for name, values in by_stem.items()}
    # The words that every article uses early are the story's subject.
    subject = (used / (1 + np.where(used, first_at, 0))).mean(axis=0)
    return cues | {"words.subject": rises(np.sqrt((has * subject).sum(axis=1)))}


def _salience(index: ClusterIndex, cosines: Logits) -> dict[str, Logits]:
    leads = np.minimum(cosines[:, index.starts], 2 * ECHO)
    early = 1 - index.lateness
    return {
        "salience.leads": rises(leads.mean(axis=1)),
        "salience.early_leads": rises((leads * (early - early.mean())).mean(axis=1)),
        "salience.centrality": rises(np.log(cosines.mean(axis=1) + 0.01)),
    }


def _context(
    index: ClusterIndex, cosines: Logits, home: Indices, position: Indices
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


def _wording(
    texts: Sequence[str], namings: Sequence[Naming], signs: Sequence[Signs]
) -> dict[str, Logits]:
    names = np.array([[bool(a.introduces & b.assumes) for b in namings] for a in namings], float)
    nouns = np.array([[bool(a.nouns & b.definites) for b in signs] for a in signs], float)
    years = rises([min(map(int, _YEAR.findall(text)), default=None) for text in texts])
    return {
        "introduced.name": names - names.T,
        "introduced.noun": nouns - nouns.T,
        "introduced.assumes": rises([bool(naming.assumes) for naming in namings]),
        "introduced.leans": rises([each.needs_previous or each.quotation for each in signs]),
        "introduced.definite": rises([bool(each.definites) for each in signs]),
        "date.years": np.sign(years),
        "date.future": rises([bool(_FUTURE.search(text)) for text in texts]),
    }
