from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reorder_summary import in_reading_order

BACKWARDS = SimpleNamespace(order=lambda sentences: range(len(sentences))[::-1])
TEXTS = (
    "The bridge shut in March.",
    "Repairs took ten weeks.",
    "Ferries ran all spring.",
    "Traffic is back to normal.",
)


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("# News\n\n{0} {1}\n\n## Later\n{2}  {3}\n", "1032"),
        ("News\n====\n{0} {1}\r\n\r\n{2} {3}\r\n", "1032"),
        ("Bridge news\n{0} {1}\n**Later**\n{2} {3}", "1032"),
        ("{0} {1}\n{2} {3}", "1032"),
        ("{0}\n{1}\n{2}\n{3}\n", "3210"),
        ("Key points:\n1. {0}\n2. {1}\n3. {2}\n{3}", "2103"),
        ("1) {0}\n\n2) {1}\n\n# More\n\n3) {2}\n4) {3}", "1032"),
        ("\u2022 {0}\n\u2022 {1}\n\n(a) {2}\n(b) {3}", "1032"),
        ("- {0}\n- {1}\n  - {2}\n  - {3}", "0132"),
        ("1. {0} {1}\n2. {2} {3}", "2301"),
        ("1. Before\n{0} {1}\n2. After\n{2} {3}", "1032"),
        ("```\n{0}\n{1}\n```\n> {2} {3}", "0123"),
        ("| {0} |\n|---|\n| {1} |\n\n    {2} {3}", "0132"),
        ("Steps: 1. {0} 2. {1} 3. {2} {3}", "0123"),
        ("**Cause:** {0} {1} {2}\n\nAnna: {3}", "0213"),
    ],
)
def test_the_layout_stays_and_only_sentences_move(layout, expected):
    found = in_reading_order(layout.format(*TEXTS), BACKWARDS)
    assert found == layout.format(*(TEXTS[int(n)] for n in expected))


@pytest.mark.parametrize("span", ["*{} {}*", "_{} {}_", '"{} {}"'])
def test_sentences_under_one_emphasis_or_quotation_stay_together(span):
    together = span.format(*TEXTS)
    assert in_reading_order(f"{TEXTS[2]} {together}", BACKWARDS) == f"{together} {TEXTS[2]}"


def test_a_wrapped_or_cited_sentence_moves_whole():
    first = "The bridge over the river at Marlow was shut by the council in\nMarch."
    assert in_reading_order(f"{first} It\u2019s open.", BACKWARDS) == f"It\u2019s open. {first}"
    assert in_reading_order("It shut. [1] It is open. [2]", BACKWARDS) == (
        "It is open. [2] It shut. [1]"
    )


def test_a_list_of_lines_keeps_its_headings_and_numbers():
    lines = ["# News", "1. It shut.", "2. It opened.", "", "Rain fell.", "Ice came."]
    expected = ["# News", "1. It opened.", "2. It shut.", "", "Ice came.", "Rain fell."]
    assert in_reading_order(lines, BACKWARDS) == expected


PIECES = [*TEXTS, "\n", "\n\n", "\r\n", " ", "  ", "- ", "1. ", "# ", "**", '"', "> ", "Note:", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_character_is_lost_or_added(text):
    assert in_reading_order(text, "original") == text
    assert sorted(in_reading_order(text, BACKWARDS)) == sorted(text)


def test_without_articles_a_plausible_order_is_left_alone(joint, story):
    best = joint.reorder(story).sentences
    nearly = [*best[:2], best[3], best[2]]
    assert in_reading_order(nearly) == nearly
    assert in_reading_order(nearly, cautious=False) == in_reading_order(best[::-1]) == best
    assert in_reading_order(nearly, documents=[" ".join(best)]) == best
