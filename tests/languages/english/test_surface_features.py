import pytest

from reorder_summary.languages.english.dates import dateline_length
from reorder_summary.languages.english.language import surface_features
from reorder_summary.languages.english.people import EnglishPeople


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A cargo ship struck the bridge in thick fog.", set()),
        ("Officials said that a compromise...", {"broken", "fragment"}),
        ("Why did the ship strike the bridge?", {"fragment"}),
        ('"We will not be ready by spring," the mayor said.', {"quotation"}),
        ("The mayor arrived here on Tuesday with two aides.", {"here", "relative_day"}),
        ("The mayor arrived on Tuesday, March 11, with two aides.", set()),
    ],
)
def test_signs(text, expected):
    assert {name for name, shown in vars(surface_features(text)).items() if shown} == expected


def test_a_dateline_may_explain_its_place():
    text = "TERN(North Pier), March 8 (Wire) -- A ship struck the bridge."
    for each in (text, text.replace("N(", "N (")):
        assert each[dateline_length(each) :] == "A ship struck the bridge."


def test_people_are_told_from_places():
    texts = ["Mayor Helen Okafor spoke in South Korea.", "Okafor said that Korea had helped."]
    people = EnglishPeople(texts)
    assert people.naming(texts[0]).introduces == people.naming(texts[1]).assumes == {"Okafor"}
