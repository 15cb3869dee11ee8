from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reorder_summary.editor.search import Beam, cheapest_path

sizes, seeds = st.integers(1, 6), st.integers(0, 10**6)


def cost_of(path, steps):
    """The last row of `steps` is for the first item, and a further column is for stopping."""
    return sum(steps[a, b] for a, b in pairwise([-1, *path]))


def search(steps, width=None):
    return cheapest_path(len(steps) - 1, lambda beam: steps[beam.last], width=width)


@given(sizes, seeds)
def test_the_exact_search_matches_brute_force(size, seed):
    steps = np.random.default_rng(seed).normal(size=(size + 1, size))
    best = min(permutations(range(size)), key=lambda path: cost_of(path, steps))
    assert search(steps) == list(best)


@given(sizes, seeds)
def test_it_stops_where_brute_force_does(size, seed):
    steps = np.random.default_rng(seed).normal(size=(size + 1, size + 1))
    paths = (path for length in range(size + 1) for path in permutations(range(size), length))
    assert search(steps) == list(min(paths, key=lambda path: cost_of([*path, size], steps)))


@given(sizes, seeds)
def test_a_cost_may_depend_on_the_set_that_is_left(size, seed):
    regret = np.random.default_rng(seed).random((size, size))
    best = min(permutations(range(size)), key=lambda p: np.triu(regret[np.ix_(p, p)]).sum())
    found = cheapest_path(
        size, lambda beam: beam.remaining @ regret.T, width=None, last_matters=False
    )
    assert found == list(best)


def test_a_wider_beam_sees_past_a_cheap_first_step():
    steps = np.array([[0, 9], [0, 0], [0, 1.0]])
    assert (search(steps, width=1), search(steps, width=2)) == ([0, 1], [1, 0])


def test_a_step_of_infinite_cost_is_never_taken():
    steps = np.full((4, 4), -1.0)
    steps[:, 1] = np.inf
    assert search(steps) == [0, 2]


@pytest.mark.parametrize("width", [None, 1, 8])
def test_ties_go_to_the_lower_index(width):
    assert search(np.zeros((6, 5)), width) == [0, 1, 2, 3, 4]


def test_a_narrow_beam_places_every_item_of_a_long_set():
    steps = np.random.default_rng(0).random((301, 300))
    assert sorted(search(steps, width=2)) == list(range(300))


def test_a_beam_knows_what_is_left_and_what_came_last():
    beam = Beam.of([[2, 0], [1, 2]], 3)
    assert beam.remaining.tolist() == [[False, True, False], [True, False, False]]
    assert (beam.last.tolist(), Beam.of([[]], 3).last.tolist()) == ([0, 2], [-1])
