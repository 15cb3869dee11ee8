"""The one search: it grows sequences a step at a time, and keeps the cheapest."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reorder_summary.arrays import Flags, Floats

# Candidates examined for each one kept; the rest of them reach a state that is already there.
_OVERSAMPLING = 4


@dataclass(frozen=True)
class Beam:
    """Sequences of one length, a row for each."""

    paths: NDArray[np.intp]
    remaining: Flags

    @classmethod
    def of(cls, paths: object, count: int) -> Beam:
        steps = np.array(paths, np.intp)
        remaining = np.ones((len(steps), count), bool)
        np.put_along_axis(remaining, steps, False, axis=1)
        return cls(steps, remaining)

    @property
    def length(self) -> int:
        return int(self.paths.shape[1])

    @property
    def last(self) -> NDArray[np.intp]:
        """Each sequence's last item, which is -1 before the first step."""
        return self.paths[:, -1] if self.length else np.full(len(self.paths), -1, np.intp)


def cheapest_path(
    count: int,
    step_costs: Callable[[Beam], Floats],
    *,
    width: int | None,
    last_matters: bool = True,
) -> list[int]:
    """Exact if `width` is None, and otherwise a beam search. Ties go to the lower index.

    `step_costs` gives the cost of adding each item to each sequence, or infinity if it may not be
    added. One more column, if there is one, is the cost of stopping. Without it, all are placed.
    """
    beam, costs = Beam.of([[]], count), np.zeros(1)
    best: list[int] = []
    least = np.inf
    while True:
        totals = costs[:, None] + step_costs(beam)
        if totals.shape[1] > count and totals[:, count].min() < least:
            best, least = beam.paths[totals[:, count].argmin()].tolist(), totals[:, count].min()
        parents, choices = np.nonzero(beam.remaining & np.isfinite(totals[:, :count]))
        if not len(parents):
            return best
        candidates = totals[parents, choices]
        ranked = np.argsort(candidates, kind="stable")[: _OVERSAMPLING * width if width else None]
        sets = beam.remaining[parents[ranked]]
        sets[np.arange(len(ranked)), choices[ranked]] = False
        states = np.packbits(sets, axis=1)
        if last_matters:
            states = np.hstack([states, choices[ranked, None].view(np.uint8)])
        _, cheapest = np.unique(states.view(f"V{states.shape[1]}").ravel(), return_index=True)
        cheapest = np.sort(cheapest)[:width]
        kept = ranked[cheapest]
        beam = Beam(np.column_stack([beam.paths[parents[kept]], choices[kept]]), sets[cheapest])
        costs = candidates[kept]
        if beam.length == count and totals.shape[1] == count:
            return list(beam.paths[0].tolist())
