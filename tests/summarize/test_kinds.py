import json
import random

import pytest

from reorder_summary import summarize_documents
from reorder_summary.collection.articles import as_collection
from reorder_summary.collection.kinds import Kind

DEFINITION = "Velmora is a small island country in the northern sea."
PAGE = f"""# Velmora

{DEFINITION} The country geographically comprises three islands and many reefs.

## History

Fishermen settled the three islands in the ninth century. The islands won their independence in
1921, after a long strike by the herring fleet. Table 2 lists the rulers of the three islands.

## Economy

The herring fleet still earns half of the income of the islands. Wind farms now sell power to the
mainland. The rate is set by tax_rate(income, year) = base[year] * 2.

## References

Holm, K. (1999). The three islands and the herring fleet. Velmora Press.
"""
TWO_DOCUMENTS = [
    (
        "Velmora is a small island country in the northern sea. Fishing employs a third of the "
        "workers on Velmora. The island exports salted cod and herring to the mainland. Ferries"
        " link the island to the mainland twice a week."
    ),
    (
        "Port Ansley is the capital and main harbour of the island of Velmora. The harbour "
        "handles salted cod and herring exports from the island. Ferries leave the harbour for "
        "the mainland on Mondays and Fridays. A third of the town works in fishing."
    ),
]
MEETING = """Ann: Hi, can everyone hear me?
Tom: Yeah, yeah.
Ann: How was your weekend, Tom?
Tom: Lovely, the kids spent all of Sunday at the lake.
Ann: Okay, let me just share my screen and we'll go through the agenda.
Tom: Um, the payment bug still crashes the the checkout on older phones.
Ann: Mm-hmm.
Tom: So it's kind of, you know, that thing again.
Ann: Then we are moving the launch to the twentieth of May.
Tom: Okay, thanks everyone, bye.
"""
POINTS = {
    "sound": (
        30,
        ["The sound is excellent.", "Wonderful, rich sound.", "I love the sound quality."],
    ),
    "battery": (
        20,
        ["The battery is terrible.", "Awful battery life.", "The battery died quickly."],
    ),
    "hinge": (10, ["The flimsy hinge broke.", "My hinge cracked and broke."]),
}


def reviews():
    texts = [ways[n % len(ways)] for count, ways in POINTS.values() for n in range(count)]
    random.Random(0).shuffle(texts)
    return texts


def test_each_kind_is_recognised(story):
    titled = [{"title": "Mine", "date": "2025-03-03", "text": f"I say: {t}"} for t in reviews()]
    wire = [f"{story[0]} Police said on Monday that {n} people had left." for n in range(9)]
    kinds = [as_collection(each).kind for each in ([PAGE], [MEETING], reviews(), titled, wire)]
    assert kinds == [Kind.DOCUMENT, Kind.SPEECH, Kind.REMARKS, Kind.REMARKS, Kind.NEWS]


@pytest.mark.parametrize("words", [12, 60])
def test_a_document_opens_with_what_its_subject_is(words):
    summary = summarize_documents([PAGE], words=words)
    assert summary.sentences[0].text == DEFINITION
    assert not any(fault in summary.text for fault in ("Table 2", "tax_rate", "Holm"))
    assert words < 60 or {s.section for s in summary.sentences} == {None, "History", "Economy"}


@pytest.mark.parametrize("words", [15, 30, 50])
def test_two_documents_give_one_summary_whichever_is_named_first(words):
    assert as_collection(TWO_DOCUMENTS).kind is Kind.DOCUMENT
    orders = (TWO_DOCUMENTS, TWO_DOCUMENTS[::-1])
    summaries = [summarize_documents(texts, words=words) for texts in orders]
    assert summaries[0].text == summaries[1].text
    for texts, summary in zip(orders, summaries, strict=True):
        places = [" ".join(texts).index(each.text) for each in summary.extracted]
        assert places == sorted(places)


def test_a_meeting_gives_its_problem_and_its_decision_with_their_speakers(run):
    assert run("-", "--polish", "--format", "paragraph", stdin=MEETING).stdout == (
        "Tom: The payment bug still crashes the checkout on older phones.\n\n"
        "Ann: Then we are moving the launch to the twentieth of May.\n"
    )
    first = summarize_documents([MEETING]).to_dict()["sentences"][0]
    assert (first["speaker"], first["text"]) == ("Tom", MEETING[first["start"] : first["end"]])


@pytest.mark.parametrize("characters", [56, 60, 125, 131])
def test_a_budget_in_characters_counts_the_names(characters):
    summary = summarize_documents([MEETING], characters=characters)
    assert len(summary.text) <= characters or len(summary.sentences) == 1


def test_reviews_give_each_point_once_with_its_count(run, json_lines):
    rows = json_lines({"text": text} for text in reviews())
    found = json.loads(run("-", "--words", 16, "--format", "json", stdin=rows).stdout)["sentences"]
    named = [next(name for name in POINTS if name in each["text"]) for each in found]
    assert list(
        zip(named, (s["support"] for s in found), (s["tone"] for s in found), strict=True)
    ) in (
        [("battery", 20, "negative"), ("hinge", 10, "negative"), ("sound", 30, "positive")],
        [("sound", 30, "positive"), ("battery", 20, "negative"), ("hinge", 10, "negative")],
    )
    shown = run("-", "--words", 16, "--format", "markdown", stdin=rows).stdout
    assert "(battery: mentioned in 20 of 60) [" in shown


def test_reviews_that_are_not_read_are_counted_too(monkeypatch):
    monkeypatch.setattr("reorder_summary.summarize.points.MOST_READ", 24)
    texts = [f"{text[:-1]}, unit {n}." for n, text in enumerate(reviews())]
    summary = summarize_documents(texts, words=24)
    assert {s.subject: s.support for s in summary.sentences}["sound"] == 30
    assert summarize_documents(texts[::-1], words=24).text == summary.text


def test_reviews_in_another_language_are_counted_and_have_no_tone():
    texts = ["Der Akku ist schwach.", "Ein schwacher Akku.", "Der Klang ist herrlich."] * 3
    summary = summarize_documents(texts, language="de", words=8)
    assert [(s.support, s.tone) for s in summary.sentences] == [(6, None), (3, None)]


def test_lead_takes_first_sentences_and_stops_at_the_first_that_does_not_fit(story):
    articles = [
        {"text": " ".join(story[2:]), "date": "2025-03-12"},
        {"text": " ".join(story[:2]), "date": "2025-03-11"},
    ]

    def lead(**budget):
        summary = summarize_documents(articles, summarizer="lead", **budget)
        return sorted(story.index(each.text) for each in summary.sentences)

    assert (lead(sentences=1), lead(sentences=3)) == ([0], [0, 1, 2])
    assert lead(words=30) == [0, 2]
