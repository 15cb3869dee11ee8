import json
from pathlib import Path

import pytest


def rows_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("summarizer", ["textrank", "lexrank", "sumy:lsa"])
def test_the_json_of_a_summary(run, articles, metric, summarizer):
    result = run("--format", "json", articles, "--summarizer", summarizer, "--lambda", 0.5)
    summary = json.loads(result.stdout)
    assert (summary["summarizer"], summary["reorderer"]) == (summarizer, "joint-open")
    assert summary["coherence"] == metric.score(summary["sentences"]).to_dict(0.5)
    assert list(summary["coherence"]) == ["score", "lambda", "entity", "embedding", "signature"]
    assert 70 < sum(len(sentence["text"].split()) for sentence in summary["sentences"]) <= 100
    for sentence in summary["sentences"]:
        assert list(sentence) == ["text", "source", "position", "date", "start", "end"]
        assert sentence["text"] in " ".join(Path(sentence["source"]).read_text("utf-8").split())
        assert sentence["date"] in sentence["source"]


def test_original_gives_source_order(run, articles):
    summary = json.loads(run(articles, "--reorderer", "original", "--format", "json").stdout)
    places = [(sentence["source"], sentence["position"]) for sentence in summary["sentences"]]
    assert places == sorted(places)
    assert summary["coherence"] == summary["coherence_before"]


@pytest.mark.parametrize("args", [[], ["-"]])
def test_one_sentence_on_standard_input(run, args):
    assert run(*args, stdin="The mill closed.").stdout.startswith(
        "The mill closed.\n\nCoherence (λ = 0.8): n/a before, n/a after"
    )


def test_reorder_answers_text_with_text(run, story, joint):
    lines = run("reorder", stdin=" ".join(story[::-1])).stdout.splitlines()
    assert lines == joint.reorder(story).sentences != story[::-1]


def test_reorder_answers_row_for_row(run, json_lines):
    objects = [{"text": "B.", "position": 1, "note": "kept"}, {"text": "A.", "position": 0}]
    rows = [{"id": 1, "sentences": objects}, {"text": "It rained. It froze."}, {"sentences": []}]
    assert rows_of(run("reorder", "--reorderer", "position", stdin=json_lines(rows))) == [
        {"id": 1, "sentences": objects[::-1], "indices": [1, 0]},
        rows[1] | {"sentences": ["It rained.", "It froze."], "indices": [0, 1]},
        {"sentences": [], "indices": []},
    ]


def test_score_answers_row_for_row(run, json_lines, story, metric):
    rows = [{"id": 1, "sentences": story}, {"text": "Alone.", "score": 3}]
    result = run(
        "score", "--lambda", 0, "--lambda", 1, "--no-order", "--no-rating", stdin=json_lines(rows)
    )
    first, second = rows_of(result)
    expected = metric.score(story)
    scores = {"0.0": expected.embedding, "1.0": expected.entity}
    assert first == rows[0] | expected.to_dict(0) | {"scores": scores}
    assert second["score"] is None
    assert "line 2: the input's own `score` field is replaced" in result.stderr


def test_score_answers_text_with_text(run, story, metric):
    printed = run("score", stdin="\n".join(story)).stdout
    assert f"(λ = 0.8): {metric.score(story).at(0.8):.3f}" in printed
    assert metric.signature in printed


def test_evaluate(run, json_lines):
    rows = [
        {"sentences": [{"text": f"{t} {k}", "position": k} for k in range(6)]} for t in range(50)
    ]
    args = ["evaluate", "-", "--reorderer", "position", "--reorderer", "random", "--limit", 40]
    found = json.loads(run(*args, "--format", "json", stdin=json_lines(rows)).stdout)
    assert found["texts"] == 40
    assert found["rows"][0]["tau"] == {"value": 1, "low": 1, "high": 1}
    assert abs(found["rows"][1]["tau"]["value"]) < 0.2
    assert found["rows"][1]["p_values"]["tau"] < 0.01
    assert "position   1.000 [1.000, 1.000]" in run(*args, stdin=json_lines(rows)).stdout


def test_models(run):
    names = [row["name"] for row in json.loads(run("models", "--format", "json").stdout)]
    assert {"adjonly", "original", "random", "position", "chronological"} <= set(names)
    assert all(name in run("models").stdout for name in names)


@pytest.mark.parametrize(
    ("args", "stdin", "message"),
    [
        (["missing.txt"], None, "missing.txt: No such file"),
        (["-"], "", "<stdin>: it holds no words"),
        (["-", "--words", 5, "--sentences", 2], "Hi.", "one budget"),
        (["-", "--summarizer", "best"], "Hi.", "unknown summarizer 'best'"),
        (["-", "--lambda", "nan"], "Hi.", "between 0 and 1"),
        (["reorder", "--reorderer", "best"], "Hi.", "unknown reorderer 'best'"),
        (["reorder"], "", "<stdin>: it holds no words"),
        (["score"], "... ...", "<stdin>: it holds no words"),
        (["reorder", "--resume"], "Hi.", "needs the --output"),
        (["-", "--output", "missing/out.txt"], "Hi.", "its folder does not exist"),
        (["-", "--lambda", 1.5], "Hi.", "between 0 and 1"),
        (["reorder"], '\n{"text": 1}', "<stdin>, line 2"),
        (
            ["reorder", "--reorderer", "pointer", "--max-sentences", 1],
            '{"sentences": ["A.", "B."]}',
            "line 1: 2 sentences",
        ),
        (["score", "--vectors", "missing.bin"], "Hi.", "missing.bin: No such file"),
        (["evaluate", "-"], "Alone.", "<stdin>: no text has two"),
    ],
)
def test_bad_input_gets_a_clear_error_and_no_result(run, args, stdin, message):
    result = run(*args, stdin=stdin)
    assert result.exit_code != 0
    assert message in result.stderr
    assert result.stdout == ""
