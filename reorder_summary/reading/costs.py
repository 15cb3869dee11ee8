"""What the judge's findings cost a reader, in units of one good sentence's content."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reorder_summary.reading.introductions import Flags, Introductions
from reorder_summary.reading.judge import Assessment, Floats
from reorder_summary.text.words import wording

NOT_CONTENT = 5.0
LOST_CONTEXT = 3.0
UNKNOWN_NAME = 3.0
UNKNOWN_NOUN = 0.6
TAKEN_UP = 0.3
NO_ROLE = 0.1
LEANING = 0.15
QUOTATION = 0.4
BAD_OPENING = 2.0
RUNS_ON = 0.04
HERE = 0.4
NO_VERB = 0.3
TERSE = 0.3

# So few words nearly always lean on their context.
_TERSE_WORDS = 9


def plain_costs(found: Assessment) -> Floats:
    """The worst of what no other sentence can mend."""
    return np.array(
        [NOT_CONTENT * (s.fragment or s.dateline) + QUOTATION * s.quotation for s in found.signs]
    )


class ReadingCosts:
    def __init__(self, found: Assessment, positions: Sequence[int], earlier: Sequence[str]) -> None:
        """`earlier` is the text that stood before each sentence in its article."""
        self._found = found
        self._own = plain_costs(found) + [
            HERE * signs.here
            + NO_VERB * signs.lacks_verb
            + TERSE * (len(text.split()) < _TERSE_WORDS)
            for signs, text in zip(found.signs, found.texts, strict=True)
        ]
        self._opening = BAD_OPENING * found.opening_faults(positions)
        self._without_previous = (
            RUNS_ON + LOST_CONTEXT * found.needs_previous + LEANING * (1 - found.stands_alone)
        )
        self._things = Introductions(
            [set(wording(text)) for text in found.texts],
            list(map(found.language.taken_up, found.texts, earlier)),
        )

    def after(self, read: Flags, lacks_previous: Flags) -> Floats:
        """Each sentence's cost after each row's set of sentences. With none read, it opens.

        `lacks_previous` says where a set lacks the sentence that one followed in its article.
        """
        found = self._found
        always = self._own + NO_ROLE * found.roles.missing_after(read)
        if not read.any():
            return np.asarray(always + self._opening)
        return np.asarray(
            always
            + lacks_previous * self._without_previous
            + UNKNOWN_NOUN * found.nouns.missing_after(read) * np.where(lacks_previous, 1, 0.3)
            + TAKEN_UP * self._things.missing_after(read)
            + UNKNOWN_NAME * found.names.missing_after(read)
        )
