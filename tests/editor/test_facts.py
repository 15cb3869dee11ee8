import pytest

from reorder_summary import Document
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.facts import clashes, overtaken, stale_forecasts
from reorder_summary.languages.known import DEFAULT_LANGUAGE


def reports(*texts, dated=True):
    """One article for each text, three days apart."""
    dates = [f"2025-03-{1 + 3 * n:02}" if dated else None for n in range(len(texts))]
    return Candidates(Collection(map(Document.from_text, texts, [None] * len(texts), dates)))


def tolls(*counts, dated=True):
    texts = (f"The flood in Tern killed {count}." for count in counts)
    return overtaken(reports(*texts, dated=dated), range(len(counts))).tolist()


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((12, 30), [1, 0]),
        ((30, 28), [1, 0]),  # revised down
        ((30, 4), [0, 0]),  # more likely a part of the toll
        ((30, 35, 30), [0, 1, 0]),  # confirmed again
        ((12, 5000), [0, 0]),  # another disaster
    ],
)
def test_a_later_toll_overtakes_an_earlier_one(counts, expected):
    assert tolls(*counts) == expected


def test_without_dates_the_higher_toll_is_the_later():
    assert tolls(30, 12, dated=False) == [0, 1]


def test_an_article_does_not_overtake_itself():
    found = reports("The flood in Tern killed 12 people. The flood in Ansley killed 30 people.")
    assert overtaken(found, [0, 1]).tolist() == [0, 0]


def test_another_figure_is_overtaken_only_by_a_like_sentence():
    found = reports(
        "Repairs to the bridge will cost $4 million.",
        "Ferry tickets now sell for $9.",
        "Repairs to the bridge will cost $6 million.",
    )
    assert overtaken(found, range(3)).tolist() == [1, 0, 0]


def test_a_forecast_goes_stale_as_later_articles_come():
    found = reports("Talks will resume.", "Talks will end.", "Talks will go on. Talks ended.")
    assert stale_forecasts(found, range(4)).tolist() == [1, 0.5, 0, 0]


def test_only_different_numbers_for_one_toll_clash():
    texts = ["It killed 12.", "It left twelve dead.", "It killed 30.", "It injured 40."]
    assert clashes(texts, DEFAULT_LANGUAGE)[0].tolist() == [0, 0, 1, 0]
