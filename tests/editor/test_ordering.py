from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reorder_summary import Document, Sentence
from reorder_summary.editor.network import ALWAYS, Network
from reorder_summary.editor.ordering import (
    SAME_ARTICLE,
    WHOLE,
    WORDING,
    Odds,
    Reasons,
    best_order,
    reported_earlier,
    standalone_breaches,
)
from reorder_summary.reorder.base import make_task
from reorder_summary.reorder.joint import features_of

STRUCK = "A cargo ship struck the Marlow Bridge in thick fog on Monday."
MAYOR = "Mayor Helen Okafor closed two schools on Tern Island."
SAID = "Okafor said that repairs will begin in May."
FILTER = "Investigators blamed a clogged fuel filter."
ARTICLES = [
    Document.from_text(f"{STRUCK} {MAYOR}", "first", "2025-03-11"),
    Document.from_text(f"A ship struck the Marlow Bridge. {FILTER} {SAID}", "second", "2025-03-18"),
]


def weighing(weights):
    """An editor whose odds are a weighted sum of these features."""
    linear = np.array([[[weight, 0.0]] for weight in weights.values()])
    hidden = np.zeros((len(weights), 0)), np.zeros((0, 2))
    settings = {"flow": 0.1, "opening": 0.1}
    return Network(list(weights), [ALWAYS], ["precedence", "next"], linear, *hidden, settings)


def read(*texts):
    task = make_task(list(map(Sentence, texts)), ARTICLES)
    return task, *features_of(task, None, is_judged=True)


def reason(weights, *texts):
    task, features, judged = read(*texts)
    return Reasons(weighing(weights), features, task.sentences, judged)(0, 1)


@given(st.integers(2, 5), st.integers(0, 10**6), st.sampled_from([None, 1]))
def test_the_order_is_the_best_that_brute_force_finds(size, seed, first):
    rng = np.random.default_rng(seed)
    drawn, steps = rng.normal(size=(size, size)), rng.random((size + 1, size))
    chances = 1 / (1 + np.exp(drawn.T - drawn))

    def cost(order):
        wrong_pairs = np.tril(chances[np.ix_(order, order)], -1).sum()
        return wrong_pairs + sum(steps[a, b] for a, b in pairwise([-1, *order]))

    orders = [order for order in permutations(range(size)) if first in (None, order[0])]
    assert best_order(Odds(drawn - drawn.T, steps), first) == list(min(orders, key=cost))


def test_the_odds_of_a_pair_are_the_opposite_of_its_reverse():
    features = read(FILTER, STRUCK, MAYOR)[1]
    odds = Odds.of(weighing({"date.order": 1, "next.place.lead": -0.5}), features)
    assert odds.precedence.tolist() == [[0, -2.5, -2], [2.5, 0, 0.5], [2, -0.5, 0]]
    assert best_order(odds) == [1, 2, 0]


def test_standalone_overrules_any_odds():
    _, features, judged = read(SAID, MAYOR, STRUCK)
    odds = Odds.of(weighing({"date.order": -9, "place.same_article": -9}), features)
    assert best_order(odds) == [0, 1, 2]
    order = best_order(odds, breaches=standalone_breaches(judged, features))
    assert order.index(1) < order.index(0)


@pytest.mark.parametrize(
    ("heaviest", "expected"),
    [
        ("date.order", "reported a week earlier"),
        ("introduced.name", "introduces Okafor, named only in short in the next"),
        ("place.deeper", "nearer the top of its article"),
    ],
)
def test_of_several_true_reasons_the_one_that_decided_is_given(heaviest, expected):
    weights = {"date.order": 0.1, "introduced.name": 0.1, "place.deeper": 0.1}
    assert reason(weights | {heaviest: 5}, MAYOR, SAID) == expected


def test_one_article_s_order_is_a_reason():
    assert reason({"place.same_article": 1}, STRUCK, MAYOR) == SAME_ARTICLE


@pytest.mark.parametrize(
    ("feature", "texts"),
    [
        ("date.order", (SAID, MAYOR)),
        ("introduced.name", (SAID, MAYOR)),
        ("place.deeper", (SAID, MAYOR)),
        ("place.same_article", (MAYOR, STRUCK)),
    ],
)
def test_a_feature_that_decided_is_not_named_if_the_statement_would_be_false(feature, texts):
    assert reason({feature: -5}, *texts) == WHOLE


def test_a_true_statement_is_not_given_if_it_played_no_part():
    assert reason({"next.text.length": -5}, MAYOR, SAID) == WORDING


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("2025-03-11", "2025-03-12", "reported a day earlier"),
        ("2025-03-11", "2025-03-25", "reported 2 weeks earlier"),
        ("2023-03-11", "2025-03-25", "reported 2 years earlier"),
        ("2025-03-11T08:00Z", "2025-03-11T09:00Z", "reported an hour earlier"),
        ("2025-03-11T23:00Z", "2025-03-12T02:00Z", "reported 3 hours earlier"),
        ("2025-03-11T08:00Z", "2025-03-11T08:10Z", "reported minutes earlier"),
        ("2025-03-11", "2025-03-11", None),
        ("2025-03-12", "2025-03-11", None),
        (None, "2025-03-11", None),
    ],
)
def test_how_much_earlier_a_report_was(first, second, expected):
    assert reported_earlier(Sentence("", date=first), Sentence("", date=second)) == expected
