import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from reorder_summary.training import run as training  # noqa: E402
from reorder_summary.training.encoders import load_word_table  # noqa: E402
from reorder_summary.training.pointer import build  # noqa: E402


def test_the_pair_loss_weight_scales_the_modules_share_of_the_loss(
    run, story, json_lines, tmp_path, monkeypatch
):
    data = tmp_path / "texts.jsonl"
    data.write_text(json_lines({"sentences": [f"Day {n}.", *story]} for n in range(20)))
    losses = []

    def first_loss(corpus, out, settings, **_):
        vectors, _ = load_word_table(None)
        torch.manual_seed(0)
        losses.append(build(corpus, settings, vectors).loss([story])[0].item())
        raise SystemExit

    monkeypatch.setattr(training, "train_model", first_loss)
    args = ["train", "pointer", data, "--out", tmp_path / "model", "--hidden-size", 32]
    for given in (["--pair-loss-weight", 0], ["--pair-loss-weight", 2], []):
        run(*args, *given)
    without, doubled, usual = losses
    assert doubled > without
    assert usual - without == pytest.approx(0.4 * (doubled - without) / 2, rel=1e-3)
    refused = run("train", "joint", *args[2:5], "--pair-loss-weight", 1)
    assert (refused.exit_code, "--pair-loss-weight" in refused.stderr) == (1, True)
