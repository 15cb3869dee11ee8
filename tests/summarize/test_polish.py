import json
from pathlib import Path

import pytest

from reorder_summary import polish

MAYOR = "Mayor Helen Okafor said the bridge was unsafe."
SECRETARY = "Ferries will run, said Daniel Reyes, the transportation secretary."


def polished(*sentences, before="A storm came."):
    """The last sentences of an article of Thursday, 13 March 2025."""
    return polish(sentences, [{"text": " ".join([before, *sentences]), "date": "2025-03-13"}])


@pytest.mark.parametrize(
    ("before", "text", "revised"),
    [
        (MAYOR, "Okafor asked for calm.", "Mayor Helen Okafor asked for calm."),
        (MAYOR, "She said repairs had begun.", "Mayor Helen Okafor said repairs had begun."),
        (
            SECRETARY,
            "Reyes put the cost at $40 million.",
            "Daniel Reyes, the transportation secretary, put the cost at $40 million.",
        ),
        (SECRETARY, "Reyes's office agreed.", "Daniel Reyes's office agreed."),
        (
            "The former Mayor Helen Okafor spoke.",
            "Okafor asked for calm.",
            "Helen Okafor asked for calm.",
        ),
        ("Head of State General Ana Reis spoke.", "Reis asked why.", "Ana Reis asked why."),
        ("Trade and Port Minister Ana Reis spoke.", "Reis asked why.", "Ana Reis asked why."),
        ("So said Jim Hall, the head of the agency.", "Hall asked why.", "Jim Hall asked why."),
        (MAYOR, "Voters kept Okafor as mayor.", "Voters kept Helen Okafor as mayor."),
        (MAYOR, "But the ferries ran all night.", "The ferries ran all night."),
        (MAYOR, "The pier cracked on Tuesday.", "The pier cracked on March 11, 2025."),
        (
            MAYOR,
            "Divers said yesterday that it held.",
            "Divers said on March 12, 2025, that it held.",
        ),
        (
            MAYOR,
            "The pier cracked Tuesday night.",
            "The pier cracked on the night of March 11, 2025.",
        ),
        (MAYOR, "The road will open on Monday.", "The road will open on March 17, 2025."),
    ],
)
def test_edits(before, text, revised):
    assert polished(text, before=before) == [revised]


@pytest.mark.parametrize(
    ("before", "text"),
    [
        (MAYOR, '"But Okafor left on Tuesday," a driver said.'),
        (f"{MAYOR} Her brother Tom Okafor agreed.", "Okafor asked for calm."),
        (
            "Helen Okafor said that Daniel Reyes, the secretary, was late.",
            "He said repairs had begun.",
        ),
        (f"{MAYOR} An engineer disagreed.", "She said repairs had begun."),
        (MAYOR, "The Okafor plan failed."),
        ("The envoy of Tern Helen Okafor said it.", "Okafor asked for calm."),
        (MAYOR, "Ferries run on Tuesday."),
        (MAYOR, "The pier cracked last Tuesday."),
        (MAYOR, "The council agreed to meet Tuesday."),
        (MAYOR, "The story appeared in the Sunday Times."),
        (MAYOR, "Bridges today are safer."),
        (MAYOR, "The firm controls about half of all the ferries sold today."),
    ],
)
def test_in_doubt_the_words_stay(before, text):
    assert polished(text, before=before) == [text]


def test_what_the_reader_knows_is_not_repeated():
    later = ["But Mayor Helen Okafor kept it open.", "Okafor is retiring."]
    assert polished(MAYOR, *later) == [MAYOR, "But Okafor kept it open.", later[1]]


def test_a_dateline_says_which_day_today_is():
    revised = polished("Talks began today.", before="LIMA, March 12 (Wire) -- A storm came.")
    assert revised == ["Talks began on March 12, 2025."]


def test_a_firm_is_not_shortened():
    lines = ["Wells Fargo said fees would rise.", "Wells Fargo has ten branches.", "Wells agreed."]
    assert polished(*lines) == lines


def test_an_undated_article_gives_no_date():
    assert polish(["It cracked on Tuesday."], ["It cracked on Tuesday."]) == [
        "It cracked on Tuesday."
    ]


def test_the_commands_keep_the_original(run, articles):
    first = json.loads(run(articles, "--polish", "--format", "json").stdout)["sentences"][0]
    assert first["revised"] == first["text"].replace("Tuesday", "March 11, 2025") != first["text"]
    assert (
        run("reorder", "--polish", "--sources", articles, stdin=first["text"]).stdout.strip()
        == first["revised"]
    )
    assert "--sources" in run("reorder", "--polish", stdin=first["text"]).stderr


FAULTS = Path(__file__).with_name("polish_faults.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, FAULTS)))
def test_an_edit_that_would_be_false_is_not_made(case):
    assert polish(case["sentences"], case["documents"]) == case["sentences"]


@pytest.mark.parametrize(
    ("before", "text"),
    [
        (MAYOR, "Unions threatened a walkout on Wednesday."),
        (MAYOR, "The club sold out its match on Sunday."),
        (MAYOR, "The concert was cancelled on Monday."),
        (MAYOR, "The yard built ten ships a year, against two today."),
        (MAYOR, "The crew left on one grey Wednesday."),
        ("Fog came. The first crack showed in June 2019.", "It widened on Tuesday."),
        ("Coach Tom Jordan spoke in Jordan.", "Jordan has no ferries."),
        ("Mayor Ana dos Reis spoke.", "Engineers met dos Reis."),
        ("The pier cracked on Wednesday.", "Divers said yesterday that it held."),
        (MAYOR, "The pier cracked on Tuesday and fell at noon Wednesday."),
        (MAYOR, "And, divers say, it may fall."),
        (MAYOR, "In addition, 40 people were hurt."),
        ("Director Tern Project said so.", "Work on our Tern project began."),
        (MAYOR, "An unnamed Okafor family member agreed."),
        (MAYOR, "Messrs. Okafor and Reyes agreed."),
        ("Describing Li, the mayor, Reyes said little.", "Li said no."),
        (MAYOR, "And claims it can fly."),
        (MAYOR, "Still, divers added, lifting it would be hard."),
        (MAYOR, "But wait."),
        ("So said the spokesman on Tern Ana Reis, a lawyer.", "Reis said no."),
        ("Air Tern said it was sorry.", "Tern said nothing."),
        (f"An engineer came. {MAYOR}", "He said repairs had begun."),
    ],
)
def test_nor_are_others_of_those_kinds(before, text):
    assert polished(text, before=before) == [text]


def test_a_surname_keeps_its_particle():
    lines = ["Mayor Ana van Tern said no.", "Mayor Ana van Tern left.", "Nobody saw van Tern."]
    assert polished(*lines) == lines


def test_a_date_is_given_once():
    lines = ["The pier cracked on Tuesday.", "Divers said on Tuesday that it held."]
    assert polished(*lines, "The road shut on Tuesday.") == [
        "The pier cracked on March 11, 2025.",
        "Divers said that it held.",
        "The road shut on Tuesday.",
    ]


@pytest.mark.parametrize(
    ("defined", "acronym", "name"),
    [
        ("Office of Management and Budget's", "OMB", "Office of Management and Budget"),
        ("Office of Management and Budget\u2019s", "OMB", "Office of Management and Budget"),
        ("Department of Veterans Affairs'", "DVA", "Department of Veterans Affairs"),
        ("Children's Health Fund", "CHF", "Children's Health Fund"),
    ],
)
def test_a_possessive_ending_is_no_part_of_an_acronyms_name(defined, acronym, name):
    article = f"We read the {defined} ({acronym}) rules. {acronym} wrote them."
    assert polish([f"{acronym} wrote them."], [article]) == [f"{acronym} ({name}) wrote them."]


def test_an_acronym_is_spelt_out_once_and_only_as_its_document_did():
    article = (
        "The Bureau of Land Management (BLM) and the navy (USN) met. BLM owns it. USN pays BLM."
    )
    assert polish(["BLM owns it.", "USN pays BLM."], [article]) == [
        "BLM (Bureau of Land Management) owns it.",
        "USN pays BLM.",
    ]
