import json
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reorder_summary import split_sentences

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("splitting.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_texts_that_trip_other_summarisers(case):
    assert split_sentences(case["text"]) == case["sentences"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "Ms. Vance left on Oct. 16 at 4 p.m. Tuesday.", "Nobody followed."],
        ['"We won. It is over," she said.', "Fans cheered."],
        ['"We will stay.', "The river fell.", '"We may go," he added.'],
        ['He ended with thanks."', "The hall emptied."],
        ["Costs rose (by a lot.", "Sales fell."],
        ["See Exh. 4, Tbl. 2 and Sched. 14 for the toll in Iraq.", "40 people died."],
        ["Stra\u017cacy gasili ogie\u0144 do \u015bwitu.", "Straty wynosz\u0105 ok. 2 mln."],
    ],
)
def test_abbreviations_and_stray_marks(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_newswire_quotes_become_readable():
    text = "``It's a `fair' deal,'' he said. ``\nWe agree.''"
    assert split_sentences(text) == ["\"It's a 'fair' deal,\" he said.", '"We agree."']


def test_a_headline_is_not_glued_to_the_first_sentence():
    text = "Bridge shut\nThe council closed the old bridge on Monday after a long debate."
    assert split_sentences(text) == text.split("\n")


def test_lines_that_all_end_a_sentence_are_kept_apart():
    lines = ['"We won.', 'It is over," she said.', "fans cheered."]
    assert split_sentences("\n".join(lines)) == lines


@pytest.mark.parametrize("width", [40, 55, 72, 100])
def test_the_width_of_hard_wraps_makes_no_difference(articles, width):
    for path in articles.iterdir():
        paragraphs = [" ".join(p.split()) for p in path.read_text("utf-8").split("\n\n")]
        wrapped = [textwrap.fill(p, width, break_on_hyphens=False) for p in paragraphs]
        assert split_sentences("\n\n".join(wrapped)) == split_sentences("\n\n".join(paragraphs))


def test_terminal_escapes_are_removed():
    assert split_sentences("\x1b[31mIt burned.\x1b[0m\x07") == ["It burned."]


@given(
    st.lists(st.sampled_from([*'.?!"() \n“”é😀', " '", "Word", "the", "Mr.", "\n\n"]), max_size=40)
)
def test_no_text_is_lost(pieces):
    text = "".join(pieces)
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "text",
    [
        "The search was led by Cmndr. Ann Vance.",
        "It was a murder, said Det.-Sgt. Ann Vance.",
        "They asked how Sgts. Vance and Reyes had left.",
        "Polls close at 8 p.m. ET on Tuesday.",
        "The doses are in Suppl. Table 1.",
    ],
)
def test_a_rank_a_time_zone_or_a_supplement_ends_nothing(text):
    assert split_sentences(f"{text} Nobody came.") == [text, "Nobody came."]


def test_a_word_that_only_looks_like_a_rank_ends_its_sentence():
    assert len(split_sentences("She told The Associated Press. Vance agreed.")) == 2


@pytest.mark.parametrize(
    "sentences",
    [
        ["It has two parts: (1) Entry and (2) Exit.", "Both are late.", "Neither is paid for."],
        ["(1) The first is late.", "It was due in 2009.", "(2) The second is done.", "It works."],
        ["It has parts a) One and b) Two.", "Both are late.", "Neither is paid for."],
        ["It works.", "(See fig. 3.)", "Then it fails."],
        ["It has", "\u2022 One part.", "That is late.", "\u2022 Another.", "That is done."],
        ["It has been shut since May.", "Swimmers wrote to me.", "Nobody was ill.", "Good."],
        ["Write to Jo.Bloggs@Example.org or see Example.com/A.B?C.", "P.S. It is free."],
    ],
)
def test_lists_brackets_and_addresses_hide_no_sentence_and_make_none(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["They met Hun Sen.", "The talks failed, and so they left Hun Sen.", "Ranariddh stayed."],
        ["She thanked Sen. Smith.", "Then Texas Sen. Cruz spoke."],
        ["See H. Rept. 115-20 for more.", "It passed."],
        ["Das steht in Abs. 3 und Nr. 5 des Gesetzes.", "Siehe Bd. 2, S. 14."],
        ["Véase el art. 5 y la pág. 12 del informe.", "Está publicado."],
    ],
)
def test_a_name_may_end_a_sentence_and_an_abbreviation_before_a_number_does_not(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
