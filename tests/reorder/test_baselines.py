from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reorder_summary import load_reorderer
from reorder_summary.reorder.baselines import SimilarityOrder


def reorderer_of(matrix):
    def similarities(sentences):
        numbers = [int(sentence.text) for sentence in sentences]
        return matrix[np.ix_(numbers, numbers)]

    return SimilarityOrder(similarities)


@given(st.integers(2, 6), st.integers(0, 10**6))
def test_it_finds_the_best_path(size, seed):
    noise = np.random.default_rng(seed).normal(size=(size, size))
    matrix = noise + noise.T
    best = max(permutations(range(size)), key=lambda o: sum(matrix[p] for p in pairwise(o)))
    assert tuple(reorderer_of(matrix).order(map(str, range(size)))) in (best, best[::-1])


def test_the_beam_finds_a_long_chain():
    chain = list(range(30))
    found = reorderer_of(np.eye(30, k=1) + np.eye(30, k=-1)).order(map(str, chain))
    assert found in (chain, chain[::-1])


@pytest.mark.parametrize("weight", [0, 0.8])
def test_it_maximises_the_metric_whatever_the_input_order(metric, story, weight):
    reorderer = load_reorderer("similarity", metric=metric, lambda_=weight)
    found = reorderer.reorder(story).sentences
    ceiling = max(metric.score(order).at(weight) for order in permutations(story))
    assert metric.score(found).at(weight) == pytest.approx(ceiling)
    assert reorderer.reorder(story[::-1]).sentences == found
