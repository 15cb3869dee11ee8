"""The reorderer interface."""

from __future__ import annotations

import hashlib
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Protocol, SupportsIndex, TypeVar

from reorder_summary.errors import InputError, located
from reorder_summary.reorder.explanation import Confidence, Placement, explain, no_confidence
from reorder_summary.text.types import Sentence, as_list, as_sentences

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


class Reorderer(ABC):
    """Puts sentences in order. It never drops, merges or edits one."""

    name: str
    reload: Callable[[], Reorderer] | None = None
    """How to load it again. A model is pickled as this, and not as its weights."""

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return (self.reload, ()) if self.reload else super().__reduce_ex__(protocol)

    @abstractmethod
    def _order(self, sentences: list[Sentence]) -> Iterable[int]:
        """Order two or more sentences."""

    def _arrange(
        self, sentences: list[Sentence], keep_first: bool
    ) -> tuple[Iterable[int], Confidence]:
        """For a reorderer that can allow for a pinned first sentence, or say how sure it is."""
        return self._order(list(sentences)), no_confidence  # a plug-in may change its list

    def _checked(self, sentences: list[Sentence], keep_first: bool) -> tuple[list[int], Confidence]:
        identity = list(range(len(sentences)))
        if len(sentences) < 2:
            return identity, no_confidence
        answer, confidence = self._arrange(sentences, keep_first)
        try:
            indices = [operator.index(index) for index in answer]
        except TypeError:
            indices = []
        if sorted(indices) != identity:
            raise InputError(
                f"the reorderer {self.name!r} returned {answer!r:.80}, "
                f"which is not a permutation of 0 to {identity[-1]}"
            )
        if keep_first:
            indices.sort(key=lambda index: index != 0)
        return indices, confidence

    def order(self, sentences: Iterable[object], *, keep_first: bool = False) -> list[int]:
        """The input positions of the sentences, in reading order."""
        return self._checked(as_sentences(sentences), keep_first)[0]

    def reorder(self, sentences: Iterable[Item], *, keep_first: bool = False) -> Ordering[Item]:
        """With `keep_first`, the input's first sentence stays first."""
        items = as_list(sentences)
        converted = as_sentences(items)
        indices, confidence = self._checked(converted, keep_first)
        explanation = explain(converted, indices, confidence)
        return Ordering([items[index] for index in indices], indices, explanation)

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
        return None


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
