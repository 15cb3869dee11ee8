import random
from itertools import permutations

import pytest

from reorder_summary import Arrangement, Reorderer, load_reorderer


class Counting(Reorderer):
    """Puts numbers in order, and is equally sure of every pair within its reach."""

    name = "counting"
    ignores_input_order = True

    def __init__(self, sure, reach=1000):
        self.sure, self.reach = sure, reach

    def arrange(self, task):
        values = [int(sentence.text) for sentence in task.sentences]

        def confidence(a, b):
            if abs(values[a] - values[b]) > self.reach:
                return None
            return self.sure if values[a] < values[b] else 1 - self.sure

        order = sorted(range(len(values)), key=values.__getitem__)
        return Arrangement(order, confidence, lambda a, b: "it is smaller")


def cautiously(numbers, sure=0.9, reach=1000, **options):
    ordering = Counting(sure, reach).reorder(list(map(str, numbers)), cautious=True, **options)
    return list(map(int, ordering.sentences))


def test_an_order_is_kept_whole_or_replaced_whole():
    assert cautiously([1, 0, 2, 3, 5, 4, 6, 7]) == [1, 0, 2, 3, 5, 4, 6, 7]
    assert cautiously([4, 5, 6, 7, 0, 1, 2, 3]) == list(range(8))


def test_the_best_fifth_of_all_orders_are_kept():
    kept = [order for order in permutations(range(5)) if cautiously(order) == list(order)]
    assert len(kept) == 1 + 4 + 9 + 15, "those with up to three pairs the wrong way round"


@pytest.mark.parametrize("given", [[1, 0], [2, 1, 0]])
def test_two_or_three_sentences_move_only_if_the_model_is_sure(given):
    assert cautiously(given, sure=0.7) == given
    assert cautiously(given, sure=0.9) == sorted(given)


def test_a_model_with_no_opinion_moves_nothing():
    assert cautiously(range(9, 0, -1), sure=0.5) == list(range(9, 0, -1))


def test_a_pinned_opening_is_not_held_against_the_rest():
    assert cautiously([9, 1, 0, 2, 3], keep_first=True) == [9, 1, 0, 2, 3]
    assert cautiously([9, 1, 0, 2, 3]) == [0, 1, 2, 3, 9]
    assert cautiously([0, 2, 1], keep_first=True) == [0, 1, 2]
    assert cautiously([1, 0], keep_first=True) == [1, 0]


def test_a_long_set_needs_no_confidence_for_distant_pairs():
    rng = random.Random(0)
    nearly = sorted(range(600), key=lambda n: n + rng.uniform(0, 50))
    assert cautiously(nearly, reach=1) == nearly
    assert cautiously(nearly[::-1], reach=1) == list(range(600))


def test_an_unlikely_step_gets_no_reason_and_keeps_its_own_confidence():
    ordering = Counting(0.75).reorder(list("10234"), cautious=True)
    steps = [(each.confidence, each.reason) for each in ordering.explanation[:2]]
    assert steps == [(0.25, None), (0.75, "it is smaller")]
    assert ordering.explanation[0].precedes == (0.25, 0.75, 0.75, 0.75)


def test_a_reorderer_without_confidences_says_so(caplog):
    rows = [{"text": "Later.", "position": 1}, {"text": "Earlier.", "position": 0}]
    assert load_reorderer("original").order(rows, cautious=True) == [0, 1]
    assert not caplog.text
    assert load_reorderer("position").order(rows, cautious=True) == [1, 0]
    assert "cannot be cautious" in caplog.text
