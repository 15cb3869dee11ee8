"""Pick from news in a language that the judge cannot read."""

from __future__ import annotations

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.concepts import Concepts
from reorder_summary.editor.judge import Judge
from reorder_summary.options import Budget
from reorder_summary.summarize.filling import Filling

# The lead is worth this much extra, and a sentence this far down has half of that.
_FOR_THE_LEAD, _HALF_DEPTH = 2.0, 3


def pick_from_other_news(
    candidates: Candidates, judge: Judge, concepts: Concepts, wanted: Floats, budget: Budget
) -> list[int]:
    """News puts what matters first, and its first sentences need nothing before them."""
    standing = 1 + _FOR_THE_LEAD / (1 + candidates.positions / _HALF_DEPTH)
    is_poor = np.array([signs.fragment or signs.quotation for signs in candidates.signs])
    appeal = wanted * standing * np.where(is_poor, 0.5, 1)
    content = concepts.recurring(standing * wanted.clip(1))
    filling = Filling(candidates, judge, content, appeal, budget)
    is_lead = (candidates.positions == 0) & ~is_poor
    if wanted.max() == 1 and (lead := filling.best(is_lead)) is not None:
        filling.take(lead)
    while filling.is_open and (best := filling.best()) is not None:
        filling.take(best)
    return filling.finished()
