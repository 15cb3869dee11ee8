"""The reorderer interface."""

from __future__ import annotations

import hashlib
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, Protocol, SupportsIndex, TypeVar

from reorder_summary.errors import InputError, located
from reorder_summary.reorder.explanation import Placement, explain
from reorder_summary.reorder.task import Arrangement, Task
from reorder_summary.types import Sentence, as_list, as_sentences

if TYPE_CHECKING:
    from reorder_summary.reorder.decoders import Logits

Item = TypeVar("Item")
Pair = tuple[str, str]


class SupportsOrder(Protocol):
    """All that a plug-in needs."""

    def order(self, sentences: Sequence[Sentence]) -> list[int]: ...


@dataclass(frozen=True)
class Ordering(Generic[Item]):
    """The caller's own objects, reordered: `sentences[k]` was at `indices[k]` in the input."""

    sentences: list[Item]
    indices: list[int]
    explanation: list[Placement] = field(default_factory=list, repr=False, compare=False)
    """For each of `sentences`: its origin, its move, and the confidence in the next step."""


class Reorderer:
    """Puts sentences in order. It never drops, merges or edits one.

    A subclass implements `arrange`, or `_order` if the sentences are all that it needs.
    """

    name: str
    reload: Callable[[], Reorderer] | None = None
    """How to load it again. A model is pickled as this, and not as its weights."""
    max_sentences: int | None = None
    ignores_input_order = False
    """If set, `arrange` is handed the sentences in `canonical_order`."""

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return (self.reload, ()) if self.reload else super().__reduce_ex__(protocol)

    def arrange(self, task: Task) -> Arrangement:
        """The hook behind every public call."""
        return Arrangement(self._order(list(task.sentences)))  # a plug-in may change its list

    def _order(self, sentences: list[Sentence]) -> Iterable[int]:
        raise NotImplementedError(f"{type(self).__name__} must implement `arrange` or `_order`")

    def order(self, sentences: Iterable[object], *, keep_first: bool = False) -> list[int]:
        """The input positions of the sentences, in reading order."""
        return self.reorder(sentences, keep_first=keep_first).indices

    def reorder(self, sentences: Iterable[Item], *, keep_first: bool = False) -> Ordering[Item]:
        """With `keep_first`, the input's first sentence stays first."""
        items = as_list(sentences)
        task = Task(as_sentences(items), first=0 if keep_first else None)
        found = _solve(self, task)
        indices = list(found.order)
        return Ordering([items[i] for i in indices], indices, explain(task.sentences, found))

    def reorder_many(
        self, summaries: Iterable[Iterable[Item]], *, keep_first: bool = False
    ) -> Iterator[Ordering[Item]]:
        """Yield each summary's ordering as it is made, so that memory stays flat."""
        for number, sentences in enumerate(summaries, start=1):
            with located(f"summary {number}"):
                ordering = self.reorder(sentences, keep_first=keep_first)
            yield ordering

    def preferences(self, sentences: Iterable[object]) -> Logits | None:
        """The probability that each row's sentence precedes each column's, if the model says."""
        import numpy as np

        task = Task(as_sentences(sentences))
        confidence, places = _solve(self, task).confidence, range(len(task.sentences))
        rows = []
        for first in places:
            rows.append([confidence(first, second) for second in places])
            if None in rows[-1]:
                return None
        return np.array(rows, dtype=float) if rows else None


def _solve(reorderer: Reorderer, task: Task) -> Arrangement:
    """Call the hook, and hold its answer to the contract."""
    identity = list(range(len(task.sentences)))
    if len(identity) < 2:
        return Arrangement(identity)
    if reorderer.ignores_input_order:
        check_size(len(identity), reorderer.max_sentences, reorderer.name)
        canonical = canonical_order(task.sentences)
        found = reorderer.arrange(task.permuted(canonical)).restored(canonical)
    else:
        found = reorderer.arrange(task)
    try:
        indices = [operator.index(index) for index in found.order]
    except TypeError:
        indices = []
    if sorted(indices) != identity:
        raise InputError(
            f"the reorderer {reorderer.name!r} returned {found.order!r:.80}, "
            f"which is not a permutation of 0 to {identity[-1]}"
        )
    indices.sort(key=lambda index: index != task.first)
    return replace(found, order=indices)


def check_size(count: int, limit: int | None, name: str) -> None:
    if limit is not None and count > limit:
        raise InputError(
            f"{count} sentences are more than the {limit} that {name!r} takes, because it scores "
            "every pair; use the reorderer 'joint', which takes any number, or raise "
            "--max-sentences (max_sentences in the library) if you can wait"
        )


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
