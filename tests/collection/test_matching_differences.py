import pytest

from reorder_summary import Document, Sentence, load_reorderer
from reorder_summary.collection.articles import Collection

LEAD = "A cargo ship struck the Marlow Bridge (the town's only one) in thick fog on Tuesday."
COST = "Repairs will cost $3.5 million, and won't be finished before the summer."
QUOTE = '"It was awful. We did not expect to lose the pier," the harbour master said.'
DENIAL = "The owners denied that the captain had been drinking before the crash."
ARTICLE = Document.from_text(f"MARLOW (AP) _ {LEAD} {COST} {QUOTE} {DENIAL}", "a", "2025-03-11")
ARTICLES = Collection([ARTICLE])


def mismatch(text, articles=ARTICLES):
    return articles.mismatch(Sentence(text), articles.find(Sentence(text)))


@pytest.mark.parametrize(
    "text",
    [
        LEAD,
        LEAD.upper(),
        f"MARLOW (AP) _ {LEAD}",
        "a cargo ship struck the marlow bridge -LRB- the town 's only one -RRB- in thick fog "
        "on tuesday .",
        "Repairs will  cost $ 3 .5 million , and wo n\u2019t be finished before the summer",
        "\u201cIt was awful.",
        "We did not expect to lose the pier,'' the harbour master said.",
        f"{COST} {DENIAL}",
    ],
)
def test_the_same_words_are_no_mismatch(text):
    assert mismatch(text) is None


@pytest.mark.parametrize(
    ("text", "added", "left_out"),
    [
        (
            f"{LEAD[:-1]} \u2014 and twelve people have drowned.",
            ["and twelve people have drowned."],
            [],
        ),
        (f"{LEAD} Twelve died.", ["Twelve died."], []),
        (f"Nobody says that {COST}", ["Nobody says that"], []),
        (COST.replace("3.5", "35"), ["$35"], ["$3.5"]),
        (COST.replace("3.5", "4.5"), ["$4.5"], ["$3.5"]),
        (COST.replace("$", "\xa3"), ["\xa33.5"], ["$3.5"]),
        (COST.replace("won't", "will"), ["will"], ["won't"]),
        (QUOTE.replace(" not", ""), [], ["not"]),
        ("The captain had been drinking before the crash.", [], ["The owners denied that"]),
        ("Repairs will cost $3.5 million.", [], ["and won't be finished before the summer."]),
    ],
)
def test_words_that_differ_are_named(text, added, left_out):
    found = mismatch(text)
    assert (found.source, found.added, found.left_out) == ("a", added, left_out)


@pytest.mark.parametrize("text", ["The mayor was arrested for fraud on Tuesday.", "Owls hunt."])
def test_an_invented_sentence_is_not_found(text):
    assert mismatch(text).to_dict() == {"note": "not found in the sources"}


def test_the_article_that_has_the_very_words_is_the_source():
    claim = "The captain had been drinking before the crash."
    later = Document.from_text(claim, "b", "2025-03-12")
    both = Collection([ARTICLE, later])
    assert mismatch(claim, both) is None and both.home_of(Sentence(claim)) is later
    assert load_reorderer("original").reorder([claim], documents=both).explanation[0].source == "b"


def test_a_mismatch_gets_no_origin_and_no_reason(joint):
    invented = Sentence("Aliens have claimed the attack.", "a", 2)
    ordering = joint.reorder([f"{LEAD} Twelve died.", invented, COST], documents=ARTICLES)
    placements = sorted(ordering.explanation, key=lambda each: each.index)
    assert [(each.source, each.reason) for each in placements] == [(None, None)] * 2 + [("a", None)]
    assert placements[0].to_dict()["mismatch"]["added"] == ["Twelve died."]
