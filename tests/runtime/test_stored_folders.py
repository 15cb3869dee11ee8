"""The stored folders stand for those that users already have, so never regenerate them.

Earlier releases trained them on the counting corpus of the training tests, with a narrow head to
keep them small. Format 2 was only ever a copy of the shipped `joint`, so that folder has its
`blend_with_shipped`, and a `cues.json` of random weights, in which every cue counts.
`released_orders.jsonl` holds what the last release before the editor made of each input.
"""

import json
import shutil
from pathlib import Path

import pytest

from reorder_summary import InputError, load_reorderer, read_documents

HERE = Path(__file__).parent
WITH_CUES = HERE / "format_2_joint"
RELEASED = list(map(json.loads, (HERE / "released_orders.jsonl").read_text("utf-8").splitlines()))
WITH_ARTICLES = [case for case in RELEASED if "articles" in case]


def confidences(ordering):
    return [each.confidence for each in ordering.explanation[:-1]]


@pytest.fixture(scope="module")
def documents(articles):
    dated = read_documents(articles)
    return {"dated": dated, "undated": [" ".join(map(str, each.sentences)) for each in dated]}


@pytest.mark.parametrize("folder", ["format_1_joint", "format_1_pointer", "format_2_joint"])
def test_text_alone_gets_the_order_that_it_got_before(folder):
    reorderer = load_reorderer(HERE / folder)
    cases = [case for case in RELEASED if case["folder"] == folder and "articles" not in case]
    assert len(cases) == 4
    for case in cases:
        ordering = reorderer.reorder(case["sentences"])
        assert ordering.indices == case["indices"]
        assert confidences(ordering) == pytest.approx(case["confidence"], abs=0.05)


def test_a_folder_s_own_cues_give_the_orders_that_they_gave_before(documents):
    reorderer = load_reorderer(WITH_CUES)
    found = [
        reorderer.reorder(case["sentences"], documents=documents[case["articles"]])
        for case in WITH_ARTICLES
    ]
    assert [each.indices for each in found] == [case["indices"] for case in WITH_ARTICLES]
    # The last set has a sentence that is in no article, whose place is now guessed otherwise.
    for ordering, case in zip(found[:-1], WITH_ARTICLES[:-1], strict=True):
        assert confidences(ordering) == pytest.approx(case["confidence"], abs=0.015)


def test_without_its_cues_a_folder_orders_through_the_editor(documents, tmp_path):
    folder = shutil.copytree(WITH_CUES, tmp_path / "m", ignore=shutil.ignore_patterns("cues.json"))
    case = WITH_ARTICLES[1]
    order = load_reorderer(folder).order(case["sentences"], documents=documents["dated"])
    assert order != case["indices"]


def test_a_cue_file_may_lack_the_situations_that_came_later(documents, tmp_path):
    folder = shutil.copytree(HERE / "format_1_joint", tmp_path / "model")
    latest_first = {"dated": {"date.order": -9}, "undated": {}}
    (folder / "cues.json").write_text(json.dumps(latest_first))
    leads = [each.sentences[0] for each in sorted(documents["dated"], key=lambda each: each.date)]
    assert load_reorderer(folder).order(leads, documents=documents["dated"]) == [2, 1, 0]


@pytest.mark.parametrize(
    "content", ["{", "[]", '{"dated": {}}', '{"dated": {"date.order": NaN}, "undated": {}}']
)
def test_a_broken_cue_file_is_named(content, tmp_path):
    folder = shutil.copytree(HERE / "format_1_joint", tmp_path / "model")
    (folder / "cues.json").write_text(content)
    with pytest.raises(InputError, match=r"cues\.json: not a file of cue weights"):
        load_reorderer(folder)
