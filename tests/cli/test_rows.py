import json

import pytest

TWO = ["It rained.", "It froze."]


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        ("a.jsonl", '{"Text": "<p>It <b>rained</b>.</p><p>It froze.</p>"}', 1),
        ("a.jsonl", json.dumps(TWO) + "\n" + json.dumps(TWO), 2),
        ("a.csv", "Story ID;BODY\n7;It **rained**. It froze.", 1),
    ],
)
def test_reorder_reads_a_row_as_the_main_command_does(run, tmp_path, name, content, rows):
    (tmp_path / name).write_text(content)
    printed = run("reorder", tmp_path / name, "--reorderer", "original").stdout
    assert [json.loads(line)["sentences"] for line in printed.splitlines()] == [TWO] * rows
    assert ("Story ID" in printed) == name.endswith("csv")


def test_a_vast_number_stays_json(run):
    printed = run("reorder", "--reorderer", "original", stdin='{"text": "A.", "n": 1e400}').stdout
    assert json.loads(printed, parse_float=str)["n"] == "1E+400"


def test_a_text_that_is_not_a_string(run):
    assert (
        "`text` must be a string, but is 5"
        in run("reorder", "--reorderer", "original", stdin='{"text": 5}').stderr
    )
