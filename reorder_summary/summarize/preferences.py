"""What each fault of a summary costs, in units of one good sentence's content.

The chance of each fault is fitted. The constants here say how much a fault matters.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from reorder_summary.collection.terms import Numbers
from reorder_summary.reading.clarity import most_in
from reorder_summary.reading.fitted import chance, risk
from reorder_summary.summarize import facts
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.selection import REPEAT_COSINE
from reorder_summary.summarize.shortlist import Shortlist
from reorder_summary.text.quotations import has_stray_mark
from reorder_summary.text.words import wording

Chosen = NDArray[np.bool_]
"""A row for each set, and a column for each sentence of the shortlist."""

# For each unit of risk, which is minus the log of the chance that the fault is absent.
COSTS = {
    "bad_opening": 4.0,
    "unclear": 1.4,
    "repeat": 3.0,
    "junk": 2.0,
    "overtaken": 1.2,
    "trivia": 1.0,
}
_LEAST_CARE = 0.55
KEY_FACT = 1.2
# For the first sentence from the latest articles, which know how the story ended.
ENDING = 0.5
# These faults are plain when they are found, or too rare among the labels to be fitted.
WRONG_FIGURE = 2.0
WRONG_FIGURE_IN_OPENING = 3.0
UNKNOWN_NAME = 3.0
CUT_SHORT = 1.5
HERE = 0.5
OTHER_STORY = 4.0
ANOTHER_DAY = 0.2
DISPLACES_OPENING = 1.0
# For each sentence that its article has given already, if there are three articles or fewer.
ONE_SIDED = 0.08


class Preferences:
    """The cost of adding each sentence of a shortlist to a set that is read before it."""

    def __init__(self, shortlist: Shortlist, brevity: float, close_articles: Chosen | None) -> None:
        """`brevity` is 1 for 100 words or fewer. A longer summary must take lesser sentences."""
        self._shortlist = shortlist
        found, articles = shortlist.found, shortlist.articles
        self._costs = costs = {
            n: cost * max(brevity**0.6, _LEAST_CARE) for n, cost in COSTS.items()
        }
        self._own = (
            costs["junk"] * risk("junk", shortlist.as_junk)
            + WRONG_FIGURE * shortlist.revised
            + CUT_SHORT * np.array(list(map(has_stray_mark, found.texts)))
            + np.array([CUT_SHORT * signs.broken + HERE * signs.here for signs in found.signs])
        )
        overtaken = costs["overtaken"] * risk("overtaken", shortlist.as_overtaken)
        self._as_opening = costs["bad_opening"] * found.opening_risks + np.diagonal(overtaken)
        self._as_opening += WRONG_FIGURE_IN_OPENING * shortlist.revised
        self._after_opening = (
            overtaken
            + brevity * costs["trivia"] * risk("trivia", shortlist.as_content)
            - KEY_FACT * chance("key", shortlist.as_content)
        )
        self._is_late = shortlist.is_late
        self._with = _pair_costs(shortlist, costs["repeat"])
        self._same_article = (articles[:, None] == articles).astype(int)
        # From the body of a loosely related article, a sentence would seem part of the wrong story.
        self._sets_the_scene = np.ones((len(articles),) * 2, bool)
        if close_articles is not None:
            is_lead = shortlist.candidates.positions[shortlist.members] == 0
            close = close_articles[np.ix_(articles, articles)]
            self._sets_the_scene = close | is_lead | (articles[:, None] == articles)
        # With few articles, leaving one out loses a large part of the story.
        count = len(np.unique(shortlist.candidates.articles))
        self._one_sided = brevity * ONE_SIDED * min(3 / count, 1) ** 2 * (count > 1)
        # An article's sentences are read in its order, so none may stand above the opening.
        members = np.array(shortlist.members)
        self._displaces = self._same_article * (members < members[:, None])

    def usual_costs(self) -> Scores:
        """After the best opening, and whatever else is chosen."""
        return np.asarray(self._own + self._after_opening[self._as_opening.argmin()])

    def costs(self, chosen: Chosen, openings: Numbers) -> Scores:
        """`openings` has each set's first sentence."""
        if not chosen.any():
            return np.asarray(self._own + self._as_opening - ENDING * self._is_late)[None]
        context = self._shortlist.clarity.after(chosen)
        return np.asarray(
            self._own
            + self._after_opening[openings]
            + self._costs["unclear"] * risk("unclear", context)
            + UNKNOWN_NAME * context["unknown_name"]
            + OTHER_STORY * ~(chosen @ self._sets_the_scene)
            + most_in(chosen, self._with)
            + self._one_sided * np.minimum(chosen @ self._same_article, 3)
            - ENDING * np.outer(~(chosen @ self._is_late), self._is_late)
            + DISPLACES_OPENING * self._displaces[openings]
        )


def _pair_costs(shortlist: Shortlist, repeat_cost: float) -> Scores:
    found, articles = shortlist.found, shortlist.articles
    wordings = np.array([hash(wording(text)) for text in found.texts])
    is_copy = (shortlist.as_repeat["words"] > REPEAT_COSINE) | (wordings[:, None] == wordings)
    repeats = risk("repeat", shortlist.as_repeat)
    # "Tuesday" in two articles may be two different days.
    written = np.floor(shortlist.candidates.days[shortlist.members])
    days = np.where([sign.relative_day for sign in found.signs], written, np.nan)
    clashes = facts.clashes(found.texts, found.language) * (articles[:, None] != articles)
    costs = (
        repeat_cost * (repeats + repeats.T) / 2
        + ANOTHER_DAY * (np.abs(days - days[:, None]) > 0)
        + WRONG_FIGURE * clashes
    )
    return np.where(is_copy, np.inf, costs)
