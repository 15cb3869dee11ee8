import json
import random
import shutil
from unittest.mock import patch

import numpy as np
import pytest
from scipy.special import logit

from reorder_summary import InputError, OrderScorer, load_reorderer
from reorder_summary.runtime.folder import MODELS_FOLDER
from reorder_summary.training.data import load_training_data
from reorder_summary.training.settings import choose_settings

COUNTED = ("first dog.", "second owl.", "third cat.", "fourth hen.")


@pytest.fixture(scope="module")
def options(counting_corpus, tiny_encoder):
    recipe = ["--learning-rate", 5e-4, "--epochs", 6, "--batch-size", 8, "--keep-checkpoint"]
    return ["train", "joint", counting_corpus, "--encoder", tiny_encoder, *recipe]


@pytest.fixture(scope="module")
def trained(run, options, tmp_path_factory):
    out = tmp_path_factory.mktemp("trained") / "joint"
    result = run(*options, "--out", out)
    assert result.exit_code == 0, result.output
    return out


@pytest.fixture
def build(counting_corpus, tiny_encoder):
    from reorder_summary.training import joint

    def build_objective(**choices):
        settings = choose_settings("joint", **{"encoder": str(tiny_encoder)} | choices)
        return joint.build(load_training_data(counting_corpus, None, 5, settings), settings, None)

    return build_objective


def test_the_folder_has_learnt_the_order(trained):
    assert load_reorderer(trained).order(COUNTED[::-1]) == [3, 2, 1, 0]
    export = json.loads((trained / "config.json").read_text())["training"]["export"]
    assert export["weights"] == "8-bit"
    assert "whole sets" in (trained / "README.md").read_text("utf-8")


def test_the_exported_graphs_relate_every_pair_of_a_set_beyond_the_window(trained, build):
    import torch

    from reorder_summary.reorder.joint import pack, relate
    from reorder_summary.training.run import start_from

    objective, texts = build(), COUNTED[::-1] * 3
    start_from(trained, objective.model, "joint")
    tokens = [encoding.ids for encoding in objective.tokenizer.encode_texts(texts)]
    assert sum(map(len, tokens)) == 2 * objective.window
    with torch.no_grad():
        halves = map(torch.from_numpy, pack([tokens[:6], tokens[6:]]).values())
        states = objective.model.reader(*halves).flatten(0, 1)
        expected, _ = objective.model.head(states, *map(torch.from_numpy, relate(tokens).values()))
    found = load_reorderer(trained).read(texts).precedence
    assert expected[:6, 6:].abs().mean() > 1
    np.testing.assert_allclose(found, expected, atol=0.1 * float(expected.abs().max()))


def test_weights_read_back_from_the_graphs_match_the_checkpoint(trained, build, tmp_path):
    import torch

    from reorder_summary.training.run import start_from

    exported = shutil.copytree(trained, tmp_path / "m", ignore=shutil.ignore_patterns("*.pt"))
    logits = []
    for folder in (trained, exported):
        objective = build()
        start_from(folder, objective.model, "joint")
        with torch.no_grad():
            logits.append(objective.read(objective.examples([COUNTED], random.Random(0)))[0])
    assert logits[0].abs().max() > 1
    np.testing.assert_allclose(*logits, rtol=0.1, atol=0.1)
    with pytest.raises(InputError, match="another --encoder"):
        start_from(MODELS_FOLDER / "joint", objective.model, "joint")


def test_a_model_that_is_trained_further_keeps_its_layers_and_cues(run, options, root, tmp_path):
    brief = [*options, "--token-budget", 200]
    assert run(*brief, "--layers", 1, "--out", tmp_path / "a").exit_code == 0
    shutil.copy(root / "tests/runtime/format_2_joint/cues.json", tmp_path / "a")
    assert run(*brief, "--start-from", tmp_path / "a", "--out", tmp_path / "b").exit_code == 0
    config = json.loads((tmp_path / "b/config.json").read_text())
    assert config["training"]["settings"]["layers"] == 1
    earlier, later = (load_reorderer(tmp_path / name).editors.cues for name in "ab")
    assert later.dated == earlier.dated


def test_local_attention_is_refused(build, tiny_encoder, tmp_path):
    import transformers

    sizes = {
        "hidden_size": 32,
        "intermediate_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "vocab_size": 16,
        "pad_token_id": 0,
    }
    transformers.ModernBertModel(transformers.ModernBertConfig(**sizes)).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="local attention"):
        build(encoder=str(tmp_path))


def test_the_help_says_whose_defaults_they_are(run):
    assert "500 for adjonly and allpairs" in " ".join(run("train", "--help").stdout.split())


def test_the_folder_can_judge_order(trained):
    scorer = OrderScorer(trained)
    assert scorer.score(COUNTED) > 0.8 > 0.2 > scorer.score(COUNTED[::-1])


def test_a_blended_pointer_travels_in_the_folder(run, trained, options, tmp_path, story):
    out = shutil.copytree(trained, tmp_path / "blended")
    result = run(*options, "--out", out, "--blend", MODELS_FOLDER / "pointer")
    assert result.exit_code == 0, result.output
    share = json.loads((out / "config.json").read_text())["blend_share"]
    own, other, both = (
        logit(load_reorderer(model).preferences(story)) for model in (trained, "pointer", out)
    )
    np.testing.assert_allclose(both, (1 - share) * own + share * other, atol=1e-4)
    assert 0 < share < 0.5, "the pointer for news knows nothing of this corpus"
    (out / "blend" / "model.onnx").unlink()
    with pytest.raises(InputError, match="blend"):
        load_reorderer(out)


def test_padding_does_not_change_a_text_s_logits(build):
    import torch

    objective = build()
    objective.model.eval()
    torch.nn.init.normal_(objective.model.head.relations.weight)
    short, long = objective.examples([COUNTED[:2], COUNTED], random.Random(0))
    with torch.no_grad():
        alone, padded = objective.read([short])[0], objective.read([short, long])[0][:2, :2]
    assert alone.abs().max() > 0
    np.testing.assert_allclose(alone, padded, atol=1e-4)


def test_a_long_text_is_trained_on_in_runs_that_fit(build):
    objective = build()
    runs = objective.examples([COUNTED * 5], random.Random(0))
    assert sum(map(len, runs)) == 20
    assert max(map(objective.size, runs)) <= objective.window


def test_freezing_leaves_only_the_upper_blocks_to_train(build, tiny_encoder, tmp_path):
    import transformers

    config = transformers.AutoConfig.from_pretrained(tiny_encoder, num_hidden_groups=2)
    transformers.AutoModel.from_config(config).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(tmp_path)
    reader = build(encoder=str(tmp_path), freeze=1).model.reader
    assert all(p.requires_grad == ("groups.1" in name) for name, p in reader.named_parameters())


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (["--freeze", 1], "number of blocks, 1"),
        (["--recipe", "single"], "whole texts"),
        (["--blend", MODELS_FOLDER / "adjonly"], "FUTURE"),
    ],
)
def test_options_that_do_not_fit(run, counting_corpus, tiny_encoder, tmp_path, extra, cause):
    common = ["--out", tmp_path / "out", "--encoder", tiny_encoder]
    result = run("train", "joint", counting_corpus, *common, *extra)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_a_batch_s_relations_are_those_that_inference_uses():
    torch = pytest.importorskip("torch")
    from scipy.linalg import block_diag

    from reorder_summary.reorder.joint import pack, relate
    from reorder_summary.training.joint import relate_batch

    rng = random.Random(0)
    rows = [[rng.choices(range(9), k=rng.randint(1, 6)) for _ in range(n)] for n in (3, 1, 5, 2)]
    found = relate_batch(*map(torch.from_numpy, pack(rows).values()))
    for name, matrix in zip(("starts", "members", "repeats"), found, strict=True):
        np.testing.assert_array_equal(matrix, block_diag(*(relate(row)[name] for row in rows)))


def test_fused_attention_does_the_same_arithmetic():
    torch = pytest.importorskip("torch")
    from reorder_summary.training.joint import attend_fused, attend_plainly

    torch.manual_seed(0)
    given = (*torch.randn(3, 2, 4, 6, 8), torch.randn(2, 1, 6, 6), 0.3)
    np.testing.assert_allclose(attend_fused(*given), attend_plainly(*given), atol=1e-5)


def test_a_sentence_is_tokenised_once_for_all_epochs(build):
    objective = build()
    tokenizer = objective.tokenizer
    with patch.object(tokenizer, "encode_batch", wraps=tokenizer.encode_batch) as encode:
        for _ in range(2):
            example, _ = objective.examples([COUNTED, COUNTED[:2]], random.Random(0))
    encode.assert_called_once_with(list(COUNTED))
    expected = [encoding.ids for encoding in tokenizer.encode_texts(COUNTED)]
    assert [list(tokens) for _, tokens in sorted(example)] == expected
