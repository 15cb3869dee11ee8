"""Find a summariser by name."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from reorder_summary.errors import InputError
from reorder_summary.summarize.lexrank import lexrank
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.sumy_bridge import SUMY_CLASSES, sumy_scores
from reorder_summary.summarize.textrank import textrank

Ranker = Callable[[Sequence[str]], Scores]

RANKERS: dict[str, Ranker] = {
    "textrank": textrank,
    "lexrank": lexrank,
    **{f"sumy:{name}": partial(sumy_scores, name) for name in SUMY_CLASSES},
}


def find_ranker(name: str) -> Ranker:
    # sumy itself writes lex-rank on its command line, and lex_rank in its modules.
    ranker = RANKERS.get(re.sub("[-_]", "", name.lower()))
    if ranker is None:
        raise InputError(f"unknown summarizer {name!r}; choose from {', '.join(RANKERS)}")
    return ranker
