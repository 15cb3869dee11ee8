import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reorder_summary import split_sentences, summarize_documents
from reorder_summary.readers.objects import as_documents
from reorder_summary.text.words import find_spans

WORDS = [
    "advertisement",
    "well-known",
    "café",
    "items[1]",
    "[sic]",
    "page",
    "12",
    "copyright",
    "read more",
    "São",
    "a - b",
]
SENTENCE = st.lists(st.sampled_from(WORDS), min_size=1, max_size=20).map(
    lambda words: f"Then {' '.join(words)} ended."
)
PROSE = st.lists(SENTENCE, min_size=1, max_size=5)


def cleaned(text):
    [document] = as_documents([text])
    return " ".join(map(str, document.sentences)), document.furniture


@given(PROSE, st.integers(20, 90))
def test_clean_prose_comes_through_unchanged(sentences, width):
    text = textwrap.fill(" ".join(sentences), width, break_on_hyphens=False)
    assert cleaned(text) == (" ".join(text.split()), ())


@given(PROSE, st.integers(20, 90))
def test_spans_cut_each_sentence_out_of_the_wrapped_text(sentences, width):
    text = "A headline\n\n" + textwrap.fill(" ".join(sentences), width, break_on_hyphens=False)
    assert [" ".join(text[a:b].split()) for a, b in find_spans(sentences, text)] == sentences


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("govern-\nment", "government"),
        ("long-\nterm", "long-term"),
        ("anti-\nAmerican", "anti-American"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("12-\nyear", "12-year"),
        ("cafÃ©", "café"),
    ],
)
def test_broken_words(broken, whole):
    assert split_sentences(f"They spoke of the {broken} plan.") == [
        f"They spoke of the {whole} plan."
    ]


def test_furniture_is_set_aside_and_not_lost():
    found = cleaned("It rained.\n\nADVERTISEMENT\n\nIt froze.")
    assert found == ("It rained. It froze.", ("ADVERTISEMENT",))


def test_an_abbreviation_of_the_users_own():
    text = "Ask the Lic. Ortega office. It opens at nine."
    assert len(split_sentences(text)) == 3
    assert split_sentences(text, ["lic."]) == ["Ask the Lic. Ortega office.", "It opens at nine."]


def test_lines_with_no_punctuation_stay_apart():
    lines = [
        "schools shut early on monday",
        "trains ran late all day long",
        "the river rose again at night",
    ]
    assert split_sentences("\n".join(lines)) == lines


def test_a_transcript_keeps_to_the_budget(caplog):
    transcript = " ".join(
        f"so we went to stop {n} and then we talked about item {n} for a while" for n in range(60)
    )
    assert " ".join(split_sentences(transcript)) == transcript
    assert 0 < len(summarize_documents([transcript], reorderer="original").text.split()) <= 100
    assert "no punctuation" in caplog.text


def test_a_wrap_after_an_accented_letter_is_not_furniture():
    text = "They saw the café\nadvertisement\nand went in."
    assert cleaned(text) == (" ".join(text.split()), ())
