import json
import pickle

import pytest

from reorder_summary import InputError, OrderScorer, Sentence, coherence_table, load_reorderer
from reorder_summary.report.tables import write_table
from reorder_summary.runtime.folder import MODELS_FOLDER


@pytest.fixture(scope="module")
def scorer():
    return OrderScorer()


def test_it_sees_the_direction_that_the_metric_misses(scorer, metric, story):
    assert metric.score(story).at(0.5) == pytest.approx(metric.score(story[::-1]).at(0.5))
    shuffled = [story[index] for index in (1, 3, 0, 2)]
    assert 1 > scorer.score(story) > scorer.score(shuffled) > scorer.score(story[::-1]) > 0


def test_it_reads_the_text_alone(scorer, story):
    placed = [Sentence(text, "a", 9 - number) for number, text in enumerate(story)]
    assert pickle.loads(pickle.dumps(scorer)).score(placed) == scorer.score(story)
    assert scorer.score(story[:1]) is None


def test_adjonly_s_opinion_is_added_to_the_shipped_joint_s_and_to_no_folder_s(scorer, story):
    alone = OrderScorer(MODELS_FOLDER / "joint")
    first, second, third = story[:3]
    steps = load_reorderer("adjonly").score_pairs([(first, second), (second, third)])
    sentences = list(map(Sentence, story[:3]))
    expected = alone.terms(sentences) | {"neighbours": steps.mean()}
    assert scorer.terms(sentences) == pytest.approx(expected, abs=1e-3)
    assert "neighbours" not in alone.terms(sentences)
    assert "adjonly@" in scorer.signature
    assert "adjonly" not in alone.signature


def test_it_needs_a_joint_model():
    with pytest.raises(InputError, match="'pointer' is not"):
        OrderScorer("pointer")


def test_the_score_command(run, json_lines, scorer, story):
    rows = json_lines([{"sentences": story}])
    row = json.loads(run("score", stdin=rows).stdout)
    assert (row["order"], row["order_signature"]) == (scorer.score(story), scorer.signature)
    assert f"Order: {row['order']:.3f}" in run("score", stdin=" ".join(story)).stdout
    assert "order" not in json.loads(run("score", "--no-order", stdin=rows).stdout)


def test_every_table_format_has_it(scorer, metric, story):
    table = coherence_table([story[::-1]], ["joint"], [0.5], metric=metric)
    original, joint = table.rows
    assert original.order == scorer.score(story[::-1]) < joint.order
    assert table.to_dict()["rows"][1]["order"] == joint.order
    for name in ("text", "markdown", "csv", "latex"):
        assert f"{100 * joint.order:.2f}" in write_table(table, name)


def test_any_shipped_joint_model_can_judge(story):
    scorer = pickle.loads(pickle.dumps(OrderScorer("joint-open")))
    assert scorer.score(story) > scorer.score(story[::-1])
    assert "adjonly" not in scorer.signature
