import json
import random
from itertools import pairwise

import pytest

from reorder_summary import Document, InputError, load_reorderer, read_documents, reorder_many
from reorder_summary.editor.ordering import SAME_ARTICLE

MODELS = ["joint-open", "joint", "joint-fast"]
EVENTS = [
    "A cargo ship struck the Marlow Bridge in thick fog, closing the road to Tern Island.",
    "Divers found cracks in two piers of the Marlow Bridge.",
    "The state hired two ferries for Tern Island.",
    "Repairs began on the piers of the Marlow Bridge.",
    "The Marlow Bridge reopened to traffic.",
]


@pytest.fixture(scope="module")
def default():
    return load_reorderer()


@pytest.fixture(scope="module")
def documents(articles):
    """From the earliest to the latest."""
    return sorted(read_documents(articles), key=lambda document: document.date)


@pytest.fixture(scope="module")
def leads(documents):
    return [document.sentences[0].text for document in documents]


def test_bare_strings_gain_their_origins_and_reasons(default, documents, leads):
    ordering = default.reorder([text.lower() for text in leads[::-1]], documents=documents)
    # The crash comes first. Its cause and its effect read well in either order.
    assert ordering.indices[0] == 2
    assert [(p.source, p.position, p.date) for p in ordering.explanation] == [
        (documents[2 - n].source, 0, documents[2 - n].date) for n in ordering.indices
    ]
    assert all(placement.reason for placement in ordering.explanation[:-1])


@pytest.mark.parametrize("is_dated", [True, False])
def test_neither_the_sentences_order_nor_the_articles_matters(default, documents, is_dated):
    articles = documents if is_dated else [document.text for document in documents]
    sentences = [s.text for document in documents for s in document.sentences[1:3]]
    found = set()
    for rng in map(random.Random, range(3)):
        ordering = default.reorder(rng.sample(sentences, 6), documents=rng.sample(articles, 3))
        steps = ((each.confidence, each.reason) for each in ordering.explanation)
        found.add((*ordering.sentences, *steps))
    assert len(found) == 1


@pytest.mark.parametrize("name", MODELS)
def test_one_article_s_order_wins_over_the_model(name, story):
    reorderer, articles = load_reorderer(name), [" ".join(story[::-1])]
    ordering = reorderer.reorder(story, documents=articles)
    assert ordering.sentences == story[::-1]
    assert {each.reason for each in ordering.explanation[:-1]} == {SAME_ARTICLE}
    assert reorderer.order(story, documents=articles, keep_first=True) == [0, 3, 2, 1]
    extra = "Nobody has yet been charged over the blaze."
    ordering = reorderer.reorder([extra, *story], documents=articles)
    assert [text for text in ordering.sentences if text != extra] == story[::-1]
    assert ordering.explanation[ordering.indices.index(0)].source is None


@pytest.mark.parametrize("name", MODELS)
def test_the_leads_of_many_days_come_in_the_order_of_their_dates(name):
    reports = [Document.from_text(t, date=f"2025-0{n + 1}-10") for n, t in enumerate(EVENTS)]
    assert load_reorderer(name).reorder(sorted(EVENTS), documents=reports).sentences == EVENTS


def test_another_language_is_ordered_by_its_articles_alone():
    texts = ["Ein Schiff hat die Brücke gerammt.", "Taucher fanden Risse.", "Die Brücke ist offen."]
    reports = [
        Document.from_text(text, date=f"2025-0{n + 1}-10", language="de")
        for n, text in enumerate(texts)
    ]
    for name in ("joint-fast", "pointer"):
        assert load_reorderer(name).order(texts[::-1], documents=reports) == [2, 1, 0]


def test_what_a_reason_says_of_the_articles_is_so(documents):
    sentences = [sentence for document in documents for sentence in document.sentences[:6]]
    reorderer, said = load_reorderer("joint-fast"), set()
    for rng in map(random.Random, range(12)):
        ordering = reorderer.reorder(rng.sample(sentences, 6), documents=documents)
        for this, following in pairwise(ordering.explanation):
            reason = this.reason or ""
            if reason.startswith("reported"):
                said.add("date")
                assert this.date < following.date
            if reason in (SAME_ARTICLE, "nearer the top of its article"):
                said.add("place")
                assert this.position < following.position
                assert (this.source == following.source) == (reason == SAME_ARTICLE)
    assert said == {"date", "place"}


def test_the_baselines_gain_from_the_match_and_the_time_of_day():
    articles = [
        {"text": "Ice came.", "date": "2025-03-11T18:00Z"},
        {"text": "Rain fell. Wind rose.", "date": "2025-03-11T08:00Z"},
    ]
    assert load_reorderer("chronological").order(
        ["Ice came.", "Wind rose."], documents=articles
    ) == [1, 0]


def test_standalone_puts_a_surname_after_its_introduction(default, documents):
    short, full = (
        next(s.text for d in documents for s in d.sentences if words in s.text)
        for words in ("Okafor welcomed", "Helen Okafor")
    )
    assert default.order([short, full], documents=documents, standalone=True) == [1, 0]


@pytest.mark.parametrize("name", ["joint", "adjonly", "pointer"])
def test_caution_keeps_a_doubtful_order(name):
    reorderer, notes = (
        load_reorderer(name),
        ["Owls hunt mice.", "Bats hunt moths.", "Cats hunt birds."],
    )
    against = reorderer.reorder(notes).sentences[::-1]
    assert reorderer.order(against, cautious=True) == [0, 1, 2] != reorderer.order(against)


def test_caution_still_mends_a_plain_fault(default, story):
    assert default.order([*story[1:], story[0]], cautious=True)[0] == 3


def test_each_summary_of_many_has_its_own_articles(story):
    articles = [[" ".join(story)], [" ".join(story[::-1])]]
    assert [o.indices for o in reorder_many([story, story], documents=articles)] == [
        [0, 1, 2, 3],
        [3, 2, 1, 0],
    ]
    with pytest.raises(InputError, match="for each summary"):
        list(reorder_many([story], documents=articles))


def test_a_plug_in_gets_the_articles_only_if_it_asks(documents, leads):
    class Asks:
        def order(self, sentences, documents):
            return [1, 0, 2] if len(documents) == 3 else [0, 1, 2]

    class DoesNot:
        def order(self, sentences):
            return [2, 0, 1]

    assert load_reorderer(Asks()).order(leads, documents=documents) == [1, 0, 2]
    assert next(reorder_many([leads], DoesNot(), documents=[documents])).indices == [2, 0, 1]


def test_sources_on_the_command_line(run, articles, leads):
    result = run("reorder", "--sources", articles, "--explain", stdin=" ".join(leads[::-1]))
    first, *others = result.stdout.splitlines()[::2]
    assert (first, sorted(others)) == (leads[0], sorted(leads[1:]))
    assert "tribune-2025-03-11.txt, sentence 1" in result.stdout
    assert (
        "Only 0 of 2" in run("reorder", "--sources", articles, stdin="Owls hunt. Bats fly.").stderr
    )
    missing = run("reorder", "--sources", articles, "--sources", "nowhere", stdin="A. B.")
    assert (missing.exit_code, "nowhere" in missing.stderr) == (1, True)


def test_a_rows_documents(run, json_lines, story):
    rows = [
        {"sentences": story, "documents": [{"text": " ".join(story[::-1])}]},
        {"sentences": story, "documents": [3, 4]},
    ]
    result = run("reorder", stdin=json_lines(rows))
    used, other = map(json.loads, result.stdout.splitlines())
    assert (used["indices"], other["documents"]) == ([3, 2, 1, 0], [3, 4])
    assert "line 2: `documents` is not a list of articles" in result.stderr
