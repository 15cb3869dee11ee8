from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reorder_summary.reorder import pairwise
from reorder_summary.reorder.pairwise import DECODERS, likelihood, topological

seeds = st.integers(0, 10**6)


def random_logits(size, seed):
    noise = np.random.default_rng(seed).normal(size=(size, size))
    return noise - noise.T


def log_probability(order, logits):
    return -sum(np.logaddexp(0, -logits[i, j]) for i, j in combinations(order, 2))


@pytest.mark.parametrize("decode", DECODERS.values())
@pytest.mark.parametrize("size", [1, 2, 9, 16, 17, 70])
def test_consistent_preferences_give_their_order(decode, size):
    rank = np.random.default_rng(size).permutation(size)
    logits = np.sign(rank[None, :] - rank[:, None]) * np.abs(random_logits(size, 0))
    assert decode(logits) == np.argsort(rank).tolist()


def test_topological_gives_up_the_least_confident_edge():
    cycle = np.array([[0, 1, -3], [-1, 0, 2], [3, -2, 0]], dtype=float)
    assert topological(cycle) == [1, 2, 0]


@given(st.integers(2, 6), seeds)
def test_likelihood_matches_brute_force(size, seed):
    logits = random_logits(size, seed)
    best = max(permutations(range(size)), key=lambda order: log_probability(order, logits))
    assert likelihood(logits) == list(best)


def test_the_beam_comes_close_to_the_exact_answer(monkeypatch):
    logits = random_logits(14, 0)
    exact = log_probability(likelihood(logits), logits)
    monkeypatch.setattr(pairwise, "EXACT_UP_TO", 0)
    assert exact - 2 < log_probability(likelihood(logits), logits) <= exact


@pytest.mark.parametrize("decode", DECODERS.values())
@given(size=st.integers(1, 11), seed=seeds)
def test_ties_and_cycles_still_give_a_permutation(decode, size, seed):
    assert sorted(decode(np.round(random_logits(size, seed)))) == list(range(size))
