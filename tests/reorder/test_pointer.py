import random
import shutil
from itertools import pairwise, permutations

import numpy as np
import pytest

from reorder_summary import InputError, load_reorderer
from reorder_summary.reorder.pointer import beam_search
from reorder_summary.runtime.folder import MODELS_FOLDER


def after_the_last(table):
    """The table's last row scores the first place."""
    return lambda prefixes: table[prefixes[:, -1] if prefixes.shape[1] else [-1]]


@pytest.mark.parametrize("seed", range(5))
def test_a_beam_wide_enough_finds_the_best_order(seed):
    table = np.random.default_rng(seed).normal(size=(6, 5))
    best = max(permutations(range(5)), key=lambda o: sum(table[p] for p in pairwise((-1, *o))))
    assert beam_search(5, after_the_last(table), width=120) == list(best)


def test_the_beam_recovers_from_a_tempting_first_step():
    table = np.array([[0, -9], [-1, 0], [-1, -2]])
    assert beam_search(2, after_the_last(table), width=1) == [0, 1]
    assert beam_search(2, after_the_last(table)) == [1, 0]


@pytest.mark.parametrize("name", ["pointer", "allpairs"])
def test_the_shipped_models_find_the_lead_whatever_the_input_order(name, story):
    reorderer = load_reorderer(name)
    expected = reorderer.reorder(story).sentences
    assert expected[0] == story[0]
    for seed in range(3):
        assert reorderer.reorder(random.Random(seed).sample(story, 4)).sentences == expected
    preferences = reorderer.preferences(story)
    assert np.allclose(preferences + preferences.T, 1)
    assert preferences[0, 1:].min() > 0.5


@pytest.mark.parametrize("texts", [["One."], ["", " ", "\ud800", "word " * 2000], ["A."] * 64])
def test_odd_input_passes_through_whole(texts):
    assert sorted(load_reorderer("pointer").reorder(texts).sentences) == sorted(texts)


def test_the_second_graph_is_checked_too(tmp_path):
    folder = shutil.copytree(MODELS_FOLDER / "pointer", tmp_path / "model")
    (folder / "decoder.onnx").write_bytes(b"short")
    with pytest.raises(InputError, match=r"decoder\.onnx: truncated"):
        load_reorderer(folder)
