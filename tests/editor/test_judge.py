import shutil

import numpy as np
import pytest

from reorder_summary import InputError
from reorder_summary.collection.articles import Collection
from reorder_summary.editor.judge import Assessment, Clarity
from reorder_summary.runtime.folder import MODELS_FOLDER
from reorder_summary.runtime.sentence_encoder import SentenceEncoder

TEXTS = [
    "Mayor Helen Okafor of Port Ansley signed an agreement with the owners of two ferries.",
    "Okafor said that drivers would be able to cross for free.",
    "Most drivers in Port Ansley welcomed the deal with some relief.",
    "But the fares are going to rise again in the autumn.",
]


def assess(*texts):
    return Assessment(texts, Collection.of_sentences(texts))


@pytest.mark.parametrize(
    "text",
    [
        "But the road stayed shut all week.",
        "He said the road would stay shut.",
        "The road will stay shut, she said.",
        "This decision angered many drivers.",
        '"We will not be ready by spring."',
        "Drivers, however, found another way.",
        "Authorities called it an act of sabotage.",
    ],
)
def test_sentences_that_lean_on_the_one_before(text):
    assert assess(text).needs_previous[0]


@pytest.mark.parametrize(
    "text",
    [
        "A cargo ship struck a bridge in Maine in thick fog, closing the only road to Tern Island.",
        "Helen Okafor said she would resign this week.",
        "In her speech, Helen Okafor thanked the ferry crews.",
        "It rained in Paris on Tuesday.",
    ],
)
def test_sentences_that_do_not(text):
    assert not assess(text).needs_previous[0]


@pytest.mark.parametrize("noun", ["deal", "contract", "arrangement", "lease"])
def test_any_noun_may_need_an_antecedent(noun):
    found = assess(f"Unions in France rejected the {noun} on Monday.")
    assert found.nouns.assume_any[0]
    assert found.stands_alone[0] < 0.5


def test_captions_and_promotion_are_not_content():
    found = assess(
        "A ferry passes under the damaged Marlow Bridge in Port Ansley, Wednesday.",
        "Sign up for our morning newsletter to get the day's top stories.",
        TEXTS[0],
    )
    assert (found.not_content > 0.5).tolist() == [True, True, False]


def test_it_says_which_sentence_gives_what_another_assumes():
    found = assess(*TEXTS)
    assert np.argwhere(found.names.prepares()).tolist() == [[0, 1]]
    assert np.flatnonzero(found.nouns.prepares()[:, 2]).tolist() == [0]


def test_only_the_opening_stands_alone():
    assert (assess(*TEXTS).stands_alone > 0.5).tolist() == [True, False, False, False]


def test_a_name_or_a_thing_is_known_once_its_introduction_has_been_read():
    after = Clarity(assess(*TEXTS), [[]] * 4).after(np.eye(4, dtype=bool)[[0, 3]])
    assert after["unknown_name"][:, 1].tolist() == [False, True]
    assert after["unknown_thing"][0, 2] + 0.1 < after["unknown_thing"][1, 2]


def test_a_pronoun_needs_what_it_followed_in_its_article():
    bomb = "A bomb exploded beside the car of a minister in Tern on Monday."
    coalition = "Three parties in Tern formed a coalition on Monday."
    found = assess(bomb, coalition, "Authorities called it an assassination attempt.")
    after = Clarity(found, [[], [], [bomb]]).after(np.eye(3, dtype=bool)[:2])
    assert after["cut_off"][:, 2].tolist() == [False, True]
    assert after["loose_pronoun"][0, 2] == 0 < after["loose_pronoun"][1, 2]


def test_a_sentence_with_no_words_is_judged_too():
    standing = assess("?!", "\u200b", "word " * 300).standing
    assert np.isfinite(list(standing.values())).all()


def test_broken_weights_are_an_error(tmp_path):
    folder = shutil.copytree(MODELS_FOLDER / "judge", tmp_path / "judge")
    (folder / "model.onnx").write_bytes(b"cut short")
    with pytest.raises(InputError, match=r"model\.onnx: truncated"):
        SentenceEncoder(folder)
