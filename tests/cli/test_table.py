import csv
import io
import json
import shutil

import pytest

from reorder_summary.runtime.folder import MODELS_FOLDER

QUICK = ["--no-order", "--no-rating", "--lambda", 0]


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
        (["--summarizer", "lead"], "--summarizer does not apply"),
        (["--summarizer", "lead", "--summarizer", "lexrank", "--by", "id"], "both make groups"),
        ([], "<stdin>: no summary has two"),
    ],
)
def test_bad_input(run, args, message):
    result = run("table", "-", "--reorderer", "random", *args, stdin='{"text": "Alone."}')
    assert result.exit_code == 1
    assert message in result.stderr


def rows_of(result):
    return json.loads(result.stdout)["rows"]


def test_each_summariser_gets_the_rows_that_it_would_get_alone(run, articles, json_lines):
    texts = [path.read_text("utf-8") for path in sorted(articles.glob("*.txt"))]
    clusters = json_lines([{"documents": texts}] * 10)
    args = ["table", "-", *QUICK, "--reorderer", "position"]
    both = [*args, "--summarizer", "lead", "--summarizer", "lexrank", "--summarizer", "lead"]
    result = run(*both, "--format", "json", stdin=clusters)
    rows = rows_of(result)
    assert [row["group"] for row in rows] == ["lead", "lead", "lexrank", "lexrank"]
    assert "summarizer:lead,lexrank" in json.loads(result.stdout)["signature"]
    one = clusters.splitlines()[0]
    for name, own in (("lead", rows[:2]), ("lexrank", rows[2:])):
        alone = rows_of(run(*args, "--summarizer", name, "--format", "json", stdin=one))
        for row, expected in zip(own, alone, strict=True):
            assert row["scores"] == pytest.approx(expected["scores"])
            assert (row["summaries"], row["sentences"]) == (10, expected["sentences"])
    assert rows[2]["p_values"]["0.0"] < 0.01  # so the clusters, which have no ids, were paired
    assert run(*both, stdin=one).stdout.split()[:4] == ["Group", "Reorderer", "N", "Sentences"]


def test_the_mean_number_of_sentences_of_plain_lines(run, story):
    lines = f"{' '.join(story[:2])}\n\n{' '.join(story[:3])}\n{story[0]}\n"
    args = ["table", "-", *QUICK, "--reorderer", "random", "--format"]
    assert [row["sentences"] for row in rows_of(run(*args, "json", stdin=lines))] == [2.5, 2.5]
    assert (
        next(csv.DictReader(io.StringIO(run(*args, "csv", stdin=lines).stdout)))["sentences"]
        == "2.5"
    )
    for form in ("text", "markdown", "latex"):
        assert "Mean number of sentences: 2.5" in run(*args, form, stdin=lines).stdout


def test_scores_from_a_reorderers_own_model_are_marked(run, story):
    names = ["random", "joint", "adjonly", MODELS_FOLDER / "adjonly"]
    args = ["table", "-", "--lambda", 0, *(arg for name in names for arg in ("--reorderer", name))]

    def written(form):
        return run(*args, "--format", form, stdin=" ".join(story[:2])).stdout

    expected = [[], [], ["order", "rating"], ["order"], ["order"]]
    assert [row["own_model"] for row in json.loads(written("json"))["rows"]] == expected
    cells = csv.DictReader(io.StringIO(written("csv")))
    assert [row["own_model"].split() for row in cells] == expected
    for form, mark in (("text", "†"), ("markdown", "†"), ("latex", r"$^\dagger$")):
        lines = (text := written(form)).splitlines()
        first = next(n for n, line in enumerate(lines) if line.lstrip("| ").startswith("original"))
        assert [line.count(mark) for line in lines[first : first + 5]] == list(map(len, expected))
        assert "own model gave this score" in text


def test_the_cluster_field_pairs_groups_and_finds_references(run, story, json_lines, tmp_path):
    rows = [
        {"id": f"{system}{n}", "topic": n, "system": system, "sentences": sentences}
        for system, sentences in (("a", story), ("b", story[:2]))
        for n in range(10)
    ]
    references = tmp_path / "references.jsonl"
    references.write_text(json_lines({"topic": n, "text": " ".join(story)} for n in range(10)))
    args = ["table", "-", *QUICK, "--by", "system", "--format", "json"]
    assert rows_of(run(*args, stdin=json_lines(rows)))[1]["p_values"] == {"0.0": None}
    paired = [*args, "--cluster-field", "topic", "--references", references]
    first, second = rows_of(run(*paired, stdin=json_lines(rows)))
    assert second["p_values"]["0.0"] < 0.01
    assert first["rouge"]["rouge1"] == 1 > second["rouge"]["rouge1"]
    lacking = run(*args, "--cluster-field", "event", stdin=json_lines(rows))
    assert "line 1: it has no `event`" in lacking.stderr


def test_the_first_group_stays_first_if_its_first_summary_is_left_out(run, story, json_lines):
    rows = [{"by": by, "sentences": story[:count]} for by, count in (("a", 1), ("b", 2), ("a", 3))]
    result = run("table", "-", *QUICK, "--by", "by", "--format", "json", stdin=json_lines(rows))
    assert [(row["group"], row["sentences"]) for row in rows_of(result)] == [("a", 3), ("b", 2)]


@pytest.mark.parametrize(("kind", "value"), [("recall", 1 / 2), ("precision", 1), ("f1", 2 / 3)])
def test_each_kind_of_rouge(run, json_lines, kind, value):
    row = {
        "text": "Owls hunt. Mice hide.",
        "references": "Owls hunt. Mice hide. Dawn comes very late.",
    }
    args = ["table", "-", *QUICK, "--reorderer", "original", "--rouge", kind, "--format", "json"]
    table = json.loads(run(*args, stdin=json_lines([row])).stdout)
    assert table["rows"][0]["rouge"]["rouge1"] == pytest.approx(value)
    assert f"measure:{kind}" in table["rouge_signature"]
