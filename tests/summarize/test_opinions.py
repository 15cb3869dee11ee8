import csv
import json
import re
from pathlib import Path

import pytest

from reorder_summary import summarize_documents
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.errors import InputError
from reorder_summary.readers.objects import as_documents
from reorder_summary.summarize import opinions

FOLDER = Path(__file__).parent / "reviews"
BATTERIES = list(csv.DictReader((FOLDER / "bat.csv").read_text("utf-8").splitlines()))
CURLY = [
    json.loads(line)["text"]
    for line in (FOLDER / "reviews_curly.jsonl").read_text("utf-8").splitlines()
]


def annotated(texts, **fields):
    candidates = Candidates(Collection(as_documents([{"text": t, **fields} for t in texts])))
    found = opinions.Opinions(candidates)
    return [found.annotated(index) for index in range(len(candidates.texts))]


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("The breakfast room was small.", "breakfast"),
        ("Friendly staff.", "staff"),
        ("The flimsy hinge broke.", "hinge"),
        ("At this hotel the beds are hard.", "beds"),
        ("I charge it once a week and the battery never runs out.", "battery"),
        ("The GPS is slow.", "GPS"),
        ("I love this watch.", "watch"),
        ("This works well.", None),
        ("What a disappointment!", None),
        ("My wife loves it.", None),
    ],
)
def test_the_subject_is_a_thing_and_never_an_opinion(text, subject):
    [found] = annotated([text])
    assert (found.subject, found.support) == (subject, subject and 1)


def test_what_is_under_review_gives_way_to_a_part_of_it():
    texts = ["The hotel has a lovely pool.", "The hotel is lovely.", "The pool was cold."]
    found = annotated([*texts, "I love this hotel.", "Avoid this hotel.", "We chose this hotel."])
    assert [each.subject for each in found[:2]] == ["pool", "hotel"]


def test_a_happy_majority_is_not_outnumbered_by_complaints():
    stars = {row["text"].partition(". ")[0] + ".": row["stars"] for row in BATTERIES}
    summary = summarize_documents([row["text"] for row in BATTERIES])
    found = [stars.get(each.text) for each in summary.sentences]
    assert found.count("5") >= found.count("1") >= 1


def test_support_counts_texts_with_the_whole_word_in_any_case_or_number():
    mentions = ["The room was big. The room was warm.", "ROOMS are small.", "No in-room safe."]
    others = ["The bathroom was big.", "It was roomy."]
    assert annotated([*mentions, "The room\u2019s door stuck.", *others])[0].support == 4
    assert annotated(["The batteries are weak.", "One battery leaked."])[0].support == 2
    assert annotated(["The shorts are fine.", "It was too short."])[0].support == 1


def test_two_words_that_are_one_name_are_counted_together():
    texts = ["The front desk was slow.", "Ask the front desk.", "Kind front-desk clerks."]
    first = annotated([*texts, "The desk wobbles.", "We sat in front, desk and all."])[0]
    assert (first.subject, first.support) == ("front desk", 3)


def test_every_count_can_be_checked_by_searching(run):
    summary = json.loads(run(FOLDER / "bat.csv", "--format", "json").stdout)["sentences"]
    counted = [each for each in summary if each.get("subject")]
    assert "battery" in {each["subject"] for each in counted}
    for each in counted:
        pattern = re.compile(rf"\b{each['subject']}s?\b", re.IGNORECASE)
        assert pattern.search(each["text"])
        assert each["support"] == sum(bool(pattern.search(row["text"])) for row in BATTERIES)


def test_a_tone_that_no_word_shows_is_left_out():
    for stars, wrong in (("5", "negative"), ("1", "positive")):
        found = annotated([row["text"] for row in BATTERIES if row["stars"] == stars])
        assert wrong not in {each.tone for each in found}
    texts = ["The sound is excellent.", "The lid is terrible.", "Great food but awful service."]
    assert [each.tone for each in annotated(texts)] == ["positive", "negative", None]


def test_a_bad_review_does_not_make_its_praise_a_complaint():
    review = "The staff were rude. The food was awful. The bed was dirty. The view was nice."
    *_, complaint, praise = annotated([review])
    assert complaint.tone == "negative" != praise.tone


def test_curly_apostrophes_change_nothing():
    curly = [*CURLY, "I don\u2019t recommend it."]
    found, straight = (
        [(each.subject, each.support, each.tone) for each in annotated(texts)]
        for texts in (curly, [text.replace("\u2019", "'") for text in curly])
    )
    assert found == straight
    assert found[-1] == (None, None, "negative")
    assert "positive" not in {tone for _, _, tone in found}


def test_curly_apostrophes_do_not_change_a_meeting():
    meeting = (
        "Ann: I'm sorry, I'm late.\nTom: The blue case costs more than the grey case.\n"
        "Ann: That's it, I don't know about the case.\nTom: Let's go with the grey case.\n"
        "Ann: We'll ship in May.\nTom: The supplier of the case has a factory in Leeds.\n"
    )
    for words in (6, 12, 20):
        straight, curly = (
            summarize_documents([text], words=words).text.replace("\u2019", "'")
            for text in (meeting, meeting.replace("'", "\u2019"))
        )
        assert straight == curly


def test_another_language_has_subjects_where_an_article_shows_them():
    texts = ["L\u2019hôtel est superbe.", "Superbe hôtel.", "Vraiment superbe."]
    found = [(each.subject, each.support, each.tone) for each in annotated(texts, language="fr")]
    assert found == [("hôtel", 2, None), ("hôtel", 2, None), (None, None, None)]


def test_missing_weights_are_an_error():
    with pytest.raises(InputError, match=r"reviews\.json: missing or broken"):
        opinions._shipped("nowhere")


def test_one_foreign_review_does_not_take_half_the_summary(caplog):
    reviews = [max(row.values(), key=len) for row in BATTERIES]
    stray = "Die Batterie ist nach zwei Wochen schon leer gewesen, und das ist wirklich zu wenig."
    assert summarize_documents([*reviews, stray]).text == summarize_documents(reviews).text
    assert "Die Batterie" in caplog.text
