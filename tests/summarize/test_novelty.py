import json
from pathlib import Path

import pytest

from reorder_summary import summarize_documents, summarize_stories

ROWS = list(
    map(json.loads, Path(__file__).with_name("updates.jsonl").read_text("utf-8").splitlines())
)
UPDATES = [row for row in ROWS if row["news"]]
each_update = pytest.mark.parametrize("row", UPDATES, ids=[row["news"] for row in UPDATES])
OTHER = {"text": "A volcano erupted on the island of Teku, sending ash over fishing villages."}
SAFE, UNSAFE = ROWS[0]["seen"], ROWS[0]["new"]


def dated(text, day, title=None):
    return {"text": text, "date": f"2031-01-{day:02}", "title": title}


@each_update
def test_an_update_is_told(row):
    language = row.get("language")
    summary = summarize_documents([row["new"]], seen=[row["seen"]], language=language)
    assert row["news"] in summary.text


@each_update
def test_an_update_is_told_in_a_brief_after_an_earlier_result(row):
    language = row.get("language")
    earlier = [story.to_dict() for story in summarize_stories([row["seen"]], language=language)]
    stories = summarize_stories([row["new"], OTHER], seen={"stories": earlier}, language=language)
    assert any(row["news"] in story.text for story in stories)


@pytest.mark.parametrize("row", UPDATES[:16], ids=lambda row: row["news"])
@pytest.mark.parametrize("summarizer", ["coverage", "lead"])
def test_the_update_comes_before_all_else(row, summarizer):
    summary = summarize_documents(
        [row["new"]], seen=[row["seen"]], sentences=1, summarizer=summarizer
    )
    assert row["news"] in summary.text


@pytest.mark.parametrize("row", UPDATES[:16], ids=lambda row: row["news"])
def test_a_reversal_gives_the_headline_and_the_opening(row):
    articles = [dated(row["seen"], 6, "Earlier"), dated(row["new"], 7, "Later")]
    [story] = summarize_stories(articles)
    assert story.headline == "Later"
    for summary in (story, summarize_documents(articles)):
        assert summary.sentences[0].date.day == 7
        assert row["news"] in summary.text
        assert [summary.extracted[index] for index in summary.indices] == summary.sentences


def test_a_correction_on_the_same_day_replaces_the_mistake():
    corrected = SAFE.replace("is safe", "is not safe")
    articles = [
        {"text": SAFE, "date": "2031-01-06T08:00", "title": "Water is safe"},
        {"text": corrected, "date": "2031-01-06T11:00"},
        OTHER,
    ]
    [story] = [each for each in summarize_stories(articles) if "water" in each.text]
    assert "not safe" in story.sentences[0].text and "not safe" in story.headline
    assert "is safe" not in story.text


def test_a_fact_that_comes_back_is_news():
    seen = [dated(SAFE, 6), dated(UNSAFE, 7)]
    again = dated(SAFE.replace("twelve points", "twenty points"), 8)
    assert "is safe" in summarize_documents([again], seen=seen).text


def test_what_the_reader_has_is_not_told_again():
    seen = (
        "Tolbridge Harriers beat Westmarch Athletic 3-1 to win the county hockey title. "
        "A crowd of 2,300 watched the match, which began late. Ticket prices rose last year."
    )
    new = (
        "The county hockey title was won 3-1 by Tolbridge Harriers, who beat Westmarch Athletic. "
        "A crowd of 2300 watched the match. Ticket prices rose last year. "
        "The coach resigned after the final whistle."
    )
    told = summarize_documents([new], seen=[seen]).text
    assert "resigned" in told and "crowd" not in told and "prices" not in told


def test_the_same_words_about_another_firm_are_news():
    text = "{} Bank reported a rise in profit on Monday. The bank will cut 3,000 jobs."
    assert "3,000" in summarize_documents([text.format("Birch")], seen=[text.format("Alder")]).text


def test_a_released_brief_still_names_its_articles(caplog):
    article = {"text": "The mill lost 15 million pounds last year.", "title": "Mill in the red"}
    released = {"stories": [{"sentences": [], "articles": [{"digest": "cc53e8b5829ecf5b"}]}]}
    assert summarize_stories([article], seen=released) == []
    assert "Mill in the red" in caplog.text


def test_a_plain_summary_names_what_it_leaves_out(caplog):
    articles = [dated(SAFE, 6, "Water is safe"), OTHER]
    assert "volcano" in summarize_documents(articles, seen=[SAFE]).text
    assert "nothing new: 1. “Water is safe”" in caplog.text
