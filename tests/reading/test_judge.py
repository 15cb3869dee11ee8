import numpy as np

from reorder_summary.collection.articles import Collection
from reorder_summary.reading.costs import ReadingCosts
from reorder_summary.reading.judge import Judge

TEXTS = [
    "Mayor Helen Okafor signed an agreement with the owners of two ferries.",
    "Okafor said that drivers would be able to cross for free.",
    "Most drivers on the island welcomed the deal with some relief.",
    "But the fares are going to rise again in the autumn.",
]
FOUND = Judge(Collection.of_sentences(TEXTS)).assess(TEXTS)


def test_it_says_which_sentence_gives_what_another_assumes():
    assert [list(FOUND.names.givers(n)) for n in range(4)] == [[], [[0]], [], []]
    assert [list(FOUND.nouns.givers(n)) for n in range(4)] == [[], [], [[0]], []]
    assert FOUND.needs_previous.tolist() == [False, False, False, True]


def test_the_best_opening_assumes_nothing():
    faults = FOUND.opening_faults([1] * 4)
    assert faults[0] + 0.5 < faults[1:].min()


def test_a_sentence_costs_less_after_what_it_refers_to():
    read = np.eye(4, dtype=bool)[[0, 3]]
    costs = ReadingCosts(FOUND, [1] * 4, [""] * 4).after(read, np.ones((2, 4), bool))
    assert (costs[0, 1:3] + 0.5 < costs[1, 1:3]).all()
