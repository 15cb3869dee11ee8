import json

import pytest

from reorder_summary import Sentence, load_reorderer
from reorder_summary.reorder.registry import SHIPPED_MODELS


@pytest.mark.parametrize("name", [*SHIPPED_MODELS, "random"])
def test_the_first_sentence_can_be_pinned(name, story):
    reorderer = load_reorderer(name)
    last = reorderer.reorder(story).sentences[-1]
    given = sorted(story, key=lambda sentence: sentence != last)
    assert reorderer.reorder(given, keep_first=True).sentences[0] == last


@pytest.mark.parametrize("name", SHIPPED_MODELS)
def test_confidence_is_the_model_s_preference_for_each_step(name, story):
    reorderer = load_reorderer(name)
    ordering, preferences = reorderer.reorder(story[:0:-1]), reorderer.preferences(story[:0:-1])
    a, b, c = ordering.indices
    expected = [preferences[a, b], preferences[b, c], None]
    assert [placement.confidence for placement in ordering.explanation] == expected


def test_origins_and_moves():
    sentences = [Sentence("C", "x", 5), Sentence("A", "y", 0, "2025-03-01"), Sentence("B", "x", 1)]
    explanation = load_reorderer("position").reorder(sentences).explanation
    assert [placement.moved for placement in explanation] == [-1, -1, 2]
    origin = {"source": "y", "position": 0, "date": "2025-03-01", "index": 1}
    assert explanation[0].to_dict() == origin | {"moved": -1, "confidence": None, "reason": None}
    assert load_reorderer("position").reorder([]).explanation == []


def test_the_command_explains_a_summary(run, articles):
    summary = json.loads(run(articles, "--explain", "--format", "json").stdout)
    lines = run(articles, "--explain").stdout.splitlines()
    first, placement = summary["sentences"][0], summary["explanation"][0]
    assert lines[0] == first["text"]
    assert f"{first['source']}, sentence {first['position'] + 1}, {first['date']};" in lines[1]
    assert f"{placement['confidence']:.0%} sure" in lines[1]


def test_rows_are_pinned_and_explained(run, json_lines, story):
    rows = json_lines([{"sentences": story[::-1]}])
    row = json.loads(run("reorder", "--keep-first", "--explain", stdin=rows).stdout)
    assert row["indices"][0] == 0
    assert [placement["index"] for placement in row["explanation"]] == row["indices"]
