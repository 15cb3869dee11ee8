"""Turn pair preferences into one order.

Every decoder takes an antisymmetric matrix: `logits[i, j]` is the log-odds that i precedes j.
Ties go to the lower index, so callers number their sentences by content (`canonical_order`).
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from reorder_summary.arrays import Floats, probabilities
from reorder_summary.editor.search import cheapest_path
from reorder_summary.errors import InputError
from reorder_summary.reorder.task import Confidence, unstated

Decoder = Callable[[Floats], list[int]]

EXACT_UP_TO = 16
BEAM_WIDTH = 256


def topological(logits: Floats) -> list[int]:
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


def likelihood(logits: Floats) -> list[int]:
    """Maximise the summed log-probability of all pairs: exactly for summaries, by beam above."""
    # An order loses |logit| against the unreachable optimum for each pair that it contradicts.
    regret = np.maximum(-logits, 0.0)
    return cheapest_path(
        len(logits),
        # einsum stays off BLAS, whose sums can vary with the number of threads.
        lambda beam: np.einsum("sj,ij->si", beam.remaining, regret),
        width=None if len(logits) <= EXACT_UP_TO else BEAM_WIDTH,
        last_matters=False,
    )


DECODERS: dict[str, Decoder] = {"topological": topological, "likelihood": likelihood}


def find_decoder(name: str) -> Decoder:
    if name not in DECODERS:
        raise InputError(f"unknown decoder {name!r}; choose from {', '.join(DECODERS)}")
    return DECODERS[name]


def confidence_from(logits: Floats | None) -> Confidence:
    """The same preferences as probabilities, if the model has any."""
    if logits is None:
        return unstated
    known = probabilities(logits)
    return lambda first, second: float(known[first, second])
