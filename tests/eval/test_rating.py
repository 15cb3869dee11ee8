import json
import pickle

import pytest

from reorder_summary import Rater, read_documents


@pytest.fixture(scope="module")
def rater():
    return Rater()


def test_a_spoilt_copy_is_rated_well_below(rater, articles, story):
    for text in [story, *([s.text for s in d.sentences] for d in read_documents(articles))]:
        whole = rater.score(text)
        assert whole > 2.5
        assert rater.score(text[::-1]) < whole - 0.3
        assert rater.score(text[:2] * 2) < whole - 0.5


def test_one_sentence_has_no_rating(rater):
    assert rater.score(["Alone."]) is None
    assert pickle.loads(pickle.dumps(rater)).signature == rater.signature


def test_the_explanation_points_to_the_repeat(run, story, json_lines):
    row = json.loads(
        run(
            "score",
            "--explain",
            "--no-order",
            stdin=json_lines([{"sentences": [*story, story[1]]}]),
        ).stdout
    )
    assert row["rating_signature"].startswith("rating:")
    assert row["rating_explanation"][0]["index"] == 4
    assert "repeats" in row["rating_explanation"][0]["reasons"][0]
