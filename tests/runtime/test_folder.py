import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from reorder_summary import InputError, load_reorderer
from reorder_summary.reorder.joint import pointer_precedence
from reorder_summary.runtime.folder import MODELS_FOLDER

# Written by `train` on the counting corpus of the training tests. Never regenerate it: it stands
# for the folders that users already have.
FORMAT_1 = Path(__file__).parent / "format_1"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "model")


def test_a_format_1_folder_still_works():
    ordering = load_reorderer(FORMAT_1).reorder(["Third cat.", "First dog.", "Second owl."])
    assert ordering.indices == [1, 2, 0]


@pytest.mark.parametrize("name", ["config.json", "model.onnx", "tokenizer.json"])
def test_a_truncated_or_missing_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(InputError, match=rf"{name}: (truncated|not valid JSON)"):
        load_reorderer(folder)
    (folder / name).unlink()
    with pytest.raises(InputError, match=rf"{name}: No such file"):
        load_reorderer(folder)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 99}, "upgrade reorder-summary"),
        ({"format_version": None}, "no `format_version`"),
        ({"max_tokens": "many"}, "`max_tokens`"),
        ({"method": "oracle"}, "no method 'oracle'"),
        ({"decoder": "guess"}, "unknown decoder"),
    ],
)
def test_a_bad_configuration_is_explained(folder, change, cause):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=cause):
        load_reorderer(folder)


def test_a_format_2_folder_still_blends_the_shipped_pointer(tmp_path, story):
    folder = shutil.copytree(MODELS_FOLDER / "joint-fast", tmp_path / "model")
    path = folder / "config.json"
    blend = {"format_version": 2, "blend_share": 0.25, "blend_with_shipped": True}
    path.write_text(json.dumps(json.loads(path.read_text()) | blend))
    own, both = (load_reorderer(each).read(story).precedence for each in ("joint-fast", folder))
    other = pointer_precedence(load_reorderer("pointer"), story)
    np.testing.assert_allclose(both, 0.75 * own + 0.25 * other)


def test_the_shipped_models_have_each_tokenizer_once():
    vocabularies = [
        json.loads(p.read_bytes())["model"] for p in MODELS_FOLDER.glob("*/tokenizer.json")
    ]
    assert len({json.dumps(each) for each in vocabularies}) == len(vocabularies) > 1
