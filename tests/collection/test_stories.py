import json
from pathlib import Path

import pytest

from reorder_summary import Document, group_stories, summarize_documents, summarize_stories

ROWS = list(
    map(json.loads, Path(__file__).with_name("lookalikes.jsonl").read_text("utf-8").splitlines())
)
each_row = pytest.mark.parametrize("row", ROWS, ids=lambda row: row["articles"][0]["text"][:30])


def sources_in_turn(summary):
    sources = [sentence.source for sentence in summary.sentences]
    return [each for n, each in enumerate(sources) if sources[n - 1 : n] != [each]]


def named(articles):
    return [each | {"source": str(number)} for number, each in enumerate(articles)]


@each_row
def test_look_alikes_are_different_stories(row):
    stories = summarize_stories(row["articles"], language=row.get("language"))
    assert [len(story.articles) for story in stories] == [1] * len(row["articles"])


@each_row
def test_a_plain_summary_tells_each_apart_from_its_lead(row):
    summary = summarize_documents(named(row["articles"]), language=row.get("language"))
    turns = sources_in_turn(summary)
    assert len(turns) == len(set(turns)) > 1
    entries = {s.source: s.position for s in reversed(summary.sentences)}
    assert max(entries.values()) <= row.get("naming", 0)


def test_look_alikes_stay_apart_in_one_pile(caplog):
    articles = [each for row in ROWS[:10] for each in row["articles"]]
    assert len(group_stories(articles)) == len(articles)
    summarize_documents(articles)
    assert f"{len(articles)} stories" in caplog.text


def test_one_look_alike_is_not_lost_in_a_bigger_story(caplog):
    alpha, beta = (each["text"] for each in ROWS[10]["articles"])
    others = [
        "Profits at Alpha Bank rose by a tenth, it said on Tuesday. The bank is to cut 3,000 jobs.",
        "Alpha Bank will cut 3,000 jobs although its profits rose by a tenth. Its shares rose.",
    ]
    assert sorted(map(len, group_stories([alpha, beta, *others]))) == [1, 3]
    assert len(summarize_stories([alpha, beta, *others])) == 2
    summarize_documents([alpha, beta, *others])
    assert "2 stories" in caplog.text


def test_two_sources_for_one_event_are_one_story():
    text = "A fire destroyed a warehouse in Ketterby on Thursday, {} said. Nobody was injured."
    assert len(group_stories([text.format("Mayor Ann Pell"), text.format("Chief Tom Royce")])) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The U.S. raised tariffs", "The United States raised tariffs"),
        ("Britain raised tariffs", "The UK raised tariffs"),
        ("Hundreds of ports in Tarvia raised tariffs", "Busy ports in Tarvia raised tariffs"),
    ],
)
def test_other_words_for_one_subject_make_no_other_story(first, second):
    rest = " on steel imports to 25 percent on Monday. Carmakers warned of higher prices."
    assert len(group_stories([first + rest, second + rest])) == 1


def test_a_story_gives_the_addresses_of_its_articles():
    article = Document.from_text(ROWS[0]["articles"][0]["text"])
    article = Document(article.sentences, url="https://example.com/a")
    [story] = summarize_stories([article])
    assert story.to_dict()["articles"][0]["url"] == "https://example.com/a"
