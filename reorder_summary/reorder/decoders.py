"""Turn pair preferences into one order.

Every decoder takes an antisymmetric matrix: `logits[i, j]` is the log-odds that i precedes j.
Ties go to the lower index, so callers number their sentences by content (`canonical_order`).
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from reorder_summary.errors import InputError
from reorder_summary.reorder.search import cheapest_order

Logits = NDArray[np.float64]
Decoder = Callable[[Logits], list[int]]

EXACT_UP_TO = 16
BEAM_WIDTH = 256
PATH_BEAM_WIDTH = 64
SUCCESSION_REWARD = 0.3


def probabilities(logits: Logits) -> Logits:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def topological(logits: Logits) -> list[int]:
    """Sort topologically (Prabhumoye et al. 2020), giving up the least confident edges first.

    The published decoder breaks cycles by depth-first search, which depends on the numbering.
    """
    rows, columns = np.triu_indices(len(logits), 1)
    reaches = np.eye(len(logits), dtype=bool)
    for edge in np.argsort(-np.abs(logits[rows, columns]), kind="stable"):
        first, second = int(rows[edge]), int(columns[edge])
        if logits[first, second] < 0:
            first, second = second, first
        if not reaches[second, first] and not reaches[first, second]:
            reaches[reaches[:, first]] |= reaches[second].copy()
    # Every two sentences are now joined by a path, so the earlier of them reaches more.
    return list(np.argsort(-reaches.sum(axis=1)).tolist())


def likelihood(logits: Logits) -> list[int]:
    """Maximise the summed log-probability of all pairs: exactly for summaries, by beam above."""
    # An order loses |logit| against the unreachable optimum for each pair that it contradicts.
    regret = np.maximum(-logits, 0.0)
    return cheapest_order(
        len(logits),
        # einsum stays off BLAS, whose sums can vary with the number of threads.
        lambda remaining, last: np.einsum("sj,ij->si", remaining, regret),
        width=None if len(logits) <= EXACT_UP_TO else BEAM_WIDTH,
        last_matters=False,
    )


def best_path(
    logits: Logits,
    succession: Logits,
    first: int | None = None,
    weight: float = SUCCESSION_REWARD,
    reader_costs: tuple[Logits, Logits] | None = None,
) -> list[int]:
    """Beam search for the fewest pairs expected to be wrong, rewarding likely neighbours.

    `reader_costs` add to the cost of each pair's order, and of each step.
    """
    regret = np.maximum(1 - 2 * probabilities(logits), 0.0)
    others = np.where(np.eye(len(logits), dtype=bool), -np.inf, succession)
    surprise = np.logaddexp.reduce(others, axis=1, keepdims=True) - succession
    # The last row is read before any sentence is placed.
    opening = np.zeros(len(logits)) if first is None else np.full(len(logits), np.inf)
    opening[first or 0] = 0
    steps = np.vstack([weight * surprise, opening])
    if reader_costs:
        regret, steps = regret + reader_costs[0], steps + reader_costs[1]
    return cheapest_order(
        len(logits),
        lambda remaining, last: np.einsum("sj,ij->si", remaining, regret) + steps[last],
        width=PATH_BEAM_WIDTH,
        last_matters=True,
    )


DECODERS: dict[str, Decoder] = {"topological": topological, "likelihood": likelihood}


def find_decoder(name: str) -> Decoder:
    if name not in DECODERS:
        raise InputError(f"unknown decoder {name!r}; choose from {', '.join(DECODERS)}")
    return DECODERS[name]
