"""What a reader needs of an order, whatever the odds say."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reorder_summary.reorder.decoders import Logits
from reorder_summary.reorder.joint.origins import find_cues
from reorder_summary.text.matching import Place
from reorder_summary.text.people import Naming
from reorder_summary.text.references import find_signs
from reorder_summary.text.standalone import opening_faults
from reorder_summary.types import Sentence

# Costs, in pairs expected to be wrong. The firm one outweighs all that an order can gain.
_FIRM = 20.0
_MILD = 1.0
# Among openings that differ by no more than this, the odds decide.
_AS_GOOD = 0.12

Needs = tuple[Logits, Logits]
"""The cost of placing the row's sentence before the column's, and of the step between them.

The second has a last row, for opening the summary.
"""


def one_article_order(places: Sequence[list[Place]]) -> list[int] | None:
    """The sentences that were found, in the order of the earliest article that has them all."""
    found = {n: {p.article: p for p in each} for n, each in enumerate(places) if each}
    shared = set.intersection(*map(set, found.values())) if len(found) > 1 else set()
    return sorted(found, key=lambda n: found[n][min(shared)]) if shared else None


def mild_needs(texts: Sequence[str]) -> Needs:
    """Rather not open with "But" or "He"."""
    steps = np.zeros((len(texts) + 1, len(texts)))
    steps[-1] = [_MILD * find_signs(text).needs_previous for text in texts]
    return np.zeros((len(texts),) * 2), steps


def firm_needs(sentences: Sequence[Sentence], namings: Sequence[Naming], follows: Logits) -> Needs:
    """Open with a sentence that stands alone, and put each reference after what it refers to."""
    texts = [sentence.text for sentence in sentences]
    signs = list(map(find_signs, texts))
    # An article's own order is the one in which its references work.
    origins = find_cues(follows, sentences)
    too_early = np.where(origins["in_source"] < 0, _FIRM / 4, 0.0)
    # Tenses and days of the week mislead when a later report is read before an earlier one.
    too_early += _MILD / 2 * (origins["date"] < 0)
    steps = np.zeros((len(texts) + 1, len(texts)))
    faults = list(map(opening_faults, texts, namings, (s.position for s in sentences)))
    steps[-1] = np.maximum(np.subtract(faults, min(faults) + _AS_GOOD), 0) * _FIRM
    for later, (sign, naming) in enumerate(zip(signs, namings, strict=True)):
        givers = [[n for n, m in enumerate(namings) if w in m.introduces] for w in naming.assumes]
        givers += [[n for n, s in enumerate(signs) if w in s.nouns] for w in sign.definites]
        for found in givers:
            # Any one of them would do, so the need rests on the one that best stands alone.
            if others := [n for n in found if n != later]:
                too_early[later, min(others, key=faults.__getitem__)] = _FIRM
        if follows[:, later].any():
            if sign.needs_previous:
                steps[:-1, later] += _FIRM * (1 - follows[:, later])
            if sign.needs_previous or sign.definites:
                too_early[later] += _FIRM * follows[:, later]
    return too_early, steps
