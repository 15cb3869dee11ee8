import random
import shutil

import numpy as np
import pytest

from reorder_summary import InputError, Sentence, load_reorderer
from reorder_summary.editor import network
from reorder_summary.editor.order_features import Relations
from reorder_summary.editor.ordering import WORDING
from reorder_summary.reorder.joint import LARGEST_BLOCK, Editors, JointReorderer
from reorder_summary.runtime.folder import MODELS_FOLDER

MODELS = ["joint-open", "joint", "joint-fast"]


def by_number(texts):
    assert len(texts) <= LARGEST_BLOCK
    numbers = np.array([float(text) for text in texts])
    return Relations(np.sign(numbers - numbers[:, None]) * 3, np.zeros((len(texts),) * 2))


def no_opinion(texts):
    return Relations(*np.zeros((2, len(texts), len(texts))))


def as_a_user_s_model(read, folder, decoder="beam"):
    return JointReorderer("", read, Editors.for_folder(folder), decoder)


def test_joint_open_is_the_default():
    assert load_reorderer().name == "joint-open"


@pytest.mark.parametrize("name", MODELS)
def test_a_plain_story_gets_its_opening_back(name, story):
    assert load_reorderer(name).reorder(story[::-1]).sentences[0] == story[0]


@pytest.mark.parametrize("decoder", [None, "topological", "likelihood"])
@pytest.mark.parametrize("standalone", [False, True])
def test_the_order_of_the_input_changes_nothing(decoder, standalone, story):
    reorderer = load_reorderer("joint-fast", decoder=decoder)
    sentences = [Sentence(story[0], "a", 0), Sentence(story[0], "b", 3, "2025-03-01"), *story[1:]]
    found = set()
    for rng in map(random.Random, range(4)):
        ordering = reorderer.reorder(rng.sample(sentences, 5), standalone=standalone)
        steps = ((each.confidence, each.reason) for each in ordering.explanation)
        found.add((*ordering.sentences, *steps))
    assert len(found) == 1


def test_a_decoder_takes_the_place_of_the_search(tmp_path):
    def against_the_flow(texts):
        ahead = by_number(texts).precedence
        steps = np.array([[float(a) - float(b) == 1 for b in texts] for a in texts])
        return Relations(ahead / 100, 20.0 * steps)

    orders = {
        decoder: as_a_user_s_model(against_the_flow, tmp_path, decoder).order(list("0123"))
        for decoder in ("beam", "topological", "likelihood")
    }
    assert orders == {"beam": [3, 2, 1, 0], "topological": [0, 1, 2, 3], "likelihood": [0, 1, 2, 3]}


@pytest.mark.parametrize("decoder", ["beam", "topological", "likelihood"])
def test_the_rest_are_ordered_after_a_sentence_that_is_kept_first(decoder, tmp_path):
    reorderer = as_a_user_s_model(by_number, tmp_path, decoder)
    ordering = reorderer.reorder(["7", "9", "1", "8", "2"], keep_first=True)
    assert ordering.sentences == ["7", "1", "2", "8", "9"]
    assert [each.reason for each in ordering.explanation[:2]] == ["Kept first on request", WORDING]


@pytest.mark.parametrize("decoder", ["beam", "topological", "likelihood"])
def test_standalone_overrules_the_text_model(decoder, tmp_path):
    texts = ["Okafor said that he would resign.", "Mayor Tom Okafor of Tern lost a vote on Monday."]

    def shortest_first(own):
        return by_number([len(text) for text in own])

    reorderer = as_a_user_s_model(shortest_first, tmp_path, decoder)
    assert reorderer.order(texts) == [0, 1]
    assert reorderer.order(texts, standalone=True) == [1, 0]


def test_a_sentence_is_read_wherever_it_falls_in_a_long_set(story):
    fillers = [f"He also said that plan {n} would take more time and money." for n in range(45)]
    assert load_reorderer().order([*fillers, story[0]])[0] == len(fillers)


@pytest.mark.parametrize("texts", [["", " "], ["Same."] * 3, ["\ud800", "word " * 3000, "…"]])
def test_odd_input_passes_through_whole(texts):
    ordering = load_reorderer().reorder(texts)
    assert sorted(ordering.sentences) == sorted(texts)
    assert 0 <= ordering.explanation[0].confidence <= 1


def test_a_set_larger_than_a_block_is_ordered_throughout(tmp_path):
    numbers = [str(n) for n in range(2 * LARGEST_BLOCK + 9)]
    ordering = as_a_user_s_model(by_number, tmp_path).reorder(numbers)
    assert np.corrcoef(ordering.indices, range(len(numbers)))[0, 1] > 0.99
    assert sum(placement.confidence is None for placement in ordering.explanation) == 3


def test_the_editor_takes_a_set_larger_than_a_block_and_keeps_its_first():
    sentences = [Sentence(f"Item {n}.", "ab"[n % 2], n) for n in range(LARGEST_BLOCK + 1)][::-1]
    order = load_reorderer("joint-fast").order(sentences, keep_first=True)
    assert (order[0], sorted(order)) == (0, list(range(len(sentences))))


@pytest.mark.parametrize(
    "origins",
    [
        [("a", 0, None), ("a", 4, None), ("a", 5, None), ("a", 10**400, None)],
        [(None, None, "2025-03-01"), (None, None, "2025-03-02"), (None, None, "2025-03-09")],
        [
            ("c", 0, "2025-03-01"),
            ("c", 1, "2025-03-01"),
            ("a", 1, "2025-03-02"),
            ("a", 2, "2025-03-02"),
        ],
    ],
)
@pytest.mark.parametrize("editor", ["order", "order-fast"])
def test_stated_origins_decide_where_the_text_does_not(origins, editor):
    sentences = [Sentence("The council met.", *origin) for origin in origins]
    reorderer = JointReorderer("", no_opinion, Editors.shipped(editor))
    ordering = reorderer.reorder(sentences[::-1])
    assert ordering.sentences == sentences
    assert all(each.confidence > 0.5 for each in ordering.explanation[:-1])


def test_the_quadratic_models_point_to_the_default(story):
    with pytest.raises(InputError, match="'joint-open'"):
        load_reorderer("pointer", max_sentences=3).reorder(story)
    assert len(load_reorderer("joint-fast", max_sentences=3).order(story)) == 4


@pytest.mark.parametrize("content", [None, b"cut short"])
def test_nothing_stands_in_for_missing_or_broken_weights(content, run, tmp_path, monkeypatch):
    folder = shutil.copytree(MODELS_FOLDER / "joint-fast", tmp_path / "model")
    if content:
        (tmp_path / "order-fast.npz").write_bytes(content)
    monkeypatch.setattr(network, "EDITOR_FOLDER", tmp_path)
    network.shipped_network.cache_clear()
    result = run("reorder", "--reorderer", folder, stdin="It rained. It froze.")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "order-fast.npz: the editor's weights are missing or broken" in result.stderr
