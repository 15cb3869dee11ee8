import pytest

from reorder_summary.languages.english.people import EnglishPeople
from reorder_summary.languages.english.signs import find_signs
from reorder_summary.languages.english.standalone import stands_alone

ALONE = "A cargo ship struck the Marlow Bridge in thick fog, closing the only road to Tern Island."


@pytest.mark.parametrize(
    "text",
    [
        "But the road stayed shut all week.",
        "He said the road would stay shut.",
        "The road will stay shut, she said.",
        "This decision angered many drivers.",
        '"We will not be ready by spring."',
        "Drivers, however, found another way.",
    ],
)
def test_sentences_that_lean_on_the_one_before(text):
    assert find_signs(text).needs_previous
    assert stands_alone(text) < stands_alone(ALONE)


@pytest.mark.parametrize(
    "text",
    [
        ALONE,
        "Helen Okafor said she would resign this week.",
        "In her speech, Helen Okafor thanked the ferry crews.",
    ],
)
def test_sentences_that_do_not(text):
    assert not find_signs(text).needs_previous


def test_a_noun_needs_an_antecedent_unless_the_sentence_says_which():
    assert (
        find_signs("Drivers welcomed the deal.").definites
        == {"deal"}
        <= find_signs("Both sides agreed.").nouns
    )
    assert not find_signs("Drivers welcomed the deal between Tern and Ansley.").definites


def test_people_are_told_from_places():
    texts = ["Mayor Helen Okafor spoke in South Korea.", "Okafor said that Korea had helped."]
    people = EnglishPeople(texts)
    assert people.naming(texts[0]).introduces == people.naming(texts[1]).assumes == {"Okafor"}
