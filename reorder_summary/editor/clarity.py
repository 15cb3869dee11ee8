"""What decides whether a sentence is clear to someone who has read only certain others."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reorder_summary.arrays import Flags, Floats, logit_of
from reorder_summary.editor.judge import Assessment
from reorder_summary.editor.network import Features

_LOOK_BACK = 12
# From this cosine, one sentence does much the same work as another in setting a scene.
_STANDS_IN = 0.4


def most_in(sets: Flags, values: Floats) -> Floats:
    """For each set, the largest of each column over the set's rows."""
    return np.stack([values[members].max(axis=0, initial=0) for members in sets])


class Clarity:
    def __init__(self, found: Assessment, earlier: Sequence[Sequence[str]]) -> None:
        """`earlier` has the sentences that stood before each one in its article."""
        self._found = found
        terms = found.collection.terms
        own = terms.weighted(found.texts)

        def stand_in(texts: list[str]) -> Floats:
            return np.asarray(np.minimum((own @ terms.weighted(texts).T).toarray() / _STANDS_IN, 1))

        previous = ["".join(each[-1:]) for each in earlier]
        self._is_previous = np.array([[t == p for p in previous] for t in found.texts])
        self._for_previous = stand_in(previous)
        self._for_lead = stand_in(
            ["".join(each[:1]) or t for each, t in zip(earlier, found.texts, strict=True)]
        )
        self._for_antecedent = stand_in(
            [self._antecedent(each.stem, earlier[each.sentence]) for each in found.references.found]
        )
        self._likeness = found.meanings @ found.meanings.T

    def after(self, read: Flags) -> Features:
        """With a row for each set that has been read, and a column for each sentence."""
        found, references = self._found, self._found.references
        is_cut_off = ~(read @ self._is_previous)
        dependent = is_cut_off * (1 - found.stands_alone)
        unsupplied = 1 - most_in(read, references.support)
        is_pronoun = np.array([each.is_pronoun for each in references.found], bool)
        return {
            "cut_off": is_cut_off,
            "alone_and_cut_off": is_cut_off * logit_of(found.stands_alone),
            "leans_and_cut_off": is_cut_off * found.leans,
            "quotation_cut_off": is_cut_off * found.wording["quotation"],
            "loose_pronoun": is_cut_off * references.worst(unsupplied * is_pronoun),
            "unknown_thing": references.worst(unsupplied * ~is_pronoun),
            # The word may be there, and yet mean something other than it did in the article.
            "other_antecedent": is_cut_off
            * references.worst(1 - most_in(read, self._for_antecedent)),
            "other_context": dependent * (1 - most_in(read, self._for_previous)),
            "other_lead": dependent * (1 - most_in(read, self._for_lead)),
            "likeness": most_in(read, self._likeness),
            "unknown_name": found.names.missing_after(read) > 0,
            "unknown_role": found.roles.missing_after(read) > 0,
        }

    def _antecedent(self, stem: str, earlier: Sequence[str]) -> str:
        """The first sentence nearby that has the word, or else the one just before."""
        return next((t for t in earlier[-_LOOK_BACK:] if stem in t.lower()), "".join(earlier[-1:]))
