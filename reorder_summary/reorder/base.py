"""The reorderer interface: what one is asked, what it answers, and how that is explained."""

from __future__ import annotations

import datetime
import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations, zip_longest
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex, TypeVar, cast

from reorder_summary.batching import map_in_order
from reorder_summary.collection.articles import Articles, Collection, as_collection
from reorder_summary.collection.matching import Mismatch, Place
from reorder_summary.errors import MOST_SENTENCES_IN_A_REPORT, InputError, located
from reorder_summary.languages.known import find_language
from reorder_summary.licensing import DEFAULT_MODEL
from reorder_summary.options import DEFAULTS, Options
from reorder_summary.types import (
    Document,
    Sentence,
    as_list,
    as_sentences,
    permutation_in,
    records_of,
)

if TYPE_CHECKING:
    from reorder_summary.arrays import Floats

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Pair = tuple[str, str]

# A cautious reorderer keeps an order that outscores this share of the others.
_PLAUSIBLE = 0.8
_RANDOM_ORDERS = 1000
_MOST_ENUMERATED = 6
_MOST_JUDGED = 64
_TOO_FEW_TO_RANK = 3


@dataclass(frozen=True)
class Ordering(Generic[Item]):
    """The caller's own objects, reordered: `sentences[k]` was at `indices[k]` in the input."""

    sentences: list[Item]
    indices: list[int]
    explanation: list[Placement] = field(default_factory=list, repr=False, compare=False)
    """For each of `sentences`: its origin, its move, and the confidence in the next step."""


class Reorderer:
    """Puts sentences in order. It never drops, merges or edits one.

    A subclass implements `arrange`, which every other method goes through.
    """

    name: str
    reload: Callable[[], Reorderer] | None = None
    """How to load it again. A model is pickled as this, and not as its weights."""
    max_sentences: int | None = None
    ignores_input_order = False
    """If set, `arrange` is handed the sentences in `canonical_order`."""
    is_thread_safe = False
    """If set, a batch may give it several summaries at once, each on its own thread."""
    for_other_languages: Reorderer | None = None
    """If set, this reorderer reads only English, and that one orders the rest."""
    _warned_of_caution = False

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return (self.reload, ()) if self.reload else super().__reduce_ex__(protocol)

    def __copy__(self) -> Self:
        """The copy shares the weights, which the way of pickling would load again."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def for_language(self, code: str) -> Reorderer:
        """The reorderer that orders text in this language."""
        if self.for_other_languages is None or find_language(code).is_english:
            return self
        return self.for_other_languages

    def arrange(self, task: Task) -> Arrangement:
        """Order two or more sentences."""
        raise NotImplementedError(f"{type(self).__name__} must implement `arrange`")

    def order(
        self,
        sentences: Iterable[object],
        *,
        keep_first: bool = False,
        documents: Articles = None,
        cautious: bool = False,
        standalone: bool = False,
    ) -> list[int]:
        """The input positions of the sentences, in reading order. See `reorder`."""
        options = Options(keep_first=keep_first, standalone=standalone)
        task = make_task(as_sentences(sentences), documents, options)
        return list(_solve(self, task, cautious).order)

    def reorder(
        self,
        sentences: Iterable[Item],
        *,
        keep_first: bool = False,
        documents: Articles = None,
        cautious: bool = False,
        standalone: bool = False,
    ) -> Ordering[Item]:
        """`documents` are the articles that the sentences were cut from.

        With `keep_first`, the input's first sentence stays first. With `cautious`, the input's
        order is kept if the model finds it plausible. With `standalone`, joint opens with a
        sentence that stands alone, and puts each reference after what it refers to.
        """
        options = Options(keep_first=keep_first, cautious=cautious, standalone=standalone)
        return reorder_with(self, sentences, documents, options)

    def reorder_many(
        self,
        summaries: Iterable[Iterable[Item]],
        *,
        keep_first: bool = False,
        documents: Iterable[Articles] | None = None,
        cautious: bool = False,
        standalone: bool = False,
        read_ahead: bool = False,
    ) -> Iterator[Ordering[Item]]:
        """Yield each summary's ordering in turn, so that memory stays flat.

        `documents` has a list of articles for each summary. A list is worked on by all the cores.
        So is an iterator with `read_ahead`; without it, its next summary may wait for this answer.
        """
        options = Options(keep_first=keep_first, cautious=cautious, standalone=standalone)

        def order_one(numbered: tuple[int, tuple[Any, Articles]]) -> Ordering[Item]:
            number, (sentences, articles) = numbered
            with located(f"summary {number}"):
                return reorder_with(self, sentences, articles, options)

        is_at_hand = isinstance(summaries, Sized) and isinstance(documents, Sized | None)
        return map_in_order(
            order_one,
            enumerate(_paired(summaries, documents), start=1),
            parallel=self.is_thread_safe and (is_at_hand or read_ahead),
        )

    def preferences(
        self, sentences: Iterable[object], *, documents: Articles = None
    ) -> Floats | None:
        """The probability that each row's sentence precedes each column's, if the model says."""
        import numpy as np

        task = make_task(as_sentences(sentences), documents)
        confidence, places = _solve(self, task).confidence, range(len(task.sentences))
        rows = []
        for first in places:
            rows.append([confidence(first, second) for second in places])
            if None in rows[-1]:
                return None
        return np.array(rows, dtype=float) if rows else None


class LearnedReorderer(Reorderer):
    """A trained model, which must not see the order in which it was given the sentences."""

    ignores_input_order = True
    is_thread_safe = True

    def __init__(self, name: str, max_sentences: int | None = None) -> None:
        self.name = name
        self.max_sentences = max_sentences


def reorder_with(
    reorderer: Reorderer,
    sentences: Iterable[Item],
    documents: Articles,
    options: Options,
    order: Sequence[int] | None = None,
) -> Ordering[Item]:
    """`Reorderer.reorder`, with the options in one object.

    Given an `order`, it is kept, and with `options.explain` the reorderer says how sure it is.
    """
    items = as_list(sentences)
    task = make_task(as_sentences(items), documents, options)
    if order is None:
        found = _solve(reorderer, task, options.cautious)
    elif options.explain:
        found = replace(_solve(reorderer, task), order=order)
    else:
        found = Arrangement(order)
    indices = list(found.order)
    return Ordering([items[index] for index in indices], indices, explain(task, found))


def _paired(
    summaries: Iterable[Any], documents: Iterable[Articles] | None
) -> Iterator[tuple[Any, Articles]]:
    if documents is None:
        for summary in records_of(summaries):
            is_row = isinstance(summary, Mapping) and "sentences" in summary
            yield (summary["sentences"], summary.get("documents")) if is_row else (summary, None)
        return
    missing = object()
    for summary, articles in zip_longest(summaries, documents, fillvalue=missing):
        if summary is missing or articles is missing or isinstance(articles, str | Document):
            raise InputError("`documents` needs one list of articles for each summary")
        yield summary, cast(Articles, articles)


def _solve(reorderer: Reorderer, task: Task, cautious: bool = False) -> Arrangement:
    """Call the hook, and hold its answer to the contract."""
    identity = list(range(len(task.sentences)))
    if len(identity) < 2:
        return Arrangement(identity)
    if task.cluster:
        reorderer = reorderer.for_language(task.cluster.language.code)
    if reorderer.ignores_input_order:
        _check_size(len(identity), reorderer.max_sentences, reorderer.name)
        canonical = canonical_order(task.sentences)
        found = reorderer.arrange(task.permuted(canonical)).restored(canonical)
    else:
        found = reorderer.arrange(task)
    if (indices := permutation_in(found.order, len(identity))) is None:
        raise InputError(
            f"the reorderer {reorderer.name!r} returned {found.order!r:.80}, "
            f"which is not a permutation of 0 to {identity[-1]}"
        )
    pinned = task.first
    if cautious and indices != identity:
        if found.confidence(indices[0], indices[1]) is None:
            _warn_of_caution(reorderer)
        elif _is_plausible([n for n in identity if n != pinned], indices, found.confidence):
            indices = identity
    indices.sort(key=lambda index: index != pinned)
    return Arrangement(
        indices,
        found.confidence,
        lambda a, b: KEPT_FIRST if a == pinned else found.reason(a, b),
    )


def _warn_of_caution(reorderer: Reorderer) -> None:
    if not reorderer._warned_of_caution:
        reorderer._warned_of_caution = True
        logger.warning("%r states no confidence, so it cannot be cautious.", reorderer.name)


def _is_plausible(given: list[int], proposed: list[int], confidence: Confidence) -> bool:
    """Whether the given order outscores most others, by the pairs that it is expected to get right.

    A long set is judged by evenly spaced sentences. A pair with no stated confidence counts as the
    `proposed` order has it.
    """
    import numpy as np

    judged = given[:: len(given) // (_MOST_JUDGED + 1) + 1]
    count, place = len(judged), {index: n for n, index in enumerate(proposed)}
    chances = np.array(
        [
            float(place[a] < place[b]) if (stated := confidence(a, b)) is None else stated
            for a, b in combinations(judged, 2)
        ]
    )
    # With so few orders, a rank would let the model move a sentence on the toss of a coin.
    if count <= _TOO_FEW_TO_RANK and (chances > 1 - _PLAUSIBLE).all():
        return True
    if count <= _MOST_ENUMERATED:
        others = np.array(list(permutations(range(count)))[1:])
    else:
        others = np.random.default_rng(0).random((_RANDOM_ORDERS, count))
    firsts, seconds = np.triu_indices(count, 1)
    gains = ((others[:, firsts] > others[:, seconds]) * (1 - 2 * chances)).sum(axis=1)
    return bool(np.mean(gains <= 0) >= _PLAUSIBLE)


def _check_size(count: int, limit: int | None, name: str) -> None:
    if limit is not None and count > limit:
        raise InputError(
            f"{count} sentences are more than the {limit} that {name!r} takes, because it scores "
            f"every pair; use the reorderer {DEFAULT_MODEL!r}, which takes any number, or raise "
            "--max-sentences (max_sentences in the library) if you can wait"
        )


Confidence = Callable[[int, int], float | None]
"""The probability that one input sentence precedes another, where the reorderer states one."""
Reason = Callable[[int, int], str | None]
"""Why one input sentence precedes another, in plain words."""

KEPT_FIRST = "Kept first on request"


def unstated(first: int, second: int) -> None:
    return None


@dataclass(frozen=True)
class Task:
    """Two or more sentences to put in order."""

    sentences: list[Sentence]
    """Each has the source, position and date at which it was found in the articles."""
    cluster: Collection | None = None
    """The articles, if any were given."""
    places: Sequence[list[Place]] = ()
    """Where each sentence stands in the cluster."""
    first: int | None = None
    """The sentence that will be put first, for a search that can allow for it."""
    standalone: bool = False
    """Whether each sentence must come after what it refers to."""

    @property
    def documents(self) -> list[Document]:
        """The articles that the sentences were cut from, the earliest first, if any were given."""
        return list(self.cluster.articles) if self.cluster else []

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(sentence.text for sentence in self.sentences)

    def mismatches(self) -> list[Mismatch | None]:
        """For each sentence, how it differs from the articles, if there are any."""
        if self.cluster is None:
            return [None] * len(self.sentences)
        return list(map(self.cluster.mismatch, self.sentences, self.places))

    def permuted(self, indices: Sequence[int]) -> Task:
        """The task of ordering these sentences, with `indices[k]` as the k-th."""
        return replace(
            self,
            sentences=[self.sentences[index] for index in indices],
            places=self.places and [self.places[index] for index in indices],
            first=indices.index(self.first) if self.first in indices else None,
        )


@dataclass(frozen=True)
class Arrangement:
    """The positions of a task's sentences in reading order, and what is known of each pair."""

    order: Iterable[int]
    confidence: Confidence = unstated
    reason: Reason = unstated

    def restored(self, indices: Sequence[int]) -> Arrangement:
        """Number the answer to `task.permuted(indices)` as the task itself was numbered."""
        places = {index: place for place, index in enumerate(indices)}
        return Arrangement(
            [indices[place] for place in self.order],
            lambda first, second: self.confidence(places[first], places[second]),
            lambda first, second: self.reason(places[first], places[second]),
        )


def make_task(sentences: list[Sentence], documents: Articles, options: Options = DEFAULTS) -> Task:
    """Find each sentence in the articles, if there are any."""
    task = Task(sentences, first=0 if options.keep_first else None, standalone=options.standalone)
    if (collection := as_collection(documents)) is None:
        return task
    places = [collection.find(sentence) for sentence in sentences]
    if (found := sum(map(bool, places))) < len(sentences) / 2 and not collection.has_warned:
        collection.has_warned = True
        logger.warning(
            "Only %d of %d sentences were found in the articles; are they the right ones? "
            "The rest are placed by their likeness to them, and by their text.",
            found,
            len(sentences),
        )
    traced = list(map(collection.traced, sentences, places))
    return replace(task, sentences=traced, cluster=collection, places=places)


def canonical_order(sentences: Sequence[Sentence]) -> list[int]:
    """An arbitrary order that depends on content alone.

    Models and tie-breaks work on this order. Working on the caller's would leak the answer
    whenever the input is already right. A hash, unlike the alphabet, favours no opening word.
    """

    def key(index: int) -> tuple[bytes, str]:
        sentence = sentences[index]
        digest = hashlib.sha256(sentence.text.encode(errors="replace")).digest()
        return digest, repr(sentence)

    return sorted(range(len(sentences)), key=key)


@dataclass(frozen=True)
class Placement:
    """One output sentence's origin and move. One that has a `mismatch` has no origin."""

    source: str | None
    position: int | None
    date: datetime.date | None
    index: int | None
    """Its place in the input, from 0. None for a sentence that editing brought in."""
    moved: int
    """By how many places; earlier is negative."""
    confidence: float | None
    """The model's probability that it belongs before the next one. None for the last."""
    reason: str | None = None
    """Why it does, in plain words."""
    mismatch: Mismatch | None = None
    """Set if articles were given, and none of them has the sentence word for word."""
    precedes: tuple[float | None, ...] = field(default=(), repr=False, compare=False)
    """The same probability for each later sentence, which the report's heat map shows."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "position": self.position,
            "date": self.date.isoformat() if self.date else None,
            "index": self.index,
            "moved": self.moved,
            "confidence": self.confidence,
            "reason": self.reason,
        } | ({"mismatch": self.mismatch.to_dict()} if self.mismatch else {})


def explain(task: Task, found: Arrangement) -> list[Placement]:
    """A placement for each sentence, in the order that was found."""
    order, mismatches = list(found.order), task.mismatches()

    def step(first: int, second: int) -> tuple[float | None, str | None]:
        sure, why = found.confidence(first, second), found.reason(first, second)
        if why == KEPT_FIRST:
            return None, why  # the model had no say, so its confidence would mislead
        # A reason may speak of where the articles have either sentence.
        is_unfounded = mismatches[first] or mismatches[second] or (sure is not None and sure < 0.5)
        return sure, None if is_unfounded else why

    placements = []
    is_mapped = len(order) <= MOST_SENTENCES_IN_A_REPORT
    for place, index in enumerate(order):
        own = Sentence("") if mismatches[index] else task.sentences[index]
        later = order[place + 1 : None if is_mapped else place + 2]
        sure, why = step(index, later[0]) if later else (None, None)
        placements.append(
            Placement(
                own.source,
                own.position,
                own.date,
                index,
                place - index,
                sure,
                why,
                mismatches[index],
                tuple(found.confidence(index, other) for other in later),
            )
        )
    return placements
