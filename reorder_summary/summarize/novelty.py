"""Find what is news: to a reader who has some articles already, and from one article to the next.

Likeness does not show agreement. So a sentence is old only on the evidence that `claims` finds.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reorder_summary.arrays import Flags
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.stories import WORDS_DIGEST, Subject, are_apart, digest, subject_of
from reorder_summary.editor.judge import Assessment
from reorder_summary.languages.language import Language
from reorder_summary.options import Budget
from reorder_summary.readers.documents import Seen
from reorder_summary.summarize.claims import Claim, Role
from reorder_summary.summarize.selection import REPEAT_COSINE
from reorder_summary.types import Document, moment

Place = tuple[int, int]
"""An article's number in its collection, and a sentence's position in it."""

# Each sentence is compared with so many of those seen: the ones that share most with it.
_COMPARED = 6
# Overlaps at which two sentences are related, and at which two leads or any two speak of one fact.
_RELATED, _SAME_LEAD, _SAME_FACT = 0.3, 0.45, 0.6
# An article with this share of related sentences is a version of one that the reader has.
_A_VERSION = 0.6
# Reversals are sought in the first sentences of the latest articles.
_TOP, _LATEST = 12, 40
# A reversal of one of an article's first sentences changes its story.
_MAIN_SENTENCES = 3
_FEW_ARTICLES = 4
_FEWEST_WORDS = 3
_BLOCK = 256


@dataclass(frozen=True)
class News:
    old: frozenset[Place] = frozenset()
    """The reader has these, or a later article overturns them."""
    updates: list[Place] = field(default_factory=list)
    """These change a known fact, and must be told. The surest come first."""
    since: float | None = None
    """If given, the opening must be from this moment or later."""


def news_in(
    collection: Collection, seen: SeenIndex | None, *, follows_time: bool, is_brief: bool
) -> News:
    """With `follows_time`, later articles overrule earlier ones. A brief opens on its last day."""
    urgency = {
        (number, position): found
        for number, article in enumerate(collection.articles)
        for position, found in enumerate(seen.urgencies(article) if seen else ())
    }
    later = _by_later_articles(collection, is_brief=is_brief) if follows_time else News()
    old = later.old | {place for place, found in urgency.items() if found is None}
    ranked = sorted(filter(urgency.get, urgency), key=lambda at: (-(urgency[at] or 0), -at[0], at))
    updates = [place for place in dict.fromkeys(ranked + later.updates) if place not in old]
    return News(old, updates, later.since)


def _by_later_articles(collection: Collection, *, is_brief: bool) -> News:
    dated = [(n, day) for n, each in enumerate(collection.articles) if (day := moment(each))]
    days = dict(dated[-_LATEST:])
    if len(set(days.values())) < 2:
        return News()
    claims = {
        n: [Claim(s.text, collection.language) for s in collection.articles[n].sentences[:_TOP]]
        for n in days
    }
    last_day = math.floor(max(days.values()))
    # In a brief, or among a few articles, the latest is the news. In a long run it may be an aside.
    is_short_run = is_brief or len(days) <= _FEW_ARTICLES
    is_ongoing = is_brief or claims[min(days)][0].overlap(claims[max(days)][0]) >= _RELATED
    # So a reversal in words that are not listed still opens the summary.
    opens_last = is_short_run and is_ongoing and min(days.values()) < last_day
    starts: list[float] = [last_day] if opens_last else []
    old, updates = set[Place](), list[Place]()
    for first, second in product(days, reversed(days)):
        if days[first] >= days[second]:
            continue
        earlier, later = claims[first], claims[second]
        pairs = _counterparts(earlier, later)
        is_version = is_short_run and len(pairs) >= _A_VERSION * len(earlier)
        changed = {}
        for a, b in pairs.items():
            least = _SAME_LEAD if a == b == 0 and is_short_run else _SAME_FACT
            if later[b].overlap(earlier[a]) >= least and _overturns(
                later[b], earlier[a], is_version
            ):
                changed[a] = b
        replaced = list(changed)
        if is_version and changed:
            # A corrected version of an article replaces what it tells again.
            replaced = [a for a, b in pairs.items() if later[b].overlap(earlier[a]) >= _SAME_LEAD]
        old |= {(first, position) for position in replaced}
        for a, b in changed.items():
            is_main = (
                a < _MAIN_SENTENCES if is_short_run else a == 0 and later[b].reverses(earlier[a])
            )
            if is_main or is_version:
                starts.append(days[second])
                updates += [(second, b)] * (days[second] >= last_day)
    return News(frozenset(old), updates, max(starts, default=None))


def _counterparts(earlier: list[Claim], later: list[Claim]) -> dict[int, int]:
    """For each earlier sentence that has one, the position of the related later sentence."""
    overlaps = np.array([[each.overlap(other) for other in later] for each in earlier])
    return {n: int(row.argmax()) for n, row in enumerate(overlaps) if row.max() >= _RELATED}


def _overturns(later: Claim, earlier: Claim, is_version: bool) -> bool:
    if later.is_near_copy(earlier) and not later.repeats(earlier):
        # Without a list of opposites, any edit may be a reversal.
        is_blind = not later.language.patterns.senses.outcomes
        return is_version or is_blind or later.contradicts(earlier)
    return later.reverses(earlier)


class SeenIndex:
    """What the reader has, indexed once for any number of stories."""

    def __init__(self, seen: Seen, language: Language) -> None:
        self._language, self._articles = language, seen.documents
        self._digests = seen.digests | set(map(digest, seen.documents))
        self._owners = [n for n, each in enumerate(seen.documents) for _ in each.sentences]
        self._days = [moment(each) for each in seen.documents]
        self._subjects: dict[int, tuple[Subject, frozenset[str]]] = {}

    def has(self, article: Document) -> bool:
        """Whether the reader has this very article."""
        own = digest(article)
        return own in self._digests or own[:WORDS_DIGEST] in self._digests

    def urgencies(self, article: Document) -> list[float | None]:
        """For each sentence: None if it is old, above 0 if it is an update, and otherwise 0."""
        claims = [Claim(sentence.text, self._language) for sentence in article.sentences]
        pairs = list(zip(claims, self._nearest(article, claims), strict=True))
        related = [(c, [self._claims[n] for n in near]) for c, near in pairs if near]
        is_version = len(related) >= _A_VERSION * len(claims)
        # Where a writer has kept most of a text, what they changed is what they meant to change.
        kept = sum(any(c.keys == each.keys for each in others) for c, others in related)
        is_reworded = 3 * kept < len(related)
        found: list[float | None] = []
        for position, (claim, near) in enumerate(pairs):
            # A lead is what its article has to tell, so it takes the stronger evidence.
            if self._is_old(claim, near, may_be_reworded=is_reworded and position > 0):
                found.append(None)
            elif near and _is_before(moment(article), self._days[self._owners[near[0]]]):
                found.append(0)
            else:
                earlier = self._claims[near[0]] if near else None
                found.append(_urgency(claim, earlier, is_version=is_version, is_lead=position == 0))
        return found

    def _is_old(self, claim: Claim, near: list[int], *, may_be_reworded: bool) -> bool:
        for number in near:
            earlier, owner = self._claims[number], self._owners[number]
            if claim.repeats(earlier) or (
                may_be_reworded and claim.rewords(earlier, self._about(owner)[1])
            ):
                # A fact that was overturned in the meantime is news when it comes back.
                since = (
                    n for n in near if _is_before(self._days[owner], self._days[self._owners[n]])
                )
                latest = max(since, key=lambda n: self._days[self._owners[n]] or 0, default=number)
                other = self._claims[latest]
                if not (claim.overlap(other) >= _SAME_FACT and claim.reverses(other)):
                    return True
        return False

    def _nearest(self, article: Document, claims: Sequence[Claim]) -> list[list[int]]:
        """For each, the related sentences that were seen of the same story, the closest first."""
        columns, by_topic = self._by_topic
        found = []
        for start in range(0, len(claims), _BLOCK):
            block = claims[start : start + _BLOCK]
            shared = sparse.csr_array(_marks(block, columns) @ by_topic)
            for row, claim in enumerate(block):
                own = slice(*shared.indptr[row : row + 2])
                numbers = shared.indices[own]
                overlaps = 2 * shared.data[own] / (len(claim.topic) + self._sizes[numbers])
                best = np.lexsort((numbers, -overlaps))[:_COMPARED]
                found.append(numbers[best[overlaps[best] >= _RELATED]].tolist())
        owners = list({self._owners[number] for near in found for number in near})
        subjects = [self._about(owner)[0] for owner in owners]
        [apart] = are_apart([subject_of(article, self._language)], subjects)
        others = set(np.compress(apart, owners).tolist())
        return [[n for n in near if self._owners[n] not in others] for near in found]

    def _about(self, owner: int) -> tuple[Subject, frozenset[str]]:
        """A seen article's subject, and the keys of all its terms."""
        if owner not in self._subjects:
            article, start = self._articles[owner], int(np.searchsorted(self._owners, owner))
            claims = self._claims[start : start + len(article.sentences)]
            keys = frozenset(key for claim in claims for key in claim.keys)
            self._subjects[owner] = subject_of(article, self._language), keys
        return self._subjects[owner]

    @cached_property
    def _claims(self) -> list[Claim]:
        return [Claim(s.text, self._language) for each in self._articles for s in each.sentences]

    @cached_property
    def _sizes(self) -> NDArray[np.intp]:
        return np.array([len(claim.topic) for claim in self._claims], np.intp)

    @cached_property
    def _by_topic(self) -> tuple[dict[str, int], sparse.csr_array]:
        keys = {key for claim in self._claims for key in claim.topic}
        columns = {key: number for number, key in enumerate(keys)}
        return columns, sparse.csr_array(_marks(self._claims, columns).T)


def _marks(claims: Sequence[Claim], columns: dict[str, int]) -> sparse.csr_array:
    places = [(n, columns[k]) for n, c in enumerate(claims) for k in c.topic if k in columns]
    at = tuple(np.array(places, np.intp).reshape(-1, 2).T)
    return sparse.csr_array((np.ones(len(places)), at), (len(claims), len(columns)))


def _is_before(first: float | None, second: float | None) -> bool:
    return first is not None and second is not None and math.floor(first) < math.floor(second)


def _urgency(claim: Claim, earlier: Claim | None, *, is_version: bool, is_lead: bool) -> float:
    """In a version of a known article, all that is new counts. Elsewhere, only a changed fact."""
    is_whole = (
        len(claim.text.split()) >= _FEWEST_WORDS
        and not claim.language.surface_features(claim.text).broken
    )
    if earlier is None:
        return 1.5 * (is_version and is_whole)
    overlap = claim.overlap(earlier)
    is_changed = claim.reverses(earlier) or claim.replaces(earlier, Role.FIGURE)
    if is_changed and (is_version or is_lead or overlap >= _SAME_FACT):
        return 1 + overlap + claim.is_edit_of(earlier)
    if claim.is_edit_of(earlier) and (is_version or claim.contradicts(earlier)):
        return 1.5 + overlap
    return is_version * is_whole * (0.5 + is_lead + claim.contradicts(earlier) / 2)


def with_updates(
    candidates: Candidates,
    picked: list[int],
    updates: list[int],
    openings: Flags | None,
    budget: Budget,
) -> list[int]:
    """What a summariser picked, with the updates and a current opening put in first. Ascending."""
    room, most = budget.limits(len(candidates.texts))
    costs, language = candidates.costs(budget), candidates.language
    chosen: dict[int, Claim] = {}

    def take(index: int, *, is_update: bool = False) -> None:
        if index in chosen or len(chosen) >= most or costs[[*chosen, index]].sum() > room:
            return
        claim = Claim(candidates.texts[index], language)
        for other, told in chosen.items():
            # Two sentences of one article are two facts, however alike they are.
            is_own = candidates.articles[index] == candidates.articles[other]
            is_another_fact = is_own or (is_update and claim.contradicts(told))
            likeness = (candidates.vectors[[index]] @ candidates.vectors[[other]].T).sum()
            if claim.repeats(told) or (likeness > REPEAT_COSINE and not is_another_fact):
                return
        chosen[index] = claim

    for index in updates[:1]:
        take(index)
    if openings is not None:
        for index in [*picked, *np.flatnonzero(openings).tolist()]:
            if openings[index] and not openings[list(chosen)].any():
                take(index)
    for index in updates[1:]:
        take(index, is_update=True)
    for index in sorted(picked, key=candidates.positions.__getitem__):
        take(index)
    return sorted(chosen or updates[:1] or picked)


def missing_lead(candidates: Candidates, picked: list[int]) -> int | None:
    """If the picked never say whom or where they are about, the sentence that does."""
    language, articles = candidates.language, candidates.collection.articles
    owners = list(dict.fromkeys(candidates.articles[picked].tolist()))
    subjects = [subject_of(articles[number], language) for number in owners]
    if any(each.is_named_in(candidates.texts[n], language) for each in subjects for n in picked):
        return None
    leads = (
        index
        for number, subject in zip(owners, subjects, strict=True)
        for index in np.flatnonzero(candidates.articles == number)[:2].tolist()
        if subject.is_named_in(candidates.texts[index], language)
        # A scraped page may begin with "Subscribe to the Daily Post".
        and Assessment([candidates.texts[index]], candidates.collection).not_content[0] < 0.5
    )
    return next(leads, None)
