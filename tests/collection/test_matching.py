import pytest

from reorder_summary import Document, Sentence
from reorder_summary.collection.articles import Collection

LEAD = "A fire broke out at a Denver warehouse (the city's largest) on Monday night."
QUOTE = '"We did not expect to lose the roof before midnight," the fire chief said.'
LAST = "Investigators found a faulty heater in the ruins the next morning."
ARTICLES = Collection(
    [
        Document.from_text(f"Smoke hung over the river. {QUOTE}", "later", "2025-03-12"),
        Document.from_text(f"{LEAD} {QUOTE} {LAST}", "first", "2025-03-11"),
    ]
)


def origin(text):
    found = ARTICLES.traced(Sentence(text), ARTICLES.find(Sentence(text)))
    return found.source, found.position


@pytest.mark.parametrize(
    ("text", "position"),
    [
        (
            "a fire broke out at a denver warehouse -LRB- the city 's largest -RRB- "
            "on monday night .",
            0,
        ),
        (f"DENVER (AP) _ {LEAD}", 0),
        (f"DENVER, Colo.( AP) {LEAD}", 0),
        ("“We did not expect to lose the roof  before midnight,” the fire chief said.", 1),
        ("Investigators found a faulty heater in", 2),
        ("Investigators found a faulty heater the next morning.", 2),
        (f"{QUOTE} {LAST}", 1),
        (f"{LEAD} {LAST}", 0),
    ],
)
def test_a_changed_sentence_is_found_in_the_earliest_article(text, position):
    assert origin(text) == ("first", position)


@pytest.mark.parametrize(
    "text",
    [
        "Investigators found a faulty boiler in the ruins the next morning.",
        '"We did expect to lose the roof before midnight," the fire chief said.',
        f"Officials denied that {LAST}",
        "the fire chief",
        "",
    ],
)
def test_another_sentence_gets_no_source(text):
    assert origin(text) == (None, None)


def test_every_article_that_has_it_is_kept():
    assert [place.article for place in ARTICLES.find(Sentence(QUOTE))] == [0, 1]
