"""The reorderer interface."""

from __future__ import annotations

import hashlib
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, SupportsIndex, TypeVar

from reorder_summary.errors import InputError, located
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

    def order(self, sentences: Iterable[object]) -> list[int]:
        """The input positions of the sentences, in reading order."""
        converted = as_sentences(sentences)
        identity = list(range(len(converted)))
        if len(converted) < 2:
            return identity
        answer = self._order(converted)
        try:
            indices = [operator.index(index) for index in answer]
        except TypeError:
            indices = []
        if sorted(indices) != identity:
            raise InputError(
                f"the reorderer {self.name!r} returned {answer!r:.80}, "
                f"which is not a permutation of 0 to {identity[-1]}"
            )
        return indices

    def reorder(self, sentences: Iterable[Item]) -> Ordering[Item]:
        items = as_list(sentences)
        indices = self.order(items)
        return Ordering([items[index] for index in indices], indices)

    def reorder_many(self, summaries: Iterable[Iterable[Item]]) -> Iterator[Ordering[Item]]:
        """Yield each summary's ordering as it is made, so that memory stays flat."""
        for number, sentences in enumerate(summaries, start=1):
            with located(f"summary {number}"):
                ordering = self.reorder(sentences)
            yield ordering

    def preferences(self, sentences: Iterable[object]) -> Logits | None:
        """The probability that each row's sentence precedes each column's, if the model says."""
        return None


def check_size(count: int, limit: int | None, name: str) -> None:
    if limit is not None and count > limit:
        raise InputError(
            f"{count} sentences are more than the {limit} that {name!r} takes, because it scores "
            "every pair; raise --max-sentences (max_sentences in the library) if you can wait"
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
