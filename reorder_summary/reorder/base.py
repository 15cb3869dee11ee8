"""The reorderer interface."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations, zip_longest
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex, TypeVar, cast

from reorder_summary.batching import map_in_order
from reorder_summary.collection.articles import Articles
from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import find_language
from reorder_summary.licensing import DEFAULT_MODEL
from reorder_summary.options import Options
from reorder_summary.reorder.task import (
    KEPT_FIRST,
    Arrangement,
    Confidence,
    Placement,
    Task,
    canonical_order,
    explain,
    make_task,
)
from reorder_summary.types import Document, as_list, as_sentences, permutation_in, records_of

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
