import numpy as np
import pytest

from reorder_summary.eval.rating import FAULTS, measure_faults

LEAD = "Mayor Helen Okafor closed the Marlow Bridge after a cargo ship struck it in thick fog."
NEXT = "Okafor said that two ferries would carry drivers to Tern Island until next summer."


def sure_of(direction):
    def relate(texts):
        places = np.arange(len(texts))
        gaps = direction * (places - places[:, None])
        return 9.0 * np.sign(gaps), 9.0 * (gaps == 1)

    return relate


def faults(*texts, direction=1):
    return measure_faults(texts, sure_of(direction))


@pytest.mark.parametrize(
    ("fault", "text"),
    [
        ("unknown_name", "Reyes said that the channel would stay open to shipping."),
        ("unknown_noun", "Drivers welcomed the deal with some relief."),
        ("introduced_again", "Mayor Helen Okafor thanked the ferry crews."),
        ("repeat", LEAD),
        ("repeated_words", "Nobody was hurt after a cargo ship struck it."),
        ("fragment", "Photo: Getty Images"),
        ("dateline", "PORT ANSLEY (AP) -- Divers inspected two piers."),
        ("quotation", '"We were very lucky with the tide."'),
        ("relative_day", "Divers inspected two piers yesterday."),
        ("loose_reference", "He left early."),
        ("short", "Divers came."),
    ],
)
def test_a_fault_is_laid_on_the_sentence_that_has_it(fault, text):
    assert faults(LEAD, NEXT)[fault].tolist() == [0, 0]
    first, second = faults(LEAD, text)[fault]
    assert first == 0 < second


def test_a_name_is_known_only_below_its_introduction():
    assert faults(NEXT, LEAD)["unknown_name"].tolist() == [0.5, 0]


def test_only_the_first_sentence_is_judged_as_an_opening():
    assert faults("But he left early.", LEAD)["leaning_opening"].tolist() == [1, 0]
    assert faults(LEAD, "But he left early.")["leaning_opening"].tolist() == [0, 0]


@pytest.mark.parametrize("fault", ["out_of_order", "after_its_next", "wrong_opening"])
def test_the_model_s_doubt_is_a_fault(fault):
    assert faults(LEAD, NEXT)[fault].sum() < 0.01
    assert faults(LEAD, NEXT, direction=-1)[fault].sum() > 0.99


def test_a_long_text_has_every_fault_measured_for_every_sentence():
    found = faults(*(f"Ferry number {n} crossed the channel." for n in range(70)))
    assert found.keys() == FAULTS.keys()
    assert all(parts.shape == (70,) and (parts >= 0).all() for parts in found.values())


def test_a_tokenised_copy_has_the_same_faults():
    plain, spaced = (
        faults(LEAD, "It didn't sink, he said."),
        faults(LEAD, "It did n't sink , he said ."),
    )
    assert all(plain[name].tolist() == spaced[name].tolist() for name in FAULTS)
