import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from reorder_summary import Sentence, evaluate_ordering, load_reorderer
from reorder_summary.eval.metrics import estimate, kendall_tau, tallies


def test_metrics_worked_out_by_hand():
    # Two of ten pairs are inverted; only sentence 0 is in place; 0 1 3 is a longest subsequence.
    assert tallies([0, 2, 1, 4, 3]) == {
        "tau": (pytest.approx(0.6), 1),
        "pmr": (0, 1),
        "accuracy": (1, 5),
        "lcs": (3, 5),
        "first": (1, 1),
        "last": (0, 1),
    }


@given(st.integers(2, 30).flatmap(lambda size: st.permutations(range(size))))
def test_tau_matches_scipy(order):
    assert kendall_tau(order) == pytest.approx(stats.kendalltau(order, sorted(order)).statistic)


def test_accuracy_and_lcs_are_pooled_over_sentences_and_the_rest_over_texts():
    right = [Sentence(str(k), position=k) for k in range(4)]
    backwards = [Sentence("a", position=1), Sentence("b", position=0)]
    result = evaluate_ordering(load_reorderer("position").order, [right, ["Alone."], backwards])
    assert result.skipped == 1
    assert {name: found.value for name, found in result.metrics.items()} == pytest.approx(
        {"tau": 0, "pmr": 0.5, "accuracy": 4 / 6, "lcs": 5 / 6, "first": 0.5, "last": 0.5}
    )


def test_the_input_is_shuffled_by_the_seed():
    texts, keep = [list("abcdefgh")] * 300, load_reorderer("original").order
    result = evaluate_ordering(keep, texts)
    assert abs(result.metrics["tau"].value) < 0.05
    assert result == evaluate_ordering(keep, texts) != evaluate_ordering(keep, texts, seed=1)


def test_the_interval_agrees_with_the_standard_error():
    values = np.random.default_rng(0).normal(size=400)
    found = estimate(values)
    assert found.low < found.value == pytest.approx(values.mean())
    assert found.high - found.low == pytest.approx(2 * 1.96 * stats.sem(values), rel=0.1)
