from dataclasses import replace

import numpy as np
import pytest

from reorder_summary import InputError
from reorder_summary.editor.network import ALWAYS, EDITOR_FOLDER, Network, Table, load_network

# Its score is 2a + b, plus 10a times the gate, plus 3 times as much as a exceeds b.
NETWORK = Network(
    inputs=["a", "b"],
    gates=[ALWAYS, "gate"],
    outputs=["score"],
    linear=np.array([[[2.0], [10.0]], [[1.0], [0.0]]]),
    into_hidden=np.array([[1.0], [-1.0]]),
    from_hidden=np.array([[3.0]]),
    settings={"flow": 0.25},
)


def score(network=NETWORK, **features):
    return network(Table.of({ALWAYS: 1, **features}))["score"].tolist()


def test_the_linear_path_the_gate_and_the_hidden_layer_add_up():
    assert score(a=[1, 2, 2], b=[4, 1, 1], gate=[0, 0, 0.5]) == [6, 8, 18]


def test_features_are_known_by_name_and_a_missing_one_is_zero():
    assert score(b=4, a=1) == score(a=1, b=4, unknown=99) == 6
    assert score(b=4) == score(a=0, b=4, gate=0) == 4


def test_tables_broadcast_as_if_they_were_joined():
    tables = Table.of({ALWAYS: 1}), Table.of({"a": [1, 2]})[:, None], Table.of({"b": [4, 1, 0]})
    expected = [[6, 3, 5], [8, 8, 10]]
    assert NETWORK(*tables)["score"].tolist() == expected
    assert NETWORK(Table.joined(tables))["score"].tolist() == expected


def test_saved_weights_come_back(tmp_path):
    NETWORK.save(tmp_path / "weights.npz")
    loaded = load_network(tmp_path / "weights.npz")
    assert (score(loaded, a=2, b=1, gate=0.5), loaded.settings) == (18, {"flow": 0.25})


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-40]),
        lambda path: path.write_text("version https://git-lfs.github.com/spec/v1\n"),
        lambda path: np.savez(path, linear=np.zeros(3)),
        lambda path: np.savez(path, **dict(np.load(path)) | {"linear": np.array([{}])}),
        lambda path: replace(NETWORK, inputs=["a"]).save(path),
        lambda path: replace(NETWORK, from_hidden=np.array([[np.nan]])).save(path),
    ],
    ids=["missing", "empty", "cut", "text", "other", "pickle", "shape", "nan"],
)
def test_missing_or_broken_weights_are_an_error_that_names_the_file(spoil, tmp_path):
    NETWORK.save(tmp_path / "weights.npz")
    spoil(tmp_path / "weights.npz")
    with pytest.raises(InputError, match=r"weights\.npz: .*missing or broken"):
        load_network(tmp_path / "weights.npz")


def test_the_card_names_every_shipped_file():
    card = (EDITOR_FOLDER / "README.md").read_text("utf-8")
    names = [path.name for path in EDITOR_FOLDER.glob("*.npz")]
    assert "order.npz" in names
    assert [name for name in names if f"`{name}`" not in card] == []
