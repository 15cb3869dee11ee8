import datetime

import pytest

from reorder_summary import InputError, Sentence


@pytest.mark.parametrize(
    "written",
    [
        "March 11, 2025",
        "Published March 11th, 2025",
        "Tue, 11 Mar 2025 23:30:00 -0500",
        "2025/03/11",
        "2025.3.11",
        "20250311",
        20250311,
        1741685400,
        1741685400000.0,
    ],
)
def test_spellings_of_one_day(written):
    assert Sentence("A.", date=written).date == datetime.date(2025, 3, 11)


@pytest.mark.parametrize(
    "written",
    ["Marketing 11, 2025", "11/03/2025", "11/03/25", "March 2025", "March 11", "2025-02-30"],
)
def test_what_is_not_one_day_is_refused(written):
    with pytest.raises(InputError, match="not an ISO date"):
        Sentence("A.", date=written)


def test_the_time_is_kept_only_if_it_is_stated():
    assert Sentence("A.", date="11 March 2025 at 3pm").time == datetime.time(15)
    assert Sentence("A.", date="11 March 2025").time is None
