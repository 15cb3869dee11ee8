import random

import pytest

from reorder_summary.training.data import make_examples


def in_author_order(recipe, text):
    examples = make_examples([list(text)], recipe, random.Random(0))
    return [pair if in_order else pair[::-1] for pair, in_order in examples], examples


def test_the_papers_recipe_gives_its_overlapping_segments_both_ways():
    pairs, examples = in_author_order("paper", "abcd")
    assert set(pairs) == {
        ("a", "b"),
        ("b", "c"),
        ("c", "d"),
        ("a b", "b c"),
        ("b c", "c d"),
        ("a b c", "b c d"),
    }
    assert len(set(examples)) == 6 * (4 - 2)


def test_single_pairs_neighbours_either_way_round():
    pairs, examples = in_author_order("single", "abcdefgh")
    assert pairs == list(zip("abcdefg", "bcdefgh", strict=True))
    assert {in_order for _, in_order in examples} == {True, False}


def test_touching_segments_meet_without_overlap():
    text = "abcdefghijklmnopqrstuvwxyz"
    pairs, _ = in_author_order("touching", text)
    assert all((first + second).replace(" ", "") in text for first, second in pairs)
    assert {len(segment.split()) for pair in pairs for segment in pair} == {1, 2, 3}


def test_all_pairs():
    assert in_author_order("all", "abc")[0] == [("a", "b"), ("a", "c"), ("b", "c")]


def test_swapped_never_shows_distant_sentences_of_one_text():
    examples = make_examples([list("abcde"), list("VWXYZ")], "swapped", random.Random(0))
    pairs = ["".join(pair if in_order else pair[::-1]) for pair, in_order in examples]
    crossed = [pair for pair in pairs if not (pair.islower() or pair.isupper())]
    assert all(pair in "abcde VWXYZ" for pair in pairs if pair not in crossed)
    assert [crossed[0][0], crossed[1][1], crossed[2][0], crossed[3][1]] == list("aeVZ")


def test_near_draws_every_distance_and_favours_the_short_ones():
    examples = make_examples([list("0123")] * 1000, "near", random.Random(0))
    assert all((first < second) == in_order for (first, second), in_order in examples)
    distances = [abs(int(first) - int(second)) for (first, second), _ in examples]
    shares = [distances.count(distance) / 2000 for distance in (1, 2, 3)]
    assert shares == pytest.approx([9 / 13, 3 / 13, 1 / 13], abs=0.03)
