"""Turn pair preferences into one order.

Every decoder takes an antisymmetric matrix: `logits[i, j]` is the log-odds that i precedes j.
Ties go to the lower index, so callers number their sentences by content (`canonical_order`).
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from reorder_summary.errors import InputError

Logits = NDArray[np.float64]
Decoder = Callable[[Logits], list[int]]

EXACT_UP_TO = 16
BEAM_WIDTH = 256


def topological(logits: Logits) -> list[int]:
    """Sort topologically (Prabhumoye et al. 2020), giving up the least confident edges first.

    The published decoder breaks cycles by depth-first search, which depends on the numbering.
    """
    import networkx as nx

    count = len(logits)
    rows, columns = np.triu_indices(count, 1)
    graph = nx.DiGraph()
    graph.add_nodes_from(range(count))
    reaches = np.eye(count, dtype=bool)
    for edge in np.argsort(-np.abs(logits[rows, columns]), kind="stable"):
        first, second = int(rows[edge]), int(columns[edge])
        if logits[first, second] < 0:
            first, second = second, first
        if not reaches[second, first] and not reaches[first, second]:
            graph.add_edge(first, second)
            reaches[reaches[:, first]] |= reaches[second].copy()
    return list(nx.topological_sort(graph))


def likelihood(logits: Logits) -> list[int]:
    """Maximise the summed log-probability of all pairs: exactly for summaries, by beam above."""
    # An order loses |logit| against the unreachable optimum for each pair that it contradicts.
    regret = np.maximum(-logits, 0.0)
    return _best_order(regret, None if len(logits) <= EXACT_UP_TO else BEAM_WIDTH)


def _best_order(regret: Logits, width: int | None) -> list[int]:
    """Dynamic programming over the sets still to place, keeping `width` sets (or all) a step."""
    count = len(regret)
    remaining = np.ones((1, count), dtype=bool)
    costs = np.zeros(1)
    steps = []
    for _ in range(count):
        parents, choices = np.nonzero(remaining)
        # einsum stays off BLAS, whose sums can vary with the number of threads.
        step_costs = np.einsum("sj,ij->si", remaining, regret)
        candidates = costs[parents] + step_costs[parents, choices]
        ranked = np.argsort(candidates, kind="stable")[: 4 * width if width else None]
        sets = remaining[parents[ranked]]
        sets[np.arange(len(ranked)), choices[ranked]] = False
        packed = np.packbits(sets, axis=1)
        _, cheapest = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_index=True)
        cheapest = np.sort(cheapest)[:width]
        kept = ranked[cheapest]
        remaining, costs = sets[cheapest], candidates[kept]
        steps.append((parents[kept], choices[kept]))
    order, state = [], 0
    for parents, choices in reversed(steps):
        order.append(int(choices[state]))
        state = parents[state]
    return order[::-1]


DECODERS: dict[str, Decoder] = {"topological": topological, "likelihood": likelihood}


def find_decoder(name: str) -> Decoder:
    if name not in DECODERS:
        raise InputError(f"unknown decoder {name!r}; choose from {', '.join(DECODERS)}")
    return DECODERS[name]
