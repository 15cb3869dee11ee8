import pytest

from reorder_summary import InputError, evaluate_ordering, load_reorderer, read_documents

# A broken export scores about 0.
FLOORS = {
    "joint": 0.5,
    "joint-fast": 0.3,
    "joint-open": 0.3,
    "adjonly": 0.5,
    "allpairs": 0.5,
    "pointer": 0.3,
}
TEXTS = [
    [
        "A hiker missing for three days in the Cascade Mountains has been found alive, police say.",
        "Nora Pell, 34, set out on Friday and lost the trail in a snowstorm.",
        "She sheltered in a cave until a helicopter spotted her on Monday.",
        '"I never gave up," she says.',
    ],
    [
        "A bakery in Vermont is recalling thousands of pies after glass was found in one of them.",
        "The company says that a light shattered above its production line last week.",
        "It has since replaced the fitting and cleaned the plant.",
        "No injuries have been reported.",
    ],
    [
        "The mayor of a small Texas town resigned today over a missing $2 million.",
        "Auditors had found that Carl Dunne moved the money to a private account.",
        "Dunne at first denied it, but later blamed an aide.",
        "An election to replace him will be held in June.",
    ],
]


@pytest.mark.parametrize("name", FLOORS)
def test_each_model_restores_plain_texts(name, story, articles):
    openings = [[s.text for s in document.sentences[:4]] for document in read_documents(articles)]
    assert evaluate_ordering(name, [story, *TEXTS, *openings]).metrics["tau"].value >= FLOORS[name]


@pytest.mark.parametrize("name", [*FLOORS, "random", "similarity"])
def test_an_unknown_decoder_is_refused(name):
    with pytest.raises(InputError, match="unknown decoder"):
        load_reorderer(name, decoder="nonsense")
