"""The best candidate sentences, and what the editor knows of each as the next one of a summary."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from reorder_summary.arrays import Flags, Floats, logit_of
from reorder_summary.collection.articles import Kind
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor import facts
from reorder_summary.editor.concepts import Content
from reorder_summary.editor.judge import Assessment, Clarity, lead_texts, most_in
from reorder_summary.editor.network import ALWAYS, Features, Table
from reorder_summary.editor.search import Beam
from reorder_summary.options import Budget
from reorder_summary.text.words import has_stray_mark

USUAL_WORDS = 22
"""In a sentence."""
# The judge reads this many for each sentence that the budget has room for, within these limits.
_READ_FOR_EACH, _FEWEST_READ, _MOST_READ = 8, 36, 200
_FOR_RELEVANCE = 0.3
_LOOK_BACK = 40
_LONG_APART = 365
# No summary had room for more sentences in training, and the network should not guess beyond it.
_MOST_ROOM = 12
_NAME = re.compile(r"(?<=[\w,] )[A-Z][^\W_]+")
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Material:
    """All that a summary may be made from, and what is asked of it."""

    candidates: Candidates
    content: Content
    budget: Budget
    relevance: Floats
    """To the query, from 0 to 1 for each candidate."""
    query: str | None = None
    given: Sequence[int] = ()
    """The candidates of a summary that is being edited."""
    strangers: Sequence[int] = ()
    """Those of them that no article has word for word."""

    @cached_property
    def costs(self) -> Floats:
        """Each candidate's, in the budget's own unit."""
        if self.counts_sentences:
            return np.ones(len(self.candidates.texts))
        return self.candidates.costs(self.budget).astype(float)

    @cached_property
    def room(self) -> float:
        return min(self.budget.limits(len(self.candidates.texts)))

    @property
    def counts_sentences(self) -> bool:
        return bool(self.budget.sentences or self.budget.ratio)

    @cached_property
    def room_in_sentences(self) -> float:
        if self.counts_sentences:
            return self.room
        return float(self.room / self.costs.sum() * self.candidates.lengths.sum() / USUAL_WORDS)

    @cached_property
    def _densities(self) -> Floats:
        lengths = np.maximum(self.candidates.lengths, USUAL_WORDS / 2)
        return np.asarray(self.content.covers @ self.content.weights / lengths)

    @cached_property
    def unit(self) -> float:
        """The content of one good sentence."""
        return USUAL_WORDS * float(np.sort(self._densities)[-10:].mean()) or 1.0

    @property
    def density(self) -> Floats:
        """Each candidate's content for its length, where the best have about 1."""
        return self._densities * USUAL_WORDS / self.unit

    @cached_property
    def promise(self) -> Floats:
        """A quick guess at each candidate's worth, which decides whether the judge reads it."""
        poor = [each.fragment / 2 + each.quotation / 4 for each in self.candidates.surfaces]
        return np.asarray(self.density + _FOR_RELEVANCE * self.relevance - poor)

    def most_promising(self, offered: Flags) -> list[int]:
        """The leads, the best of the rest, what the very best follow, and all that are given."""
        candidates = self.candidates
        size = int(np.clip(_READ_FOR_EACH * self.room_in_sentences, _FEWEST_READ, _MOST_READ))
        promise = np.where(self.costs > self.room, -np.inf, self.promise.round(9))
        by_promise = np.argsort(-promise, kind="stable")
        ranking = by_promise[offered[by_promise]].tolist()
        wanted = set(lead_texts(candidates.collection))
        leads = (index for index in ranking if candidates.texts[index] in wanted)
        before = (candidates.previous(index) for index in ranking[: size // 8])
        # Each text is read once, however many papers ran it.
        best = {candidates.texts[index]: index for index in sorted(self.given, reverse=True)}
        for index in chain(leads, (n for n in before if n is not None and offered[n]), ranking):
            if len(best) >= size + len(self.given):
                break
            best.setdefault(candidates.texts[index], index)
        return sorted(best.values(), key=lambda index: (candidates.articles[index], index))


class Shortlist:
    """In a feature of pairs, the row's sentence has been read, and the column's is on offer."""

    def __init__(self, material: Material, members: Sequence[int]) -> None:
        """`members` are places among the candidates."""
        self.material, self.members = material, list(members)
        self._candidates = candidates = material.candidates
        self.texts = [candidates.texts[index] for index in members]
        self.costs = material.costs[self.members]
        self.judged = Assessment(self.texts, candidates.collection)
        self._articles = candidates.articles[self.members]
        self._starts = [n - min(int(candidates.positions[n]), _LOOK_BACK) for n in members]
        earlier = [candidates.texts[a:b] for a, b in zip(self._starts, members, strict=True)]
        self._clarity = Clarity(self.judged, earlier)
        covers = material.content.covers[self.members]
        used = np.unique(covers.indices)
        self._covers = covers[:, used].toarray()
        self._weights = material.content.weights[used] / material.unit

    def state_of(self, beam: Beam) -> Table:
        """Of each summary so far, with an axis of length 1 for the sentences."""
        material, chosen = self.material, ~beam.remaining
        used = chosen @ self.costs / material.room
        lateness = self.of_sentences.column("lateness")
        return Table.of(
            {
                ALWAYS: 1,
                "opening": beam.length == 0,
                "second": beam.length == 1,
                "count": np.log1p(min(beam.length, _MOST_ROOM)),
                "used": used,
                "left": np.minimum((1 - used) * material.room_in_sentences, 3),
                "room": np.log(np.clip(material.room_in_sentences, 1, _MOST_ROOM) / 4.5),
                "few_articles": 1 / len(self._candidates.collection.articles),
                "dated": self._candidates.collection.index.is_dated,
                "editing": bool(material.given),
                "asked": material.relevance.any(),
                "latest": (chosen * lateness).max(axis=1),
                "given_left": np.minimum(beam.remaining @ self.of_sentences.column("given"), 3),
            }
        )[:, None]

    def after(self, beam: Beam) -> tuple[Table, ...]:
        """They broadcast to features for each summary so far and each sentence."""
        read, pairs = ~beam.remaining, self.of_pairs
        tables = self.state_of(beam), self.of_sentences[None], Table.of(self._in_context(read))
        if not beam.length:
            return tables
        most = Table(pairs.names, pairs.values[beam.paths].max(axis=1))
        opening, last = pairs[beam.paths[:, 0]], pairs[beam.last]
        return *tables, opening.named("opening."), last.named("last."), most.named("most.")

    @cached_property
    def is_last_word(self) -> Flags:
        """Whether each is news from an article that is dated later than all the others."""
        candidates = self._candidates
        # An undated article may be the latest, and NaN then makes every comparison false.
        last_day = np.delete(candidates.days, list(self.material.strangers)).max(initial=-np.inf)
        latest = np.unique(candidates.articles[candidates.days == last_day])
        is_known = len(latest) == 1 and candidates.collection.kind is Kind.NEWS
        return np.isin(self._articles, latest) & is_known

    def gains(self, read: Flags) -> Floats:
        """The content that each sentence would add to each summary, in good sentences."""
        return np.asarray(((read @ self._covers == 0) * self._weights) @ self._covers.T)

    def _in_context(self, read: Flags) -> Features:
        material, lengths = self.material, self._candidates.lengths[self.members]
        gains, (nearest, owners) = self.gains(read), self.judged.references.restated
        nearest = most_in(read, nearest)
        left = 1 - ((read @ self.costs)[:, None] + self.costs) / material.room
        unmet = {name: (read @ has == 0) @ needs.T for name, (has, needs) in self._needs.items()}
        return {
            **self._clarity.after(read),
            **unmet,
            "gain": np.minimum(gains, 3),
            "gain_for_length": np.log(gains * USUAL_WORDS / np.maximum(lengths, 5) + 0.05),
            "fresh": gains / np.maximum(self._covers @ self._weights, 1e-9),
            "restated": nearest @ owners.T,
            "restated_closely": (nearest > 0.5) @ owners.T,
            "leaves": np.clip(left * material.room_in_sentences, 0, 2),
            "article_used": np.minimum(read @ self.of_pairs.column("same_article"), 3),
        }

    @cached_property
    def _needs(self) -> dict[str, tuple[Floats, Floats]]:
        """Which sentences have each word, and how much each counts on the reader's knowing it.

        A writer takes for granted what stood higher in the article.
        """
        counts, texts = self._candidates.counts, self._candidates.texts
        stems = np.unique(counts[self.members].indices)
        has = counts[self.members][:, stems].toarray() > 0
        spans = list(zip(self._starts, self.members, strict=True))
        above = (counts.indices[counts.indptr[a] : counts.indptr[b]] for a, b in spans)
        is_known = has & np.array([np.isin(stems, each) for each in above])
        named = [set(_NAME.findall(text)) for text in self.texts]
        names = sorted(set[str]().union(*named))

        def marks(sets: Sequence[set[str]]) -> Floats:
            return np.array([[name in each for name in names] for each in sets], float)

        anywhere = marks([set(_WORD.findall(text)) for text in self.texts])
        met = marks([set(_WORD.findall(" ".join(texts[a:b]))) for a, b in spans])
        return {
            "unmet_words": (1.0 * has, is_known / has.sum(axis=1, keepdims=True).clip(1)),
            "unmet_count": (1.0 * has, is_known / 10),
            "unmet_names": (anywhere, anywhere * met / 3),
            "new_names": (anywhere, marks(named) * (1 - met) / 3),
        }

    @cached_property
    def of_sentences(self) -> Table:
        material, candidates, judged = self.material, self._candidates, self.judged
        members, surfaces, index = self.members, judged.surfaces, candidates.collection.index
        lateness, events = judged.setting["lateness"], judged.text_features["event"]
        earliness = index.is_dated * (1 - lateness)
        positions = candidates.positions[members]
        return Table.of(
            {
                **judged.standing,
                **judged.setting,
                "surely_not_content": logit_of(judged.not_content),
                "broken": [each.broken for each in surfaces],
                "stray_mark": list(map(has_stray_mark, self.texts)),
                "here": [each.here for each in surfaces],
                "weekday": [each.relative_day for each in surfaces],
                "reported": [
                    bool(judged.language.patterns.reporting.search(t)) for t in self.texts
                ],
                "figures": [any(map(str.isdigit, text)) for text in self.texts],
                "names": np.log1p([len(_NAME.findall(text)) for text in self.texts]),
                "long": np.clip(candidates.lengths[members] / USUAL_WORDS - 2, 0, 2),
                "forecast": list(map(judged.language.is_forecast, self.texts)),
                "density": np.log(material.density[members].clip(0, 2) + 0.05),
                "relevance": material.relevance[members],
                "given": [index in material.given for index in members],
                "stranger": [index in material.strangers for index in members],
                "lead": positions == 0,
                "second_sentence": positions == 1,
                "share_of_article": positions / index.lengths[self._articles],
                "typical_article": self._articles_alike[1],
                "late_event": events * lateness * index.is_dated,
                "early": earliness,
                "early_toll": earliness * judged.standing["states_toll"],
                "revised": facts.overtaken(candidates, members),
                "stale_forecast": facts.stale_forecasts(candidates, members),
                **{f"vector.{n}": column for n, column in enumerate(judged.meanings.T)},
            }
        )

    @cached_property
    def _articles_alike(self) -> tuple[Floats, Floats]:
        """The likeness of each pair's articles, and of each one's to the whole collection."""
        collection = self._candidates.collection
        numbers, rows = np.unique(self._articles, return_inverse=True)
        vectors = collection.terms.weighted_together(
            [[each.text for each in collection.articles[n].sentences[:_LOOK_BACK]] for n in numbers]
        )
        typical = vectors @ collection.terms.centre
        return (vectors @ vectors.T).toarray()[np.ix_(rows, rows)], (typical - typical.max())[rows]

    @cached_property
    def of_pairs(self) -> Table:
        judged, candidates, terms = self.judged, self._candidates, self._candidates.collection.terms
        weighted = terms.weighted(self.texts)
        plain = terms.weighted([_NAME.sub("", text) for text in self.texts])
        shared = (self._covers * self._weights) @ self._covers.T
        counts, events = candidates.vectors[self.members], judged.text_features["event"]
        nearest, owners = judged.references.restated
        same_article = self._articles[:, None] == self._articles
        positions, days = candidates.positions[self.members], candidates.days[self.members]
        ahead, later = positions - positions[:, None], np.nan_to_num(days - days[:, None])
        # "Tuesday" in two articles may be two different days.
        weekdays = np.where([each.relative_day for each in judged.surfaces], np.floor(days), np.nan)
        meaning = judged.meanings @ judged.meanings.T
        return Table.of(
            {
                "rare_words": np.sqrt((weighted @ weighted.T).toarray()),
                "other_than_names": np.sqrt((plain @ plain.T).toarray()),
                "words": (counts @ counts.T).toarray(),
                "meaning": meaning,
                "same_event": np.outer(events, events) * meaning * ~same_article,
                "content": shared / np.maximum(np.diagonal(shared), 1e-9),
                "restates": nearest @ owners.T,
                "is_restated": owners @ nearest.T,
                "same_article": same_article,
                "follows": same_article & (ahead == 1),
                "soon_after": same_article * (ahead > 0) / np.maximum(ahead, 1) ** 0.5,
                "goes_back": same_article & (ahead < 0),
                "own_lead": same_article & (positions == 0)[:, None],
                "articles_alike": self._articles_alike[0],
                "later": np.log1p(later.clip(0, _LONG_APART)) / 3,
                "earlier": np.log1p((-later).clip(0, _LONG_APART)) / 3,
                "earlier_and_alike": (later < 0) * meaning,
                "another_day": np.abs(weekdays - weekdays[:, None]) > 0,
                "other_toll": facts.clashes(self.texts, judged.language) * ~same_article,
            }
        )
