import json

import pytest

from reorder_summary import InputError, load_reorderer
from reorder_summary.training.settings import choose_settings

SHUFFLED = ["Third cat.", "First dog.", "Fourth hen.", "Second owl."]


@pytest.fixture(scope="module")
def train(run, counting_corpus, tmp_path_factory):
    pytest.importorskip("torch", reason="needs the train extra")
    vectors = tmp_path_factory.mktemp("vectors") / "glove.txt"
    vectors.write_text("first 1 0 0 0\nsecond 0 1 0 0\nThird 0 0 1 0\nzebra 0 0 0 1\n")

    def invoke(method, out, *extra):
        small = ["--hidden-size", 16, "--batch-size", 16, "--vectors", vectors]
        result = run("train", method, counting_corpus, "--out", out, *small, *extra)
        assert result.exit_code == 0, result.output
        return json.loads((out / "config.json").read_text())["training"]

    return invoke


@pytest.mark.parametrize(
    "command",
    [
        ["allpairs", "--encoder", "bilstm", "--learning-rate", 0.02, "--epochs", 3],
        ["pointer", "--epochs", 12],
        ["pointer", "--variant", "msa", "--optimizer", "adam", "--epochs", 12],
    ],
    ids=["pairs", "pointer", "msa"],
)
def test_a_bilstm_model_learns_the_order(train, tmp_path, command):
    record = train(command[0], tmp_path, *command[1:])
    assert record["export"]["correlation"] > 0.999
    assert record["settings"]["vectors"].startswith("glove.txt@")
    reorderer = load_reorderer(tmp_path)
    assert reorderer.order(SHUFFLED) == [1, 3, 0, 2]
    assert sorted(reorderer.order(["", "zebra " * 300])) == [0, 1]
    assert sorted(reorderer.order(SHUFFLED * 5)) == list(range(20))
    if "msa" not in command:
        assert reorderer.preferences(SHUFFLED)[1, 2] > 0.5


def test_training_stops_early_and_keeps_the_best_weights(train, tmp_path, monkeypatch):
    from reorder_summary.training.pairwise import PairObjective

    losses, biases = iter([0.5, 0.2, 0.3, 0.4, 0.3, 0.6, 0.7]), []

    def validate(self, texts):
        biases.append(self.model.head.bias.item())
        return next(losses), 0.5

    class Exporting(BaseException):
        pass

    def stop(objective, *args):
        raise Exporting(objective.model.head.bias.item())

    monkeypatch.setattr(PairObjective, "validate", validate)
    monkeypatch.setattr("reorder_summary.training.pairwise.export", stop)
    with pytest.raises(Exporting) as exported:
        train("adjonly", tmp_path, "--encoder", "bilstm", "--epochs", 30)
    assert len(set(biases)) == 7
    assert exported.value.args == (biases[1],)


def test_the_defaults_are_the_papers():
    pointer, pairs = choose_settings("pointer"), choose_settings("adjonly", encoder="bilstm")
    assert (pointer.optimizer, pointer.learning_rate, pointer.batch_size) == ("adadelta", 1, 64)
    assert (pairs.epochs, pairs.learning_rate, pairs.batch_size) == (10, 1e-3, 128)
    assert choose_settings("pointer", optimizer="adam").learning_rate == 1e-3


@pytest.mark.parametrize(
    ("method", "choices", "cause"),
    [
        ("pointer", {"encoder": "bert"}, "drop --encoder"),
        ("pointer", {"hidden_size": 30}, "multiple of 4"),
        ("pointer", {"variant": "baseline", "without": ("future",)}, "no module"),
        ("adjonly", {"variant": "mtl"}, "--variant applies only to pointer"),
        ("allpairs", {"vectors": "glove.txt"}, "--vectors applies only"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(method, choices, cause):
    with pytest.raises(InputError, match=cause):
        choose_settings(method, **choices)
