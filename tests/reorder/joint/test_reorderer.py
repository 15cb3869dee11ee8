import datetime
import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reorder_summary.reorder.joint.origins import with_origins

from reorder_summary import InputError, Sentence, load_reorderer
from reorder_summary.reorder.decoders import best_path
from reorder_summary.reorder.joint import LARGEST_BLOCK, JointReorderer
from reorder_summary.reorder.joint_text import Relations, relate, split_into_windows

BEYOND_A_WINDOW = [
    f"He also said that plan {n} would take more time, and more money." for n in range(70)
]


def by_number(texts):
    assert len(texts) <= LARGEST_BLOCK
    numbers = np.array([float(text) for text in texts])
    return Relations(np.sign(numbers - numbers[:, None]) * 3, np.zeros((len(texts),) * 2))


def no_opinion(texts):
    return Relations(*np.zeros((2, len(texts), len(texts))))


def day(number):
    return datetime.date(2025, 3, number)


def test_it_is_the_default_and_restores_a_plain_story(story):
    joint = load_reorderer()
    assert joint.name == "joint"
    first, *_, last = joint.reorder(story[::-1]).sentences
    assert (first, last) == (story[0], story[-1])


def test_the_order_of_the_input_changes_nothing(joint, story):
    sentences = [Sentence(story[0], "a", 0), Sentence(story[0], "b", 3, day(1)), *story[1:]]
    expected = joint.reorder(sentences).sentences
    for seed in range(3):
        assert joint.reorder(random.Random(seed).sample(sentences, 5)).sentences == expected


def test_a_sentence_is_read_wherever_it_falls_in_a_long_set(joint, story):
    assert joint.order([*BEYOND_A_WINDOW, story[0]])[0] == len(BEYOND_A_WINDOW)


def test_sentences_in_different_windows_are_compared(joint, story):
    lead, ending = story[0], story[-1]
    for texts in ([lead, *BEYOND_A_WINDOW, ending], [ending, *BEYOND_A_WINDOW, lead]):
        others = [texts.index(text) for text in BEYOND_A_WINDOW]
        assert joint.read(texts).precedence[texts.index(lead), others].min() > 0


@pytest.mark.parametrize("texts", [["", " "], ["Same."] * 3, ["\ud800", "word " * 3000, "…"]])
def test_odd_input_passes_through_whole(joint, texts):
    assert sorted(joint.reorder(texts).sentences) == sorted(texts)


def test_a_set_larger_than_a_block_is_ordered_throughout():
    count = 2 * LARGEST_BLOCK + 9
    ordering = JointReorderer("", by_number).reorder([str(n) for n in range(count)])
    assert np.corrcoef(ordering.indices, range(count))[0, 1] > 0.99
    assert sum(placement.confidence is None for placement in ordering.explanation) == 3


@pytest.mark.parametrize(
    "origins",
    [
        [("a", 0, None), ("a", 4, None), ("a", 5, None), ("a", 10**400, None)],
        [(None, None, day(1)), (None, None, day(2)), (None, None, day(9))],
        [("c", 0, day(1)), ("c", 1, day(1)), ("a", 1, day(2)), ("a", 2, day(2))],
    ],
)
def test_origins_decide_where_the_text_does_not(origins):
    sentences = [Sentence(f"Text {n}.", *origin) for n, origin in enumerate(origins)]
    assert JointReorderer("", no_opinion).reorder(sentences[::-1]).sentences == sentences


def test_the_source_that_gives_the_most_sentences_goes_first():
    sentences = [Sentence("0", "a", 0), Sentence("1", "b", 0), Sentence("2", "b", 1)]
    unsourced = Sentence("3", None, 0)
    mixed = with_origins(np.zeros((4, 4)), [*sentences, unsourced])
    assert mixed[1, 0] > 0
    assert mixed[1, 3] == mixed[0, 3] == 0


def test_a_pair_without_origins_is_judged_on_its_text_alone():
    sentences = [Sentence("0"), Sentence("1", "a", 9, day(2)), Sentence("2", "a", 0, day(1))]
    text = by_number(["0", "1", "2"]).precedence
    mixed = with_origins(text, sentences)
    np.testing.assert_allclose(mixed, -mixed.T)
    np.testing.assert_array_equal(mixed[0], text[0])
    assert mixed[1, 2] < text[1, 2]


def test_succession_settles_what_precedence_leaves_open():
    succession = np.zeros((4, 4))
    succession[[2, 0, 3], [0, 3, 1]] = 5
    assert best_path(np.zeros((4, 4)), succession) == [2, 0, 3, 1]
    assert best_path(np.zeros((4, 4)), succession, first=3)[:2] == [3, 1]


@given(st.integers(0, 1000))
def test_the_search_finds_the_fewest_expected_errors(seed):
    drawn = np.random.default_rng(seed).normal(size=(5, 5))
    logits = drawn - drawn.T

    def agreement(order):
        return np.triu(np.tanh(logits / 2)[np.ix_(order, order)]).sum()

    best = max(map(agreement, itertools.permutations(range(5))))
    assert agreement(best_path(logits, np.zeros((5, 5)))) == pytest.approx(best)


@given(st.lists(st.integers(1, 10), min_size=1, max_size=40))
def test_windows_hold_every_sentence_once(lengths):
    runs = split_into_windows([[0] * length for length in lengths], 30)
    assert [index for run in runs for index in run] == list(range(len(lengths)))
    assert all(0 < sum(lengths[index] for index in run) <= 30 for run in runs)


def test_repeats_mark_the_tokens_that_a_sentence_shares():
    assert relate([[1, 7], [1, 8, 7]])["repeats"].tolist() == [[0, 0, 1, 0, 1], [1, 1, 0, 0, 0]]


def test_the_quadratic_models_point_to_it(story):
    with pytest.raises(InputError, match="'joint'"):
        load_reorderer("pointer", max_sentences=3).reorder(story)
    assert len(load_reorderer("joint", max_sentences=3).order(story)) == 4


def test_cuda_is_used_when_asked_for_and_never_silently_replaced(monkeypatch):
    import onnxruntime

    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(InputError, match="onnxruntime-gpu"):
        load_reorderer(device="cuda")

    asked, real = [], onnxruntime.InferenceSession

    def falls_back(weights, options, providers):
        asked.append(providers[0])
        return real(weights, options, providers=providers[1:])

    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    monkeypatch.setattr(onnxruntime, "InferenceSession", falls_back)
    with pytest.raises(InputError, match="could not start on cuda"):
        load_reorderer(device="cuda")
    assert asked == ["CUDAExecutionProvider"]
