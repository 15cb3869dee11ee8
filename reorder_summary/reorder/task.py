"""What a reorderer is asked, what it answers, and how that answer is explained."""

from __future__ import annotations

import datetime
import hashlib
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from reorder_summary.collection.articles import Articles, Collection, as_collection
from reorder_summary.collection.matching import Mismatch, Place
from reorder_summary.limits import MOST_SENTENCES_IN_A_REPORT
from reorder_summary.options import DEFAULTS, Options
from reorder_summary.types import Document, Sentence

logger = logging.getLogger(__name__)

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
