import json
import subprocess
import sys

import pytest

from reorder_summary import load_reorderer
from reorder_summary.training.data import load_training_data
from reorder_summary.training.settings import TrainingSettings


class Killed(BaseException):
    pass


@pytest.fixture(scope="module")
def train(run, counting_corpus, tiny_encoder):
    def invoke(out, *extra):
        recipe = ["--recipe", "single", "--epochs", 6, "--learning-rate", 3e-3]
        return run(
            "train", "adjonly", counting_corpus, "--out", out, "--encoder", tiny_encoder,
            *recipe, *extra,
        )  # fmt: skip

    return invoke


@pytest.fixture(scope="module")
def trained(train, tmp_path_factory):
    out = tmp_path_factory.mktemp("trained") / "model"
    result = train(out)
    assert result.exit_code == 0, result.output
    return out


def record(folder):
    return json.loads((folder / "config.json").read_text())["training"]


def test_training_writes_a_folder_that_has_learnt_the_order(trained):
    files = ["README.md", "config.json", "model.onnx", "tokenizer.json"]
    assert sorted(path.name for path in trained.iterdir()) == files
    # The corpus is lower-cased and the tokenizer is not, so the folder must lower-case its input.
    assert load_reorderer(trained).order(["THIRD cat.", "FIRST dog.", "SECOND owl."]) == [1, 2, 0]
    assert record(trained)["export"]["weights"] == "8-bit"
    assert record(trained)["run"]["history"][-1]["accuracy"] > 0.95


def test_the_folder_describes_itself_without_naming_this_machine(trained, tiny_encoder):
    card = (trained / "README.md").read_text("utf-8")
    assert all(fact in card for fact in ("counting.jsonl", "`single`", "seed 0", "tiny-albert"))
    for path in trained.iterdir():
        assert str(tiny_encoder.parent).encode() not in path.read_bytes()
        assert b"site-packages" not in path.read_bytes()


def test_the_folder_loads_without_the_training_libraries(trained):
    script = (
        "import sys; sys.modules.update(torch=None, transformers=None, onnx=None)\n"
        "from reorder_summary import load_reorderer\n"
        "print(load_reorderer(sys.argv[1]).order(['second cat.', 'first cat.']))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, trained], text=True) == "[1, 0]\n"


def test_a_killed_run_resumes_to_the_same_weights(train, trained, tmp_path, monkeypatch):
    from reorder_summary.training.loop import Trainer

    step = Trainer._step

    def dying_step(self, *args):
        if self.state.step == 40:
            raise Killed
        step(self, *args)

    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "_step", dying_step)
        with pytest.raises(Killed):
            train(tmp_path, "--checkpoint-seconds", 0)
    assert "seed was 0" in train(tmp_path, "--seed", 1).stderr
    assert "Resuming at step 40" in train(tmp_path).stderr
    assert (tmp_path / "model.onnx").read_bytes() == (trained / "model.onnx").read_bytes()


@pytest.mark.parametrize("limit", [("--max-minutes", 0.005), ("--token-budget", 2000)])
def test_a_limit_ends_the_run_with_a_usable_model(train, tmp_path, limit):
    result = train(tmp_path, "--epochs", 1000, *limit)
    assert "Reached the limit" in result.stderr
    assert sorted(load_reorderer(tmp_path).order(["first cat.", "second cat."])) == [0, 1]


def test_a_finished_model_is_never_overwritten(train, trained):
    result = train(trained)
    assert result.exit_code == 1
    assert "not empty" in result.stderr


def test_an_unknown_encoder_is_named(train, tmp_path):
    result = train(tmp_path, "--encoder", tmp_path / "nothing")
    assert result.exit_code == 1
    assert "cannot load the encoder" in result.stderr


def test_a_base_install_is_told_what_to_install(run, monkeypatch, tmp_path):
    monkeypatch.setattr("reorder_summary.cli.train.find_spec", lambda name: None)
    result = run("train", "adjonly", "data.jsonl", "--out", tmp_path)
    assert result.exit_code == 1
    assert "pip install" in result.stderr


def test_validation_texts_are_never_trained_on(counting_corpus):
    for validation_file in (None, counting_corpus):
        data = load_training_data(counting_corpus, validation_file, 10, TrainingSettings(texts=0))
        assert len(data.validation) == 10
        assert len(data.train) == data.available - 10
        assert not set(data.train) & set(data.validation)


def test_allpairs(run, counting_corpus, tiny_encoder, tmp_path):
    args = ["train", "allpairs", counting_corpus, "--out", tmp_path, "--encoder", tiny_encoder]
    assert "no recipe 'paper'" in run(*args, "--recipe", "paper").stderr
    assert run(*args, "--learning-rate", 3e-3).exit_code == 0
    assert record(tmp_path)["run"]["examples"] == 2 * 6 * record(tmp_path)["data"]["texts"]
    assert load_reorderer(tmp_path).order(["fourth cat.", "first dog."]) == [1, 0]


def test_a_second_stage_starts_from_the_first(train, trained, tmp_path):
    train(tmp_path / "two", "--start-from", trained, "--token-budget", 1)
    assert record(tmp_path / "two")["run"]["history"][0]["loss"] < 0.2  # from scratch it is 0.69
    assert "stage 2" in (tmp_path / "two" / "README.md").read_text("utf-8")


def test_a_bert_with_a_useless_pooler_learns(train, tiny_encoder, tmp_path):
    import transformers

    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    bert = transformers.BertModel(
        transformers.BertConfig(vocab_size=16, num_hidden_layers=1, **sizes)
    )
    bert.pooler.dense.weight.data.zero_()
    bert.save_pretrained(tmp_path / "bert")
    transformers.AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(tmp_path / "bert")
    assert train(tmp_path / "out", "--encoder", tmp_path / "bert").exit_code == 0
    assert load_reorderer(tmp_path / "out").order(["third cat.", "first dog.", "second owl."]) == [
        1,
        2,
        0,
    ]


@pytest.mark.parametrize(("rows", "has_files"), [(1024, False), (8, True), (30_000, True)])
def test_a_tokenizer_that_does_not_fit_is_refused(train, tiny_encoder, tmp_path, rows, has_files):
    import transformers

    config = transformers.AutoConfig.from_pretrained(tiny_encoder, vocab_size=rows)
    transformers.AutoModel.from_config(config).save_pretrained(tmp_path / "encoder")
    if has_files:
        transformers.AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(
            tmp_path / "encoder"
        )
    result = train(tmp_path / "out", "--encoder", tmp_path / "encoder")
    assert result.exit_code == 1
    assert f"do not fit the {rows:,}" in result.stderr


def test_on_a_gpu_the_decoders_are_compared_in_torch(train, trained, tmp_path, monkeypatch):
    from reorder_summary.training import pairwise

    monkeypatch.setattr(pairwise.PairModel, "is_on_gpu", True)
    scorers, compare = [], pairwise._compare_decodings
    monkeypatch.setattr(
        pairwise, "_compare_decodings", lambda s, **how: scorers.append(s) or compare(s, **how)
    )
    assert train(tmp_path, "--start-from", trained, "--token-budget", 1).exit_code == 0
    assert [isinstance(each, pairwise.OnnxPairScorer) for each in scorers] == [False]
    assert record(tmp_path)["decodings"][0]["tau"] > 0.9
    assert "τ of the torch model" in (tmp_path / "README.md").read_text("utf-8")
