import pytest

from reorder_summary.languages.english.language import figures


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("The storm killed at least 1,200.", "dead", 1200),
        ("Seven people were injured.", "hurt", 7),
        ("The toll rose to 45 on Monday.", "dead", 45),
        ("It will cost \u00a32.5 million.", "of \u00a3", 2.5),
        ("They hired two ferries.", "of ferries", 2),
    ],
)
def test_what_a_number_counts(text, kind, value):
    assert figures(text)[kind] == value


def test_years_and_lengths_of_time_count_nothing():
    assert "dead" not in figures("In 1998 he died.")
    assert figures("It took three weeks.") == {}
