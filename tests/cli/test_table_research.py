import csv
import io
import json
import re
import shlex
import shutil
import sys

import pytest

from reorder_summary import evaluate_ordering, read_documents
from reorder_summary.eval.metrics import holm


@pytest.fixture
def systems(story, json_lines):
    """The second system's rows are in another order, so only their clusters pair them."""
    texts = {n: [f"{story[0][:-1]}, day {n}.", *story[1:]] for n in range(12)}
    good = [
        {"id": n, "system": "good", "sentences": t, "references": [" ".join(t)]}
        for n, t in texts.items()
    ]
    bad = [row | {"system": "=bad_", "sentences": row["sentences"][:0:-1]} for row in good[:0:-1]]
    return json_lines(good + bad)


def test_groups_are_tested_by_cluster(run, systems):
    args = ["table", "-", "--by", "system", "--no-order", "--lambda", 1, "--format"]
    good, bad = json.loads(run(*args, "json", stdin=systems).stdout)["rows"]
    assert [(row["group"], row["summaries"]) for row in (good, bad)] == [
        ("good", 12),
        ("=bad_", 11),
    ]
    assert good["rouge"]["rouge1"] == 1 > bad["rouge"]["rouge1"]
    assert good["rating"] > bad["rating"]
    assert (good["rating_p_value"], bad["rating_p_value"] < 0.01) == (None, True)
    _, corrected = csv.DictReader(io.StringIO(run(*args, "csv", "--correct", stdin=systems).stdout))
    assert corrected["group"] == "'=bad_"
    assert float(corrected["p_rating"]) > 2 * bad["rating_p_value"]


def test_holm_by_hand():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_without_the_rouge_package(run, systems, monkeypatch):
    monkeypatch.setitem(sys.modules, "rouge_score.rouge_scorer", None)
    result = run("table", "-", "--by", "system", "--no-order", "--no-rating", stdin=systems)
    assert (result.exit_code, "pip install rouge-score" in result.stderr) == (0, True)


def test_a_field_that_the_rows_lack(run, systems):
    assert (
        "--by team: the row has id, system"
        in run("table", "-", "--by", "team", stdin=systems).stderr
    )


@pytest.fixture
def letters(tmp_path, json_lines, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "gold.jsonl").write_text(
        json_lines({"id": n, "sentences": ["A.", "B.", "C."]} for n in "xy")
    )
    return tmp_path


def taus(result):
    return [row["tau"]["value"] for row in json.loads(result.stdout)["rows"]]


def test_a_reorderer_of_the_users_own(run, letters):
    (letters / "alphabet.py").write_text(
        "def sort(s):\n    return sorted(range(3), key=lambda n: s[n].text)\n"
    )
    args = ["--seed", 1, "--seed", 2, "--per-text", "each.jsonl", "--format", "json"]
    result = run("evaluate", "gold.jsonl", "--reorderer", "alphabet:sort", *args)
    assert taus(result) == [1]
    assert "seeds:1,2|reorderers:alphabet:sort" in json.loads(result.stdout)["signature"]
    rows = list(map(json.loads, (letters / "each.jsonl").read_text().splitlines()))
    assert [(r["id"], r["seed"], r["order"]) for r in rows] == [
        (n, s, [0, 1, 2]) for n in "xy" for s in (1, 2)
    ]


def test_predictions_are_matched_by_id(run, letters, json_lines):
    rows = [{"id": "y", "sentences": ["c .", "b .", "a ."]}, {"id": "x", "order": [0, 2, 1]}]
    (letters / "p.jsonl").write_text(json_lines(rows))
    assert taus(run("evaluate", "gold.jsonl", "--predictions", "p.jsonl", "--format", "json")) == [
        pytest.approx(-1 / 3)
    ]
    (letters / "p.jsonl").write_text(json_lines(rows[:1]))
    assert "no row, such as 'x'" in run("evaluate", "gold.jsonl", "--predictions", "p.jsonl").stderr


@pytest.mark.parametrize(
    ("form", "heading"),
    [
        ("markdown", "| Reorderer | τ |"),
        ("latex", r"$\tau$ & PMR \%"),
        ("csv", "reorderer,tau,tau_low"),
    ],
)
def test_the_formats_of_evaluate(run, letters, form, heading):
    assert (
        heading in run("evaluate", "gold.jsonl", "--reorderer", "random", "--format", form).stdout
    )


def test_clusters_are_evaluated_from_bare_strings(run, articles, json_lines):
    documents = sorted(read_documents(articles), key=lambda document: document.date)
    extract = [s.to_dict() for document in documents for s in document.sentences[:2]]
    row = json_lines(
        [
            {
                "documents": [{"text": d.text, "date": str(d.date)} for d in documents],
                "extracts": [extract],
            }
        ]
    )
    args = ["evaluate", "-", "--reorderer", "chronological", "--format", "json"]
    assert taus(run(*args, stdin=row)) == [1] != taus(run(*args, "--no-articles", stdin=row))


def test_the_library_evaluates_a_reorderer_itself(adjonly, story):
    assert (
        evaluate_ordering(adjonly, [story])
        == evaluate_ordering("adjonly", [story])
        == evaluate_ordering(adjonly.order, [story])
    )


def test_the_commands_on_the_researchers_page(run, root, tmp_path, monkeypatch):
    shutil.copytree(root / "examples", tmp_path / "examples")
    shutil.copytree(root / "examples/clusters/wreck", tmp_path / "duc2004/docs/wreck")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    page = (root / "docs" / "for-researchers.md").read_text("utf-8")
    commands = re.findall(r"^reorder-summary (.*)", page, re.MULTILINE)
    assert len(commands) > 3
    for command in commands:
        result = run(*shlex.split(command))
        assert result.exit_code == 0, result.output
    assert r"\begin{tabular}" in (tmp_path / "table.tex").read_text("utf-8")
