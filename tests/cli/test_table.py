import json
import shutil

import pytest


def test_a_folder_of_clusters(run, articles, tmp_path):
    for name in ("a", "b"):
        shutil.copytree(articles, tmp_path / name)
    (tmp_path / "notes.txt").write_text("Not a cluster.")
    result = run("table", tmp_path, "--summarizer", "lexrank", "--format", "json")
    table = json.loads(result.stdout)
    rows = {row["reorderer"]: row["scores"] for row in table["rows"]}
    single = json.loads(run(articles, "--summarizer", "lexrank", "--format", "json").stdout)
    assert table["summaries"] == 2
    assert "notes.txt" in result.stderr
    assert list(rows["original"]) == ["0.0", "0.3", "0.5", "0.7", "1.0"]
    assert rows["joint"]["0.0"] == pytest.approx(single["coherence"]["embedding"])
    assert all(rows["similarity"][at] >= row[at] - 1e-9 for row in rows.values() for at in row)


def test_another_systems_summaries_on_a_grid_with_a_plot(run, json_lines, story, tmp_path):
    args = ["--reorderer", "random", "--grid", 3, "--plot", tmp_path / "curves.svg"]
    lines = run("table", "-", *args, stdin=json_lines([{"sentences": story}])).stdout.splitlines()
    assert lines[0].split() == ["Reorderer", "λ=0", "λ=0.5", "λ=1", "Order", "Rating"]
    assert [line.split()[0] for line in lines[1:3]] == ["original", "random"]
    assert "random" in (tmp_path / "curves.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--grid", 3, "--lambda", 1], "not both"),
        (["--plot", "curves.doc"], "curves.doc"),
        (["--words", 50], "--words does not apply"),
        ([], "<stdin>: no summary has two"),
    ],
)
def test_bad_input(run, args, message):
    result = run("table", "-", "--reorderer", "random", *args, stdin='{"text": "Alone."}')
    assert result.exit_code == 1
    assert message in result.stderr
