"""Fill a budget one sentence at a time, with the one that adds most for its length.

After Lin and Bilmes (2010). It serves the kinds of text that the search for news does not suit.
"""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from reorder_summary.arrays import Flags, Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.concepts import Content
from reorder_summary.editor.judge import Assessment, Judge
from reorder_summary.options import Budget
from reorder_summary.summarize.selection import OVERLAP_COSINE, REPEAT_COSINE, select
from reorder_summary.text.words import tokens

# A sentence counts as this much longer, or the shortest would always win.
_OVERHEAD = 25
# What is left of a concept's worth once it has been said.
_SAID = 0.6
# A sentence reads best after the one that its writer put before it.
_FOLLOWS = 1.2
_READ_AT_ONCE, _MOST_READ = 12, 600
# Beyond this many sentences, the rest are taken best first.
_MOST_WEIGHED = 300
# Once this share of the budget is used, a sentence must be nearly as good as those before it.
_ENOUGH, _NEARLY = 0.87, 0.6
# So many of the most promising sentences show what the text is about.
_SAMPLED = 48
_ON_THE_SUBJECT = 1.5
# The worth of a sentence that assumes something, or needs the one before, against a whole one's.
_ASSUMES, _LEANS = 0.85, 0.25


class Filling:
    def __init__(
        self,
        candidates: Candidates,
        judge: Judge,
        content: Content,
        appeal: Floats,
        budget: Budget,
        merit: Callable[[Assessment], Floats] | None = None,
    ) -> None:
        """`appeal` scales each sentence's worth, and one with none is never taken.

        `merit` scales it again, by up to 1, once the judge has read the sentence.
        """
        self.candidates, self.chosen = candidates, list[int]()
        self._judge, self._budget = judge, budget
        self._covers, self._weights = content.covers, content.weights.copy()
        self._appeal = appeal.copy()
        self._left, self._most = budget.limits(len(appeal))
        self._costs = candidates.costs(budget)
        self._likeness = np.zeros(len(appeal))
        self._by_stem = candidates.vectors.T.tocsr()
        self._standings: dict[int, tuple[float, float, float]] = {}
        self._clarity = np.ones(len(appeal))
        self._room, self._last_worth = self._left, 0.0
        self._merit = merit if candidates.language.is_english else None
        self._merits = np.ones(len(appeal))

    def keep_to_the_subject(self) -> None:
        """Weigh each sentence that is read by its likeness in meaning to the most promising."""
        if self.candidates.language.is_english:
            sample = np.argsort(-self._worth().round(12), kind="stable")[:_SAMPLED].tolist()
            meanings = self._judge.assess([self.candidates.texts[n] for n in sample]).meanings
            centre = meanings.mean(axis=0)
            centre /= np.quantile(meanings @ centre, 0.8)
            self._merit = lambda found: np.clip(found.meanings @ centre, 0.05, 1) ** _ON_THE_SUBJECT
            self._read(sample)

    @property
    def is_open(self) -> bool:
        return len(self.chosen) < min(self._most, _MOST_WEIGHED) and self._left > 0

    @property
    def is_under_half(self) -> bool:
        return bool(self._left > self._room / 2)

    def fits(self, index: int) -> bool:
        return bool(self._costs[index] <= self._left and self._appeal[index] > 0)

    def best(self, favour: Floats | Flags | float = 1.0) -> int | None:
        """The judge reads the most promising, until one that it has read is the best."""
        worth = self._worth() * favour * (self._costs <= self._left)
        is_nearly_full = self._left < (1 - _ENOUGH) * self._room
        least = _NEARLY * self._last_worth * is_nearly_full
        while True:
            judged = np.round(worth * self._clarity, 12)
            top = int(judged.argmax())
            if judged[top] <= least:
                return None
            is_spent = len(self._standings) >= _MOST_READ or not self.candidates.language.is_english
            if top in self._standings or is_spent:
                return top
            judged[list(self._standings)] = 0
            ranking = np.argsort(-judged, kind="stable")[:_READ_AT_ONCE]
            self._read(ranking[judged[ranking] > 0].tolist())

    def standing_alone(self, members: list[int]) -> Floats:
        """For these sentences, the chance that each is understood with nothing before it."""
        self._read(members)
        chances = np.zeros(len(self._appeal))
        chances[members] = [self._standings[index][0] for index in members]
        return chances

    def take(self, index: int) -> None:
        candidates = self.candidates
        self.chosen.append(index)
        self._last_worth = self._worth()[index] * self._clarity[index]
        self._left -= self._costs[index]
        self._weights[self._covers[[index]].indices] *= _SAID
        alike = (candidates.vectors[[index]] @ self._by_stem).toarray()[0]
        self._likeness = np.maximum(self._likeness, alike)
        self._appeal[index] = 0
        # A sentence made only of stop words has no vector, but can still be repeated.
        if not alike.any():
            own = tokens(candidates.texts[index])
            self._appeal[[tokens(text) == own for text in candidates.texts]] = 0
        if index + 1 < len(alike) and candidates.previous(index + 1) == index:
            self._appeal[index + 1] *= _FOLLOWS
            self._weigh(index + 1)

    def rule_out(self, sentences: Flags) -> None:
        self._appeal[sentences] = 0

    def finished(self) -> list[int]:
        """The positions among the candidates, ascending."""
        if self.chosen and len(self.chosen) < _MOST_WEIGHED and not self._is_short_of_count:
            return sorted(self.chosen)
        scores = np.where(self._appeal > 0, self._worth() * self._clarity, -np.inf)
        scores[self.chosen] = 0
        room, most = self._budget.limits(len(scores))
        budget = self._budget if room < math.inf else Budget(sentences=int(most))
        return select(self.candidates, scores, budget, self.chosen)

    @property
    def _is_short_of_count(self) -> bool:
        return len(self.chosen) < self._most < math.inf

    def _worth(self) -> Floats:
        gains = self._covers @ self._weights / (self.candidates.lengths + _OVERHEAD)
        fresh = (REPEAT_COSINE - self._likeness) / (REPEAT_COSINE - OVERLAP_COSINE)
        return np.asarray(gains * self._appeal * np.clip(fresh, 0, 1))

    def _read(self, members: list[int]) -> None:
        if unread := [index for index in members if index not in self._standings]:
            found = self._judge.assess([self.candidates.texts[index] for index in unread])
            standings = zip(found.stands_alone, found.leans, found.not_content, strict=True)
            self._standings.update(zip(unread, standings, strict=True))
            if self._merit:
                self._merits[unread] = self._merit(found)
            for index in unread:
                self._weigh(index)

    def _weigh(self, index: int) -> None:
        if index in self._standings and self.candidates.language.is_english:
            alone, leans, junk = self._standings[index]
            read = alone + _ASSUMES * (1 - alone - leans - junk) + _LEANS * leans
            follows = self.candidates.previous(index) in self.chosen
            self._clarity[index] = self._merits[index] * (1 - junk if follows else read)
