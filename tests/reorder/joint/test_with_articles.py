import json
import random

import pytest

from reorder_summary import InputError, Reorderer, load_reorderer, read_documents, reorder_many


@pytest.fixture(scope="module")
def documents(articles):
    """From the earliest to the latest."""
    return sorted(read_documents(articles), key=lambda document: document.date)


@pytest.fixture(scope="module")
def leads(documents):
    return [document.sentences[0].text for document in documents]


def test_bare_strings_gain_their_origins_and_reasons(joint, documents, leads):
    ordering = joint.reorder([text.lower() for text in leads[::-1]], documents=documents)
    assert ordering.indices == [2, 1, 0]
    assert [(p.source, p.position, p.date) for p in ordering.explanation] == [
        (d.source, 0, d.date) for d in documents
    ]
    assert ordering.explanation[1].reason == "reported a week earlier"


def test_neither_the_sentences_order_nor_the_articles_matters(joint, documents):
    articles = [document.text for document in documents]
    sentences = [s.text for document in documents for s in document.sentences[1:4]]
    expected = joint.reorder(sentences, documents=articles).sentences
    for rng in map(random.Random, range(3)):
        assert (
            joint.reorder(rng.sample(sentences, 9), documents=rng.sample(articles, 3)).sentences
            == expected
        )


def test_one_articles_order_wins_over_the_model(joint, story):
    backwards = " ".join(story[::-1])
    assert joint.reorder(story, documents=[backwards]).sentences == story[::-1]
    extra = "Nobody has yet been charged over the blaze."
    ordering = joint.reorder([extra, *story], documents=[backwards])
    assert [text for text in ordering.sentences if text != extra] == story[::-1]
    assert ordering.explanation[ordering.indices.index(0)].source is None


def test_the_baselines_gain_from_the_match_and_the_time_of_day():
    articles = [
        {"text": "Ice came.", "date": "2025-03-11T18:00Z"},
        {"text": "Rain fell. Wind rose.", "date": "2025-03-11T08:00Z"},
    ]
    assert load_reorderer("chronological").order(
        ["Ice came.", "Wind rose."], documents=articles
    ) == [1, 0]


def test_standalone_puts_a_surname_after_its_introduction(joint, documents):
    short, full = (
        next(s.text for d in documents for s in d.sentences if words in s.text)
        for words in ("Okafor welcomed", "Helen Okafor")
    )
    assert joint.order([short, full], documents=documents, standalone=True) == [1, 0]


@pytest.mark.parametrize("name", ["joint", "adjonly", "pointer"])
def test_caution_keeps_a_doubtful_order(name):
    reorderer, notes = (
        load_reorderer(name),
        ["Owls hunt mice.", "Bats hunt moths.", "Cats hunt birds."],
    )
    against = reorderer.reorder(notes).sentences[::-1]
    assert reorderer.order(against, cautious=True) == [0, 1, 2] != reorderer.order(against)


def test_caution_still_mends_a_plain_fault(joint, story):
    assert joint.order([*story[1:], story[0]], cautious=True)[0] == 3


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

    class Older(Reorderer):
        name = "older"

        def _order(self, sentences):
            return [2, 0, 1]

        def reorder(self, sentences, *, keep_first=False):
            return super().reorder(sentences, keep_first=keep_first)

    assert load_reorderer(Asks()).order(leads, documents=documents) == [1, 0, 2]
    assert next(reorder_many([leads], Older(), documents=[documents])).indices == [2, 0, 1]


def test_sources_on_the_command_line(run, articles, leads):
    result = run("reorder", "--sources", articles, "--explain", stdin=" ".join(leads[::-1]))
    assert result.stdout.splitlines()[::2] == leads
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
