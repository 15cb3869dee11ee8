from datetime import date, timedelta

import numpy as np
import pytest

from reorder_summary import Document, Sentence
from reorder_summary.reorder.base import make_task
from reorder_summary.reorder.joint import features_of

STRUCK = "A cargo ship struck the Marlow Bridge in thick fog."
MAYOR = "Mayor Helen Okafor closed two schools on Tern Island."
SAID = "Okafor said that repairs will begin in May."
FILTER = "Investigators blamed a clogged fuel filter."
ARTICLES = [
    Document.from_text(f"{STRUCK} {MAYOR} {SAID}", "first", "2025-03-11"),
    Document.from_text(f"A ship struck the Marlow Bridge. {FILTER}", "second", "2025-03-18"),
    Document.from_text(f"{STRUCK} A clogged fuel filter was blamed.", "third", "2025-03-20"),
]


def features(*texts, articles=ARTICLES):
    return features_of(make_task(list(map(Sentence, texts)), articles), None, is_judged=True)[0]


@pytest.mark.parametrize(
    ("name", "first", "second", "sign"),
    [
        ("date.order", SAID, FILTER, 1),
        ("date.order", MAYOR, SAID, 0),
        ("date.future", MAYOR, SAID, 1),
        ("date.years", "It opened in 1962.", "It was widened in 1990.", 1),
        ("place.depth", FILTER, SAID, 1),
        ("place.lead", STRUCK, FILTER, -1),
        ("place.same_article", STRUCK, SAID, 1),
        ("place.same_article", MAYOR, FILTER, 0),
        ("place.next_in_article", MAYOR, SAID, 1),
        ("place.next_in_article", STRUCK, SAID, 0),
        ("echo.spread", STRUCK, MAYOR, -1),
        ("votes.count", STRUCK, FILTER, 1),
        ("words.first_date", STRUCK, FILTER, 1),
        ("salience.leads", STRUCK, SAID, -1),
        ("context.above", STRUCK, FILTER, 1),
        ("introduced.name", MAYOR, SAID, 1),
        ("introduced.noun", STRUCK, "Tugs freed the ship at noon.", 1),
    ],
)
def test_which_way_a_feature_points(name, first, second, sign):
    found = features(first, second)
    if name in found.of_pairs.names:
        assert np.sign(found.of_pairs.column(name)[0, 1]) == sign
    else:
        assert name in found.of_sentences.names
        assert np.sign(np.diff(found.of_sentences.column(name))) == sign


def test_the_order_of_the_articles_changes_no_feature():
    texts = (STRUCK, SAID, FILTER, "This is in no article.")
    found, again = features(*texts), features(*texts, articles=ARTICLES[::-1])
    for own, other in zip(found.tables, again.tables, strict=True):
        assert np.isfinite(own.values).all()
        np.testing.assert_array_equal(own.values, other.values)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("On Feb. 3, it shut.", "2025-02-03"),
        ("On Monday, 3 February 2020, it shut.", "2020-02-03"),
        ("On the 21st of November it shut.", "2024-11-21"),
        ("In January it will shut.", "2026-01-15"),
        ("June 1998: it opened.", "1998-06-15"),
        ("May said that it shut.", "2025-03-11"),
        ("In May's view, it shut.", "2025-03-11"),
        ("It shut on February 3.", "2025-03-11"),
        ("On February 30, it shut.", "2025-03-11"),
    ],
)
def test_the_day_that_a_sentence_tells_of(text, day):
    days = [date.fromisoformat(day) + timedelta(shift) for shift in (-1, 0, 1)]
    sentences = [Sentence(text, date="2025-03-11"), *(Sentence("Rain.", date=d) for d in days)]
    found = features_of(make_task(sentences, None), None, is_judged=False)[0]
    assert found.of_pairs.column("date.told")[0, 1:].tolist() == [-1, 0, 1]
