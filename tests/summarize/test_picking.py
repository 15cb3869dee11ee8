import json
import random
from itertools import product
from pathlib import Path

import pytest

from reorder_summary import edit_summary, read_documents, summarize_documents
from reorder_summary.collection.articles import Kind, as_collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.facts import corrections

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
CORRECTED = list(
    map(json.loads, (Path(__file__).parent / "meetings.jsonl").read_text("utf-8").splitlines())
)
GERMAN = [
    "Ein Sturm hat am Montag den Hafen von Norden schwer beschädigt.",
    "Der Sturm riss im Hafen zwölf Boote los und zerstörte die Mole.",
    "Die Stadt Norden schätzt den Schaden am Hafen auf drei Millionen Euro.",
    "Die Fähren nach Juist fallen bis Freitag aus.",
]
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


def report(*closing):
    places = "harbour airport bridge tunnel canal depot school clinic library market".split()
    faults = "roof wiring drains boiler lifts doors".split()
    background = [
        f"The Repairs Fund paid the {place} {10 + n} million dollars for work on its {fault}."
        for n, (place, fault) in enumerate(product(places, faults))
    ]
    opening = "The Repairs Fund is a federal program that pays for repairs to public buildings."
    return "\n\n".join(["# The Repairs Fund", opening, "## Grants", *background, *closing])


def test_a_report_gives_its_recommendation():
    advice = "The Secretary of Works should audit each grantee before making another award."
    assert advice in summarize_documents([report(advice)], words=100).text


@pytest.mark.parametrize("budget", [{"words": 100}, {"words": 1500}, {"sentences": 4}])
@pytest.mark.parametrize(
    "effect",
    [
        "As a result, the Secretary of Works should audit each grantee of the Repairs Fund.",
        "We therefore recommend that the Repairs Fund audit each grantee.",
        "This is because the Repairs Fund pays for repairs that no one should have approved.",
    ],
)
def test_a_cause_or_an_effect_follows_only_its_own_predecessor(effect, budget):
    text = report(f"{(cause := 'Nobody kept any receipts.')} {effect}")
    told = [each.text for each in summarize_documents([text], **budget).sentences]
    assert effect not in told or told[told.index(effect) - 1] == cause
    if "recommend" in effect and "words" in budget:
        assert effect in told


@pytest.mark.parametrize(
    ("sentence", "is_told"),
    [
        ("Figure 1 shows the three islands of Velmora, a small island country.", False),
        ("The herring exports of Velmora are summarized in Table A2.", False),
        ("The table below lists the herring ports of Velmora.", False),
        ("See Appendix B for the herring ports of Velmora.", False),
        ("Figure 1 shows that herring exports have doubled since 1990.", True),
    ],
)
def test_a_sentence_that_only_points_to_a_figure_is_left_out(sentence, is_told):
    page = PAGE.replace(DEFINITION, f"{sentence} {DEFINITION}")
    assert (sentence in summarize_documents([page], ratio=1).text) == is_told
    assert is_told or sentence not in summarize_documents([page], words=200).text


def test_a_long_summary_of_a_document_uses_its_budget():
    manual = read_documents(Path(__file__).parents[2] / "docs/input.md")
    assert 360 < len(summarize_documents(manual, words=400).text.split()) <= 400


def test_a_meeting_leaves_out_the_welcome_to_its_guests():
    welcome = "I'm pleased to welcome Ruth Okafor, who runs the payment team for older phones."
    text = MEETING.replace("Hi, can everyone hear me?", welcome)
    assert "welcome" not in summarize_documents([text]).text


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


@pytest.mark.parametrize("meeting", CORRECTED, ids=lambda each: each["cancelled"])
def test_a_cancelled_decision_never_stands_without_its_correction(meeting):
    text, cancelled = meeting["text"], meeting["cancelled"]

    def only_the_cancelled(prompt):
        return next(line for line in prompt.splitlines() if cancelled in line).partition(".")[0]

    budgets = [{"words": 12}, {"words": 40}, {"sentences": 1}, {"ratio": 0.6}, {"characters": 200}]
    others = [{"query": cancelled, "words": 25}, {"summarizer": "lexrank", "standalone": True}]
    for choices in [*budgets, *others, {"llm": only_the_cancelled}]:
        summary = summarize_documents([text], **choices).text
        assert summary
        assert cancelled not in summary or meeting["correction"] in summary, choices


@pytest.mark.parametrize("meeting", CORRECTED, ids=lambda each: each["cancelled"])
def test_a_meeting_gives_the_decisions_that_stand_in_its_own_order(meeting):
    summary = summarize_documents([meeting["text"]])
    assert [each for each in meeting["stands"] if each not in summary.text] == []
    assert summary.sentences == summary.extracted


@pytest.mark.parametrize(
    ("decision", "correction"),
    [
        ("We launch on the fifth.", "Scratch that, the twentieth."),
        ("We'll buy the red van.", "Actually, let's lease a van instead."),
        ("We will hire a tester in June.", "We will hire a tester in August."),
        ("Marta will write the grant report.", "Change of plan, Jonas writes the report."),
        ("We\u2019ll repaint the shop.", "Then we can\u2019t repaint the shop."),
    ],
)
def test_a_correction_is_found_however_it_is_worded(decision, correction):
    lines = ["Ann: Hello, all.", f"Tom: {decision}", "Ann: The bank has written.", "Tom: Oh dear."]
    candidates = Candidates(as_collection(["\n".join([*lines, f"Ann: {correction}"])]))
    assert corrections(candidates) == {1: 4}


def test_decisions_on_different_things_do_not_correct_each_other():
    text = "Ann: We will hire a tester.\nTom: Good.\nAnn: We'll repaint the shop.\nTom: Fine."
    assert corrections(Candidates(as_collection([text]))) == {}


def test_a_later_meeting_corrects_an_earlier_one():
    first = "Ann: Hello.\nTom: We will hold the fair in the park.\nAnn: Good.\nTom: Bye."
    second = "Ann: Hi.\nTom: The park is flooded, so the fair is cancelled.\nAnn: Oh.\nTom: Bye."
    meetings = [{"text": second, "date": "2025-05-09"}, {"text": first, "date": "2025-05-02"}]
    assert "cancelled" in summarize_documents(meetings, sentences=1).text


@pytest.mark.parametrize(
    ("texts", "query", "answer"),
    [([PAGE], "wind", "Wind farms"), ([MEETING], "bug", "bug"), (reviews(), "hinge", "hinge")],
    ids=["document", "meeting", "reviews"],
)
def test_a_query_is_answered_in_every_kind(texts, query, answer):
    assert answer in summarize_documents(texts, query=query, sentences=1).text


def test_what_was_seen_of_a_document_is_not_told_again():
    first = summarize_documents([PAGE], words=30)
    second = summarize_documents([PAGE], words=30, seen=[first.text])
    assert second.sentences
    assert not {each.text for each in first.sentences} & {each.text for each in second.sentences}


def test_a_language_models_choice_keeps_a_documents_order_and_a_reviews_count():
    document = summarize_documents([PAGE], llm=lambda prompt: "3, 1")
    assert [each.position for each in document.sentences] == [0, 2]
    [review] = summarize_documents(reviews(), llm=lambda prompt: "1").sentences
    assert review.support == sum(review.subject in text.lower() for text in reviews())


def test_news_in_another_language_opens_with_its_lead_and_is_edited():
    article = {"text": " ".join(GERMAN), "language": "de"}
    assert summarize_documents([article], words=25).sentences[0].text == GERMAN[0]
    edited = edit_summary([GERMAN[2], GERMAN[0], GERMAN[2]], [article], words=25)
    assert edited.sentences == [GERMAN[0], GERMAN[2]]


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


def test_reviews_leave_out_anecdotes_loose_lines_and_a_lone_dissent():
    padding = [
        "My wife and I bought it on Tuesday for our son.",
        "It was too, though.",
        "wow!!! got mine 2day..sooo HAPPY",
        "The sound is terrible.",
    ]
    summary = summarize_documents([*reviews(), *padding], words=150)
    assert all(name in summary.text for name in POINTS)
    assert not set(padding) & {each.text for each in summary.sentences}


def test_reviews_that_are_evenly_divided_give_both_sides():
    sides = ["The sound is excellent.", "The sound is terrible."]
    summary = summarize_documents(sides * 10, words=40)
    assert sorted(each.text for each in summary.sentences) == sides


def test_reviews_that_the_judge_does_not_read_are_counted_too():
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
