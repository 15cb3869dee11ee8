import random
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reorder_summary import InputError, load_reorderer
from reorder_summary.eval.metrics import kendall_tau
from reorder_summary.reorder.pairwise import DECODERS, PairwiseReorderer


def coin_flips(pairs):
    """Equally sure of every pair, so that the tie-breaks decide everything."""
    return np.array([random.Random(zlib.crc32(repr(p).encode())).choice([-1, 1]) for p in pairs])


@pytest.mark.parametrize("decoder", DECODERS)
@pytest.mark.parametrize("both", [False, True])
@given(texts=st.lists(st.text("abc", max_size=2), max_size=8), rng=st.randoms())
def test_the_output_does_not_depend_on_the_order_of_the_input(decoder, both, texts, rng):
    reorderer = PairwiseReorderer("coin", coin_flips, decoder=decoder, both_directions=both)
    shuffled = rng.sample(texts, len(texts))
    assert reorderer.reorder(shuffled).sentences == reorderer.reorder(texts).sentences


@pytest.mark.parametrize("decoder", DECODERS)
@pytest.mark.parametrize("scorer", [coin_flips, lambda pairs: np.zeros(len(pairs))])
def test_a_useless_scorer_gets_tau_near_zero_on_input_in_the_right_order(decoder, scorer):
    reorderer = PairwiseReorderer("coin", scorer, decoder=decoder)
    texts = [[f"Text {t}, sentence {s}." for s in range(10)] for t in range(200)]
    assert abs(np.mean([kendall_tau(reorderer.order(text)) for text in texts])) < 0.06


def test_both_directions_cancel_a_bias_towards_the_first_text():
    def biased(pairs):
        return np.array([5 + int(second) - int(first) for first, second in pairs])

    reorderer = PairwiseReorderer("biased", biased, decoder="topological", both_directions=True)
    assert reorderer.reorder(list("3142")).sentences == list("1234")


def test_the_shipped_model_finds_how_a_plain_story_opens_and_ends(adjonly, story):
    first, *_, last = adjonly.reorder(story[::-1]).sentences
    assert (first, last) == (story[0], story[-1])


@settings(max_examples=6)
@given(rng=st.randoms())
def test_the_shipped_model_ignores_the_order_of_its_input(adjonly, rng):
    texts = ["Owls hunt.", "Prices rose.", "Snow fell.", "Snow fell.", "Nobody knew."]
    assert adjonly.reorder(rng.sample(texts, 5)).sentences == adjonly.reorder(texts).sentences


@pytest.mark.parametrize("texts", [[], ["One."], ["", " ", "\ud800", "word " * 2000]])
def test_odd_input_passes_through_whole(adjonly, texts):
    assert sorted(adjonly.reorder(texts).sentences) == sorted(texts)


def test_too_many_sentences_are_refused(story):
    with pytest.raises(InputError, match=r"4 sentences.*--max-sentences"):
        load_reorderer("adjonly", max_sentences=3).reorder(story)
