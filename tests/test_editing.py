"""Contracts and plain faults. Near ties are left alone, since they move with the weights."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sumy.models.dom import Sentence as SumySentence

from reorder_summary import InputError, Sentence, edit_summary, read_documents
from reorder_summary.reorder.joint import JointReorderer

CRASH = (
    "A cargo ship struck the Marlow Bridge in thick fog on Tuesday, closing the only road "
    "between Port Ansley and Tern Island."
)
UNHURT = "No one was hurt, the Coast Guard said."
CLOSED = (
    "The Marlow Bridge will stay closed for at least three months, state engineers said on "
    "Thursday."
)
OFFER = "Okafor welcomed the offer, but said that the island needs a second crossing."
DRIFT = "It drifted for six minutes and hit a pier on the north side of the bridge."
JUNK = "Photo: Getty Images. Click here to subscribe to our newsletter."
ODD = ["", "...", "LONDON (AP) \u2014", f"LONDON (AP) \u2014 {CRASH}", CRASH.upper(), "\u6865", "7"]


@pytest.fixture(scope="module")
def documents(articles):
    return read_documents(articles)


def choosing(*texts):
    """A language model that answers with the numbers of these sentences."""
    return lambda prompt: ", ".join(
        re.search(rf"^(\d+)\..* {re.escape(text)}$", prompt, re.MULTILINE)[1] for text in texts
    )


def length(texts):
    return len(" ".join(texts).split())


@settings(max_examples=30)
@given(data=st.data())
def test_every_sentence_is_kept_or_dropped_and_new_ones_are_the_articles_own(documents, data):
    known = [sentence.text for document in documents for sentence in document.sentences]
    texts = data.draw(st.lists(st.sampled_from([*known[::2], JUNK, *ODD]), max_size=5))
    words = data.draw(st.sampled_from([None, 30, 60]))
    sources = data.draw(st.sampled_from([documents, None]))
    edited = edit_summary(texts, sources, words, reorderer="original")
    kept = [index for index in edited.indices if index is not None]
    assert sorted([*kept, *(each.index for each in edited.dropped)]) == list(range(len(texts)))
    assert all(each.text == texts[each.index] and each.reason for each in edited.dropped)
    assert length(edited.sentences) <= (words or length(texts))
    assert len(set(edited.sentences)) == len(edited.sentences)
    assert bool(edited.sentences) == any(Sentence(text).has_words for text in texts)
    added = iter(edited.added)
    for text, index in zip(edited.sentences, edited.indices, strict=True):
        if index is None:
            new = next(added)
            [home] = (each for each in sources if each.source == new.source)
            assert text == new.text == " ".join(home.text[new.start : new.end].split())
        else:
            assert text == texts[index]
    assert next(added, None) is None
    assert kept == sorted(kept), "`original` keeps the input's order"


@pytest.mark.parametrize("has_articles", [False, True])
def test_a_repeat_and_a_caption_are_dropped(documents, has_articles):
    edited = edit_summary([CRASH, JUNK, CLOSED, CRASH], documents if has_articles else None)
    reasons = {each.index: each.reason for each in edited.dropped}
    assert "caption" in reasons[1] and "repeats" in reasons[3]
    assert edited.indices[0] == 0


@pytest.mark.parametrize("has_articles", [False, True])
@pytest.mark.parametrize(
    "dateline", ["LONDON (AP) --", "LONDON \u2014 (AP)", "LONDON \u2014 PARIS \u2014 March 11"]
)
def test_a_bare_dateline_is_accounted_for(documents, has_articles, dateline):
    texts = [dateline, CRASH, "PARIS (AFP) --", UNHURT]
    edited = edit_summary(texts, documents if has_articles else None, llm=choosing(CRASH, UNHURT))
    assert edited.indices == [1, 3]
    assert [each.text for each in edited.dropped] == texts[::2]
    assert CRASH in edit_summary(texts, documents if has_articles else None).sentences


def test_a_missing_introduction_is_brought_in(documents):
    edited = edit_summary([DRIFT, OFFER], documents, words=80)
    assert edited.indices[0] is None and "Bridge" in edited.sentences[0]
    assert edited.explanation[0].source == edited.added[0].source is not None


@pytest.mark.parametrize("has_articles", [False, True])
def test_a_summary_with_no_fault_is_left_alone(documents, has_articles):
    edited = edit_summary([CRASH, UNHURT], documents if has_articles else None)
    assert (edited.indices, edited.dropped, edited.added) == ([0, 1], [], [])


@pytest.mark.parametrize("llm", [None, choosing(CRASH, CLOSED)])
def test_the_first_sentence_can_be_kept_first(documents, llm):
    edited = edit_summary([OFFER, CRASH, JUNK], documents, keep_first=True, llm=llm)
    assert edited.indices[0] == 0


def test_the_model_is_not_blamed_for_a_cut_that_the_pinned_sentence_forced():
    texts, llm = [OFFER, CRASH, UNHURT, JUNK], choosing(CRASH, UNHURT)
    edited = edit_summary(texts, words=length(texts[:2]), keep_first=True, llm=llm)
    no_room, left_out = edited.dropped
    assert "no room" in no_room.reason and "language model" in left_out.reason


@pytest.mark.parametrize(
    ("make", "kind"),
    [
        (str, str),
        (Sentence, Sentence),
        (lambda text: {"text": text, "note": 1}, dict),
        (lambda text: (text, 0.5), tuple),
        (lambda text: SumySentence(text, None), Sentence),
    ],
)
def test_the_callers_own_objects_come_back(documents, make, kind):
    items = (make(JUNK), make(UNHURT))
    edited = edit_summary(items, documents, 40, llm=choosing(CRASH, UNHURT))
    assert edited.indices == [None, 1]
    assert edited.sentences[1] is items[1] and type(edited.sentences[0]) is kind
    assert edited.text == f"{CRASH} {UNHURT}"


def test_one_string_is_split_and_articles_may_be_strings():
    edited = edit_summary(f"{UNHURT} {UNHURT}", [f"{CRASH} {UNHURT}"], 40, llm=choosing(CRASH))
    assert edited.sentences == [CRASH] and len(edited.dropped) == 2


def test_polishing_covers_what_was_added(documents):
    edited = edit_summary([UNHURT], documents, 40, polish=True, llm=choosing(CRASH, UNHURT))
    assert edited.sentences == [CRASH, UNHURT] and "on March 11, 2025" in edited.text


def test_a_cut_or_an_addition_is_no_move(documents):
    llm = choosing(CRASH, UNHURT, CLOSED)
    edited = edit_summary([JUNK, JUNK, UNHURT, CLOSED], documents, 60, llm=llm)
    assert [(each.index, each.moved) for each in edited.explanation] == [(None, 0), (2, 0), (3, 0)]


def test_the_text_model_runs_only_when_its_answer_is_needed(monkeypatch):
    runs, arrange = [], JointReorderer.arrange
    monkeypatch.setattr(JointReorderer, "arrange", lambda *args: runs.append(1) or arrange(*args))
    edit_summary([CRASH, UNHURT])
    edit_summary([UNHURT, CRASH], llm=choosing(CRASH, UNHURT))
    assert not runs
    assert edit_summary([CRASH, JUNK, CLOSED]).dropped and len(runs) == 1
    edited = edit_summary([UNHURT, CRASH], explain=True)
    assert edited.explanation[0].confidence is not None and len(runs) == 2


def test_the_wrong_articles_get_a_notice(documents, story, caplog):
    edit_summary(story, documents, llm=choosing(CRASH))
    assert "Only 0 of 4 sentences were found in the articles" in caplog.text


def test_a_misplaced_decimal_point_is_no_copy_of_the_right_figure():
    texts = ["Shares rose 3.5% on Monday.", "Shares rose 35% on Monday."]
    assert edit_summary(texts, texts[1:], llm=choosing(texts[1])).indices == [1]


def test_another_language_is_not_taken_for_broken_text():
    texts = [
        "Ein Frachter hat am Dienstag im Nebel die Br\xfccke gerammt.",
        "Verletzt wurde nach Angaben der Polizei niemand.",
        "Die Reparatur soll 40 Millionen Euro kosten.",
    ]
    assert edit_summary([*texts, texts[0]]).sentences == texts


def test_nothing_in_gives_nothing_out(documents):
    assert edit_summary([], documents).sentences == []
    assert [each.index for each in edit_summary(["", "..."]).dropped] == [0, 1]


@pytest.mark.parametrize(
    ("texts", "choices", "message"),
    [
        ([CRASH], {"words": 0}, "whole number from 1"),
        ([CRASH], {"words": 3}, "fits in 3 words"),
        ([CRASH], {"polish": True}, "needs the articles"),
        ([CRASH], {"documents": "docs/"}, "list of documents"),
        ([CRASH], {"llm": "ollama run big"}, "must be a function"),
        ([CRASH] * 41, {}, "more than the 40"),
        ([3], {}, "must be a string"),
        (None, {}, "list of sentences"),
    ],
)
def test_bad_input(texts, choices, message):
    with pytest.raises(InputError, match=message):
        edit_summary(texts, **choices)


def test_nothing_is_said_to_overtake_the_latest_article(root, articles):
    draft = (root / "examples/draft.txt").read_text("utf-8").splitlines()
    edited = edit_summary(draft, read_documents(articles))
    reasons = [each.reason for each in edited.dropped if each.text.startswith("Repair work")]
    assert not any("later report" in reason for reason in reasons)
    assert edited.dropped
