import json
import shutil

import pytest
from reorder_summary.reorder.joint.situation import days_told, situation_of

from reorder_summary import Document, Sentence, load_reorderer
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.reorder.task import make_task
from reorder_summary.runtime.folder import MODELS_FOLDER
from reorder_summary.types import moment

EVENTS = [
    "Pilots asked the port for brighter lamps on the Marlow Bridge.",
    "The council put off a vote on the harbour's budget.",
    "A cargo ship struck the Marlow Bridge in thick fog, closing the road to Tern Island.",
    "Divers found cracks in two piers of the Marlow Bridge.",
    "The state hired two ferries for Tern Island.",
]


def reports(texts):
    return [Document.from_text(text, date=f"2025-03-{n + 1:02}") for n, text in enumerate(texts)]


def shares(sentences, articles):
    return situation_of(make_task(list(map(Sentence, sentences)), articles)).shares


@pytest.mark.parametrize("model", ["joint", "joint-fast", "joint-open"])
def test_the_leads_of_many_days_come_in_the_order_of_their_dates(model):
    ordering = load_reorderer(model).reorder(sorted(EVENTS), documents=reports(EVENTS))
    assert ordering.sentences == EVENTS


@pytest.mark.parametrize("model", ["joint", "joint-fast", "joint-open"])
def test_dates_that_go_against_the_sense_still_decide_all_but_one_pair(model):
    # The crash and the cracks that it caused are nearly a tie, which a processor's rounding breaks.
    events = EVENTS[::-1]
    ordering = load_reorderer(model).reorder(sorted(events), documents=reports(events))
    swapped = [events[0], events[2], events[1], *events[3:]]
    assert ordering.sentences in (events, swapped)


def test_a_date_that_opens_a_sentence_counts_for_more_than_its_report_s(joint):
    entries = [f"On February {n + 3}, {text[0].lower()}{text[1:]}" for n, text in enumerate(EVENTS)]
    articles = reports(f"An inquiry has heard new evidence. {each}" for each in entries[::-1])
    assert joint.reorder(sorted(entries, key=len), documents=articles).sentences == entries


def test_sentences_from_within_articles_are_no_timeline():
    articles = reports(f"An inquiry has heard new evidence. {event}" for event in EVENTS)
    assert shares(EVENTS, articles) == {"dated": 1, "timeline": 0}


@pytest.mark.parametrize(("articles", "few"), [(2, 1), (3, 1), (5, 0.6), (10, 0)])
def test_the_weights_for_few_articles_give_way_as_there_are_more(articles, few):
    found = shares(EVENTS[:2], (EVENTS * 2)[:articles])
    assert found == pytest.approx({"few": few, "undated": 1 - few, "timeline": 0})


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("On Feb. 3, it shut.", "2025-02-03"),
        ("On Monday, 3 February 2020, it shut.", "2020-02-03"),
        ("On the 21st of November it shut.", "2024-11-21"),
        ("In January it will shut.", "2026-01-15"),
        ("June 1998: it opened.", "1998-06-15"),
        ("May said that it shut.", "2025-03-11"),
        ("In May's view, it shut.", "2025-03-11"),
        ("It shut on February 3.", "2025-03-11"),
        ("On February 30, it shut.", "2025-03-11"),
    ],
)
def test_the_day_that_a_sentence_tells_of(text, day):
    found = days_told([Sentence(text, date="2025-03-11")], DEFAULT_LANGUAGE)
    assert found == [moment(Sentence("", date=day))]


def test_cues_of_an_earlier_release_keep_their_meaning(tmp_path):
    folder = shutil.copytree(MODELS_FOLDER / "joint-fast", tmp_path / "model")
    (folder / "cues.json").write_text(json.dumps({"dated": {"date.order": -9}, "undated": {}}))
    ordering = load_reorderer(folder).reorder(EVENTS, documents=reports(EVENTS))
    assert ordering.sentences == EVENTS[::-1]
