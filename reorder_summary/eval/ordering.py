"""Compare a predicted order with the right one.

Every function takes `order`, where `order[k]` is the true position of the sentence placed k-th.
"""

from __future__ import annotations

from bisect import bisect, insort
from collections.abc import Sequence

METRICS = ("tau", "pmr", "accuracy", "lcs", "first", "last")


def kendall_tau(order: Sequence[int]) -> float:
    seen: list[int] = []
    inversions = 0
    for position in order:
        inversions += len(seen) - bisect(seen, position)
        insort(seen, position)
    return 1 - 4 * inversions / (len(order) * (len(order) - 1))


def longest_common_subsequence(order: Sequence[int]) -> int:
    """Against 0, 1, 2, ..., this is the longest increasing subsequence."""
    tails: list[int] = []
    for position in order:
        slot = bisect(tails, position)
        tails[slot : slot + 1] = [position]
    return len(tails)


def tallies(order: Sequence[int]) -> dict[str, tuple[float, int]]:
    """Each metric's numerator and denominator, to be summed over texts.

    Accuracy and LCS are pooled over sentences and the rest averaged over texts, as in the code
    of Prabhumoye et al. (2020), so that figures compare with published ones.
    """
    size = len(order)
    in_place = sum(position == k for k, position in enumerate(order))
    return {
        "tau": (kendall_tau(order), 1),
        "pmr": (float(in_place == size), 1),
        "accuracy": (in_place, size),
        "lcs": (longest_common_subsequence(order), size),
        "first": (float(order[0] == 0), 1),
        "last": (float(order[-1] == size - 1), 1),
    }
