import numpy as np
import pytest
from reorder_summary.reorder.joint.cues import gather

from reorder_summary import Document, Sentence
from reorder_summary.reorder.task import make_task

STRUCK = "A cargo ship struck the Marlow Bridge in thick fog."
MAYOR = "Mayor Helen Okafor closed two schools on Tern Island."
SAID = "Okafor said that repairs will begin in May."
FILTER = "Investigators blamed a clogged fuel filter."
ARTICLES = [
    Document.from_text(f"{STRUCK} {MAYOR} {SAID}", "first", "2025-03-11"),
    Document.from_text(f"A ship struck the Marlow Bridge. {FILTER}", "second", "2025-03-18"),
    Document.from_text(f"{STRUCK} A clogged fuel filter was blamed.", "third", "2025-03-20"),
]


def cues(*texts, articles=ARTICLES):
    return gather(make_task(list(map(Sentence, texts)), articles)).cues


@pytest.mark.parametrize(
    ("cue", "first", "second", "sign"),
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
def test_which_way_a_cue_points(cue, first, second, sign):
    assert np.sign(cues(first, second)[cue][0, 1]) == sign


def test_every_cue_is_antisymmetric_and_ignores_the_order_of_the_articles():
    texts = (STRUCK, SAID, FILTER, "This is in no article.")
    found, again = cues(*texts), cues(*texts, articles=ARTICLES[::-1])
    for name, cue in found.items():
        np.testing.assert_allclose(cue, -cue.T, atol=1e-12, err_msg=name)
        np.testing.assert_array_equal(cue, again[name], err_msg=name)


def test_a_sentence_that_is_in_no_article_counts_half():
    assert cues(SAID, "Experts blame one clogged filter for it.")["date.order"][0, 1] == 0.5
