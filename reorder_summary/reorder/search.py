"""Search for the cheapest order, by dynamic programming over the set of items still to place."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

StepCosts = Callable[[NDArray[np.bool_], NDArray[np.intp]], NDArray[np.float64]]
"""The cost of placing each item next in each state, given its remaining items and its last one."""

# Candidates examined for each one kept; the rest of them reach a state that is already there.
_OVERSAMPLING = 4


def cheapest_order(
    count: int, step_costs: StepCosts, *, width: int | None, last_matters: bool
) -> list[int]:
    """Exact if `width` is None, else a beam search. The last item is -1 before the first step."""
    remaining = np.ones((1, count), dtype=bool)
    last = np.array([-1], dtype=np.intp)
    costs = np.zeros(1)
    steps = []
    for _ in range(count):
        parents, choices = np.nonzero(remaining)
        candidates = costs[parents] + step_costs(remaining, last)[parents, choices]
        ranked = np.argsort(candidates, kind="stable")[: _OVERSAMPLING * width if width else None]
        sets = remaining[parents[ranked]]
        sets[np.arange(len(ranked)), choices[ranked]] = False
        states = np.packbits(sets, axis=1)
        if last_matters:
            states = np.hstack([states, choices[ranked, None].view(np.uint8)])
        _, cheapest = np.unique(states.view(f"V{states.shape[1]}").ravel(), return_index=True)
        cheapest = np.sort(cheapest)[:width]
        kept = ranked[cheapest]
        remaining, last, costs = sets[cheapest], choices[kept], candidates[kept]
        steps.append((parents[kept], last))
    order, state = [], 0
    for parents, choices in reversed(steps):
        order.append(int(choices[state]))
        state = parents[state]
    return order[::-1]
