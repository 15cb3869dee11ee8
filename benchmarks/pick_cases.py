"""Turn the labels into steps: a summary so far, what came next, and which sentences had faults."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from benchmarks.editor_labels import Row
from reorder_summary.arrays import Flags, Floats
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.network import Table
from reorder_summary.editor.picking import FAULTS
from reorder_summary.editor.search import Beam
from reorder_summary.editor.shortlist import Shortlist
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.options import Budget
from reorder_summary.summarize.coverage import material_of
from reorder_summary.summarize.mending import material_for_editing
from reorder_summary.text.words import letters

ANY = "any"
"""A fault whose kind the labeller did not give."""
KINDS = (*FAULTS, ANY)
# A sentence has these wherever it stands, and the labellers marked every one that has them.
ANYWHERE = ("trivia", "junk", "overtaken")
CUTS = (*ANYWHERE, "unclear", "repeat")
"""The faults that the labellers of orders were asked for."""


@dataclass
class Step:
    state: Table
    context: Table
    """For each sentence, its features after the summary so far."""
    fits: Flags
    next: Floats
    """How much each sentence, and last of all stopping, should be the choice."""
    faults: NDArray[np.float32]
    weights: NDArray[np.float32]
    """Both are by sentence and kind of fault. A weight is 0 where the fault is unknown."""

    def mark(
        self, sentences: Flags | list[int], kinds: Sequence[str], faults: Row, weight: float
    ) -> None:
        for kind in kinds:
            marked = np.isin(np.arange(len(self.faults)), faults.get(kind, ()))
            self.faults[sentences, KINDS.index(kind)] = marked[sentences]
            self.weights[sentences, KINDS.index(kind)] = weight
        self.weights[:, -1] *= self.faults[:, -1]


@dataclass
class Example:
    source: str
    """The kind of label that it comes from."""
    cluster: str
    of_sentences: Table
    steps: list[Step] = field(default_factory=list)

    def step(self, shortlist: Shortlist, read: Sequence[int]) -> Step:
        count = len(shortlist.members)
        beam = Beam.of([read], count)
        state, _, *context = shortlist.after(beam)
        fits = shortlist.costs + shortlist.costs[list(read)].sum() <= shortlist.material.room
        faults, weights = np.zeros((2, count, len(KINDS)), np.float32)
        joined = Table.joined(context)[0]
        small = replace(joined, values=joined.values.astype(np.float32))
        fits &= beam.remaining[0]
        self.steps.append(Step(state[0, 0], small, fits, np.zeros(count + 1), faults, weights))
        return self.steps[-1]

    def follow(self, shortlist: Shortlist, summary: Sequence[int], weight: float) -> list[Step]:
        """An editor's summary, with a last step for stopping. None of its sentences has a fault."""
        steps = [self.step(shortlist, summary[:n]) for n in range(len(summary) + 1)]
        for step, chosen in zip(steps, summary, strict=False):
            step.next[chosen], step.fits[chosen] = weight, True
            step.mark([chosen], list(FAULTS), {}, weight)
        steps[-1].next[-1] = weight
        return steps


def shortlist_of(row: Row, collection: Collection | None) -> tuple[Shortlist, Row]:
    """With the labels numbered by it, since a sentence may have been lost."""
    texts = row["texts"]
    if given := [texts[n] for n in row.get("given", ()) if texts[n]]:
        words = row.get("words") or sum(len(text.split()) for text in given)
        material = material_for_editing(given, collection, words, DEFAULT_LANGUAGE)
    else:
        assert collection is not None
        candidates = Candidates(collection, cut_datelines=True, by_content=True)
        material = material_of(candidates, Budget(row.get("words")), row.get("query"))
    rows = {letters(t): n for n, t in reversed(list(enumerate(material.candidates.texts)))}
    rows |= dict(zip(map(letters, given), material.given, strict=True))
    found = [rows.get(letters(text or "")) for text in texts]
    members = list(dict.fromkeys(n for n in found if n is not None))

    def renumbered(numbers: Sequence[int]) -> list[int]:
        return list(
            dict.fromkeys(members.index(own) for n in numbers if (own := found[n]) is not None)
        )

    whole = [each for each in row.get("summaries", ()) if len(renumbered(each)) == len(each)]
    labels = {name: renumbered(row[name]) for name in ("openings", "order", "after") if name in row}
    faults = {kind: renumbered(marked) for kind, marked in row.get("faults", {}).items()}
    labels_by_place = labels | {"summaries": list(map(renumbered, whole)), "faults": faults}
    return Shortlist(material, members), labels_by_place


def example_of(source: str, row: Row, collection: Collection | None) -> Iterator[Example]:
    if not any(row["texts"]):
        return
    shortlist, labels = shortlist_of(row, collection)
    example, faults = Example(source, row["cluster"], shortlist.of_sentences), labels["faults"]
    everything = np.ones(len(shortlist.members), bool)
    for number, summary in enumerate(labels["summaries"]):
        steps = example.follow(shortlist, summary, 0.7 if number else 1)
        for step in steps[1:-1] if "faults" in row and not number else ():
            unused = ~np.isin(np.arange(len(everything)), summary)
            step.mark(unused, [*ANYWHERE, ANY], faults, 1 / len(steps))
    if openings := labels.get("openings"):
        step = example.step(shortlist, [])
        step.next[openings], step.fits[openings] = 0.7 / len(openings), True
        poor = [n for n in range(len(everything)) if n not in openings]
        step.mark(everything, ["opening"], {"opening": poor}, 0.5)
    if after := labels.get("after"):
        later = ~np.isin(np.arange(len(everything)), after)
        example.step(shortlist, after).mark(later, ["unclear", "repeat", *ANYWHERE], faults, 0.5)
    # A reader who marks a fault reads on, and an editor who cuts a sentence does not keep it.
    marked = {n for own in faults.values() for n in own}
    kept: list[int] = []
    for sentence in labels.get("order", ()):
        step = example.step(shortlist, kept)
        is_vague = sentence in faults.get(ANY, ())
        kinds = CUTS if source == "orders" else list(FAULTS)
        step.mark([sentence], [ANY] if is_vague else kinds, faults, 1)
        kept += [sentence] * (source == "readings" or sentence not in marked)
    if example.steps:
        yield example
