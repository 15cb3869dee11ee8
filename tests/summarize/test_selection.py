import numpy as np
import pytest

from reorder_summary import InputError
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.options import Budget
from reorder_summary.summarize.selection import select


def candidates(texts):
    return Candidates(Collection.of_sentences(texts))


def pick(texts, **budget):
    """Select from texts given best first."""
    return select(candidates(texts), -np.arange(len(texts), dtype=float), Budget(**budget))


def of_length(*lengths):
    return [" ".join(f"w{i}x{k}" for k in range(length)) for i, length in enumerate(lengths)]


def test_a_word_budget_passes_over_what_does_not_fit_and_over_scraps():
    assert pick(of_length(20, 15, 2, 9, 9), words=31) == [0, 3]


def test_the_default_is_100_words():
    assert pick(of_length(50, 50, 10)) == [0, 1]


def test_there_is_always_one_sentence():
    assert pick(of_length(20, 15), words=3) == [0]
    assert pick(of_length(20, 3), words=3) == [1]
    assert pick(of_length(5, 5), ratio=0.01) == [0]


def test_sentence_and_ratio_budgets():
    assert pick(of_length(*[60] * 10), sentences=4) == [0, 1, 2, 3]
    assert pick(of_length(*[60] * 10), ratio=0.3) == [0, 1, 2]


def test_the_best_come_back_in_source_order():
    assert select(
        candidates(of_length(5, 5, 5)), np.array([2.0, 1.0, 3.0]), Budget(sentences=2)
    ) == [0, 2]


def test_repeats_and_near_repeats_are_never_picked():
    texts = [
        "The mayor closed the harbour bridge on Monday.",
        "On Monday, the mayor closed the old harbour bridge.",
        "So it is.",
        "So it is!",
    ]
    assert pick(texts, sentences=4) == [0, 2]


def test_an_overlapping_sentence_waits_its_turn():
    texts = ["Talks failed.", "Talks resumed.", "Snow fell."]
    assert pick(texts, sentences=2) == [0, 2]
    assert pick(texts, sentences=3) == [0, 1, 2]


@pytest.mark.parametrize(
    "budget",
    [{"words": 0}, {"sentences": 1.5}, {"ratio": 2}, {"ratio": np.nan}, {"words": 5, "ratio": 1}],
)
def test_bad_budgets(budget):
    with pytest.raises(InputError, match=next(iter(budget))):
        Budget(**budget)
