"""The few sentences that the judge reads, with all that the fitted models know of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from reorder_summary.reading.clarity import Clarity
from reorder_summary.reading.fitted import Features, logit_of
from reorder_summary.reading.introductions import Flags
from reorder_summary.reading.judge import Judge
from reorder_summary.summarize import facts
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.concepts import Content
from reorder_summary.summarize.pagerank import Scores

USUAL_WORDS = 22
_LOOK_BACK = 40
_LONG_APART = 365
_LATE = 0.75
_NAME = re.compile(r" [A-Z]\w*")


def density_of(candidates: Candidates, content: Content) -> tuple[Scores, float]:
    """Each sentence's content for its length, where the best have about 1, and that unit."""
    density = content.covers @ content.weights / np.maximum(candidates.lengths, USUAL_WORDS / 2)
    best = float(np.sort(density)[-10:].mean()) or 1.0
    return density / best, USUAL_WORDS * best


class Shortlist:
    def __init__(
        self, candidates: Candidates, judge: Judge, content: Content, members: Sequence[int]
    ) -> None:
        self.candidates, self.members = candidates, list(members)
        self.found = judge.assess([candidates.texts[index] for index in members])
        self.articles = candidates.articles[self.members]
        self._content = content

    @cached_property
    def clarity(self) -> Clarity:
        texts, positions = self.candidates.texts, self.candidates.positions
        starts = (max(n - min(int(positions[n]), _LOOK_BACK), 0) for n in self.members)
        return Clarity(self.found, [texts[a:b] for a, b in zip(starts, self.members, strict=True)])

    @cached_property
    def as_junk(self) -> Features:
        found = self.found
        return {
            **found.wording,
            "surely_not_content": logit_of(found.not_content),
            "broken": np.array([signs.broken for signs in found.signs]),
            "first": found.setting["first"],
        }

    @cached_property
    def as_content(self) -> Features:
        """For whether the column's sentence is key, or trivia, after the row's as the opening."""
        found = self.found
        density = density_of(self.candidates, self._content)[0][self.members]
        return {
            **found.as_opening,
            "density": np.log(density + 0.05),
            "forecast": np.array(list(map(found.language.is_forecast, found.texts))),
            "like_opening": self.as_repeat["meaning"],
            "like_opening_in_words": self.as_repeat["rare_words"],
            "with_opening": self.as_repeat["same_article"],
            "newer_event": (self._days_older < 0) * found.wording["event"],
            "last_event": found.wording["event"] * self.is_late,
            "days_apart": np.log1p(np.minimum(np.abs(self._days_older), _LONG_APART)) / 3,
        }

    @cached_property
    def is_late(self) -> Flags:
        """Whether each was first printed in one of the last articles."""
        return np.asarray(self.found.setting["lateness"] > _LATE)

    @cached_property
    def revised(self) -> Scores:
        return facts.overtaken(self.candidates, self.members)

    @cached_property
    def as_overtaken(self) -> Features:
        """Of the column's sentence, after the row's as the opening."""
        known, is_older = self.as_content, self._days_older > 0
        is_dated = self.candidates.collection.index.is_dated
        earliness = is_dated * (1 - known["lateness"])
        return {
            "revised": self.revised,
            "stale_forecast": facts.stale_forecasts(self.candidates, self.members),
            "early": earliness,
            "early_toll": earliness * known["states_toll"],
            "early_event": earliness * known["event"],
            "early_reaction": earliness * known["reaction"],
            "older": is_older,
            "older_forecast": is_older * known["forecast"],
            "older_and_alike": is_older * known["like_opening"],
            "background": known["background"],
            "like_leads": known["like_leads"],
            "depth": known["depth"],
        }

    @cached_property
    def as_repeat(self) -> Features:
        """Of the column's sentence, after the row's."""
        found, content = self.found, self._content
        weighted = found.collection.terms.weighted(found.texts)
        plain = found.collection.terms.weighted([_NAME.sub("", text) for text in found.texts])
        covers = content.covers[self.members]
        shared = (covers.multiply(content.weights) @ covers.T).toarray()
        counts = self.candidates.vectors[self.members]
        events = found.wording["event"]
        return {
            "rare_words": np.sqrt((weighted @ weighted.T).toarray()),
            "other_than_names": np.sqrt((plain @ plain.T).toarray()),
            "words": (counts @ counts.T).toarray(),
            "meaning": found.meanings @ found.meanings.T,
            "content": shared / np.maximum(np.diagonal(shared), 1e-9),
            "same_article": self.articles[:, None] == self.articles,
            "both_events": np.outer(events, events),
            "reaction": found.wording["reaction"],
            "like_leads": found.setting["like_leads"],
            "depth": found.setting["depth"],
        }

    @cached_property
    def _days_older(self) -> Scores:
        days = self.candidates.days[self.members]
        return np.asarray(np.nan_to_num(days[:, None] - days))
