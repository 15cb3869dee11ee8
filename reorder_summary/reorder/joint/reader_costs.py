"""Turn the judge's findings into costs for the search, whatever the odds say."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reorder_summary.reading.judge import Assessment
from reorder_summary.reorder.decoders import Logits
from reorder_summary.reorder.joint.origins import find_cues
from reorder_summary.types import Sentence

# Costs, in pairs expected to be wrong. The firm one outweighs all that an order can gain.
_FIRM = 20.0
_MILD = 1.0
_STRAYED = 4.0
# Among openings that differ by no more than this, the odds decide.
_AS_GOOD = 0.12


class ReaderCosts(NamedTuple):
    too_early: Logits
    """The cost of placing the row's sentence anywhere before the column's."""
    steps: Logits
    """The cost of going straight from the row's to the column's. A last row is for the opening."""


def mild_costs(found: Assessment) -> ReaderCosts:
    """Rather not open with "But" or "He"."""
    count = len(found.texts)
    steps = np.zeros((count + 1, count))
    steps[-1] = _MILD * found.needs_previous
    return ReaderCosts(np.zeros((count, count)), steps)


def firm_costs(found: Assessment, sentences: Sequence[Sentence], follows: Logits) -> ReaderCosts:
    """Open with a sentence that stands alone, and put each reference after what it refers to."""
    # An article's own order is the one in which its references work.
    origins = find_cues(follows, sentences)
    too_early = np.where(origins["in_source"] < 0, _FIRM / 4, 0.0)
    # Tenses and days of the week mislead when a later report is read before an earlier one.
    too_early += _MILD / 2 * (origins["date"] < 0)
    steps = np.zeros((len(sentences) + 1, len(sentences)))
    faults = found.opening_risks
    steps[-1] = np.maximum(faults - (faults.min() + _AS_GOOD), 0) * _FIRM
    # After another article's sentence, "the bank" may seem to mean that article's bank.
    goes_on = (origins["in_source"] > 0).any(axis=0)
    steps[:-1] += _STRAYED * (origins["in_source"] == 0) * goes_on * (1 - found.stands_alone)
    assumes_a_thing = found.nouns.assume_any
    for later in range(len(sentences)):
        for givers in (*found.names.givers(later), *found.nouns.givers(later)):
            # Any one of them would do, so the cost rests on the one that best stands alone.
            too_early[later, givers[faults[givers].argmin()]] = _FIRM
        if follows[:, later].any():
            if found.needs_previous[later]:
                steps[:-1, later] += _FIRM * (1 - follows[:, later])
            if found.needs_previous[later] or assumes_a_thing[later]:
                too_early[later] += _FIRM * follows[:, later]
    return ReaderCosts(too_early, steps)
