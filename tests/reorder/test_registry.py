import pickle

import numpy as np
import pytest
import spacy
from sumy.models.dom import Sentence as SumySentence

from reorder_summary import InputError, Reorderer, Sentence, load_reorderer
from reorder_summary.reorder.registry import list_reorderers

DATED = [
    Sentence("a", "x", 0, "2024-01-02"),
    Sentence("b"),
    Sentence("c", "y", 4, "2024-01-01"),
    Sentence("d", "y", 1, "2024-01-01"),
]


class Returns:
    def __init__(self, answer):
        self.answer = answer

    def order(self, sentences):
        return self.answer


@pytest.mark.parametrize(
    ("name", "expected"), [("original", "abcd"), ("position", "adcb"), ("chronological", "dcab")]
)
def test_baselines(name, expected):
    assert "".join(s.text for s in load_reorderer(name).reorder(DATED).sentences) == expected


def test_a_baseline_with_nothing_to_sort_by_says_so(caplog):
    assert load_reorderer("chronological").order(["b", "a"]) == [0, 1]
    assert "No sentence has a date" in caplog.text


def test_random_depends_on_the_seed_but_not_on_earlier_calls():
    letters, shuffler = list("abcdefghij"), load_reorderer("random")
    assert shuffler.order(letters) == shuffler.order(letters) != list(range(10))
    assert shuffler.order(letters) != load_reorderer("random", seed=1).order(letters)


def test_the_callers_own_objects_come_back(adjonly, story):
    items = [
        story[3],
        Sentence(story[2]),
        SumySentence(story[1], None),
        spacy.blank("en")(story[0])[:],
    ]
    ordering = adjonly.reorder(iter(items))
    assert ordering.indices == adjonly.order(story[::-1])
    assert all(s is items[i] for s, i in zip(ordering.sentences, ordering.indices, strict=True))


def test_a_bare_string_is_refused():
    with pytest.raises(InputError, match="list of sentences"):
        load_reorderer("original").reorder("It rained. It froze.")


def test_a_plug_in_may_answer_with_an_array():
    assert load_reorderer(Returns(np.array([1, 0]))).reorder(["a", "b"]).sentences == ["b", "a"]


@pytest.mark.parametrize("answer", [None, [0], [0, 0], [0, 2], [0.0, 1.0], ["a", "b"]])
def test_a_plug_in_must_return_a_permutation(answer):
    with pytest.raises(InputError, match=r"'Returns'.*not a permutation"):
        load_reorderer(Returns(answer)).reorder(["a", "b"])


def test_installed_plug_ins(tmp_path, monkeypatch):
    (tmp_path / "backwards.py").write_text(
        "class Backwards:\n    def order(self, s):\n        return list(range(len(s)))[::-1]\n"
    )
    info = tmp_path / "backwards-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: backwards\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[reorder_summary.reorderers]\nbackwards = backwards:Backwards\n"
        "original = backwards:Backwards\nbroken = backwards:Missing\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert load_reorderer("backwards").order(["a", "b"]) == [1, 0]
    assert load_reorderer("original").order(["a", "b"]) == [0, 1]
    assert [r.name for r in list_reorderers() if r.kind == "plug-in"] == ["backwards", "broken"]
    with pytest.raises(InputError, match="plug-in 'broken'"):
        load_reorderer("broken")


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(InputError, match=r"'adjony'.*adjonly.*chronological"):
        load_reorderer("adjony")


def test_a_shipped_model_is_read_once_and_each_caller_may_rename_it():
    mine = load_reorderer("joint-fast")
    mine.name = "mine"
    other = load_reorderer("joint-fast")
    assert (other.name, other.read) == ("joint-fast", mine.read)


def test_a_model_is_pickled_by_name_with_its_settings():
    pickled = pickle.dumps(load_reorderer("adjonly", decoder="likelihood", max_sentences=5))
    again = pickle.loads(pickled)
    assert len(pickled) < 2000
    assert (again.name, again.decoder, again.max_sentences) == ("adjonly", "likelihood", 5)


def test_a_subclass_without_arrange_is_told_what_it_lacks():
    class Lacking(Reorderer):
        name = "lacking"

    with pytest.raises(NotImplementedError, match="Lacking must implement `arrange`"):
        Lacking().order(["a", "b"])
