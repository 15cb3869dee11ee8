"""What the editor knows of a document, a meeting or a pile of reviews, in place of news' features.

News is picked in its reading order. These kinds have an order of their own, so their sentences
are picked as a set, and no feature depends on which came last.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from reorder_summary.arrays import Flags, Floats, Indices, logit_of, probabilities
from reorder_summary.collection.articles import Kind
from reorder_summary.editor.network import ALWAYS, Features, Table
from reorder_summary.editor.search import Beam
from reorder_summary.editor.shortlist import USUAL_WORDS, Material, Shortlist
from reorder_summary.editor.skim import ACRONYM, SPELT_OUT

_READ_FOR_EACH, _FEWEST_READ, _MOST_READ = 7, 40, 160
# The promise that is left to a sentence whose point is on the shortlist already.
_SAME_POINT = 0.7
_OF_PAIRS = (
    *("rare_words", "words", "meaning", "content", "restates", "is_restated"),
    *("same_article", "follows", "soon_after"),
)


@dataclass(frozen=True)
class Stances:
    """For each sentence of a pile of reviews."""

    subjects: Indices
    """A number for what it is about, or -1."""
    sides: Floats
    """The chances of a complaint, of neither and of praise."""
    shares: Floats
    """The whole pile's share of each side."""

    @cached_property
    def points(self) -> Indices:
        """One number for all that take one side on one subject, or -1 if there is no subject."""
        leans = self.sides[:, 2] > self.sides[:, 0]
        return np.where(self.subjects < 0, -1, 2 * self.subjects + leans)


@dataclass(frozen=True, kw_only=True)
class Skimmed(Material):
    """Material that is not news, after its first reading."""

    cues: Table
    """What that reading knew of each candidate."""
    odds: Floats
    """What it made of each."""
    stances: Stances | None = None
    corrections: Mapping[int, int] = field(default_factory=dict)
    """For each candidate that is taken back later, the one that takes it back."""

    @cached_property
    def promise(self) -> Floats:
        worth = probabilities(self.odds)
        return np.asarray(worth / worth.max() * (1 + self.relevance) + self.relevance / 2)

    @cached_property
    def outcomes(self) -> Flags:
        """Whether each says what a document found or recommends, and points to nothing else."""
        patterns = self.candidates.language.patterns
        is_document = self.candidates.collection.kind is Kind.DOCUMENT
        return np.array(
            [
                bool(is_document and patterns.outcome.search(t) and not patterns.pointer.search(t))
                for t in self.candidates.plain
            ]
        )

    @cached_property
    def pleasantries(self) -> Flags:
        """In a meeting, whether each is only a courtesy, or answers a question that is one."""
        pleasantry = self.candidates.language.patterns.pleasantry
        found = np.array([bool(pleasantry.search(text)) for text in self.candidates.plain])
        found |= np.roll(found, 1) & (self.cues.column("answers") > 0)
        business = sum(map(self.cues.column, ("purpose", "decides", "is_correction")))
        return np.asarray(found & (business == 0))

    def most_promising(self, offered: Flags) -> list[int]:
        """The best, with few that say the same; what they follow; outcomes; and corrections."""
        candidates, by_stem = self.candidates, self.candidates.vectors.T.tocsr()
        size = int(np.clip(_READ_FOR_EACH * self.room_in_sentences, _FEWEST_READ, _MOST_READ))
        fits = offered & (self.costs <= self.room)
        left = np.where(fits if fits.any() else offered, self.promise, 0)
        texts, likeness = np.array(candidates.texts, object), np.zeros(len(left))
        best: list[int] = []
        while len(best) < size and left.any():
            best.append(index := int((left * (1.01 - likeness**2)).round(12).argmax()))
            likeness = np.maximum(likeness, (candidates.vectors[[index]] @ by_stem).toarray()[0])
            left[texts == texts[index]] = 0
            if self.stances and self.stances.points[index] >= 0:
                left[self.stances.points == self.stances.points[index]] *= _SAME_POINT
        outcomes = np.flatnonzero(self.outcomes & fits).tolist()
        outcomes.sort(key=lambda index: -self.odds[index])
        wanted = [*self.given, *best, *outcomes[: size // 10]]
        if not self.stances:
            before = map(candidates.previous, best[: size // 10])
            wanted += [index for index in before if index is not None and offered[index]]
        for index in wanted:
            wanted += [self.corrections[index]] if index in self.corrections else []
        return sorted(set(wanted))

    def standing(self, chosen: list[int]) -> list[int]:
        """Without any that is taken back by a sentence which is not among them."""
        kept = set(chosen)
        for index in sorted(kept & self.corrections.keys(), reverse=True):
            if self.corrections[index] not in kept:
                kept.remove(index)
        return [index for index in chosen if index in kept]


class SkimmedShortlist(Shortlist):
    material: Skimmed

    def state_of(self, beam: Beam) -> Table:
        candidates, state = self._candidates, super().state_of(beam)
        unused = ("few_articles", "dated", "latest", "given_left")
        extra = {
            "judged": bool(candidates.language.encoder),
            "text_size": np.log(np.clip(len(candidates.texts), 10, 600) / 100),
        }
        return Table.joined([_without(state, unused), Table.of(extra)])

    def after(self, beam: Beam) -> tuple[Table, ...]:
        read, pairs = ~beam.remaining, self.of_pairs
        tables = self.state_of(beam), self.of_sentences[None], Table.of(self._in_context(read))
        if not beam.length:
            return tables
        return *tables, Table(pairs.names, pairs.values[beam.paths].max(axis=1)).named("most.")

    def _in_context(self, read: Flags) -> Features:
        found = dict(super()._in_context(read))
        if stances := self.material.stances:
            sides = stances.sides[self.members]
            # As with seats among parties: what each side is due after this pick, less what it has.
            owed = (read.sum(axis=1, keepdims=True) + 1) * stances.shares - read @ sides
            found["side_owed"] = np.clip(owed @ sides.T, -2, 2)
        else:
            del found["article_used"]
        return found

    @cached_property
    def _needs(self) -> dict[str, tuple[Floats, Floats]]:
        needs = super()._needs
        if self._candidates.collection.kind is Kind.DOCUMENT:
            known = sorted({a for text in self._candidates.texts for a in SPELT_OUT.findall(text)})
            uses, spells = (
                np.array([np.isin(known, pattern.findall(text)) for text in self.texts], float)
                for pattern in (ACRONYM, SPELT_OUT)
            )
            needs = needs | {"unmet_acronyms": (spells, uses * (1 - spells))}
        return needs

    @cached_property
    def of_sentences(self) -> Table:
        material, judged, members = self.material, self.judged, self.members
        odds, promise = material.odds[members], material.promise[members]
        typical = judged.meanings @ (promise @ judged.meanings) / promise.sum()
        alike = judged.meanings @ judged.meanings.T * (1 - np.eye(len(members)))
        features = {
            **judged.text_features,
            "assumes": judged.references.worst(np.ones((1, len(judged.references.found))))[0],
            "surely_not_content": logit_of(judged.not_content),
            "skimmed": odds,
            "behind_the_best": odds - odds.max(),
            "promise_above": (np.cumsum(promise) - promise) / promise.sum(),
            "typical": typical - typical.mean(),
            "echoed": np.sort(alike)[:, -3:].mean(axis=1),
            "density": np.log(material.density[members].clip(0, 2) + 0.05),
            "long": np.clip(self._candidates.lengths[members] / USUAL_WORDS - 2, 0, 2),
            "relevance": material.relevance[members],
            "given": np.isin(members, material.given),
            **{f"vector.{n}": column for n, column in enumerate(judged.meanings.T)},
        }
        return Table.joined([_without(material.cues[members], (ALWAYS,)), Table.of(features)])

    @cached_property
    def of_pairs(self) -> Table:
        material, members, news = self.material, self.members, super().of_pairs
        features: dict[str, Floats | Flags] = {name: news.column(name) for name in _OF_PAIRS}
        apart = np.abs(np.subtract.outer(members, members))
        features["near"] = features["same_article"] / np.maximum(apart, 1) ** 0.5
        features["leads_to"] = features["follows"].T
        features["corrects"] = self.corrects
        if stances := material.stances:
            subjects, sides = stances.subjects[members], stances.sides[members]
            same_subject = (subjects[:, None] == subjects) & (subjects >= 0)
            features["same_subject"] = same_subject
            features["same_point"] = same_subject * (sides @ sides.T)
            features["alike_on_one_side"] = features["meaning"] * (sides @ sides.T)
        return Table.of(features)

    @cached_property
    def corrects(self) -> Flags:
        """Whether each row's sentence takes back each column's."""
        needed = [self.material.corrections.get(index, -1) for index in self.members]
        return np.asarray(np.equal.outer(self.members, needed))


def _without(table: Table, unused: tuple[str, ...]) -> Table:
    kept = [place for place, name in enumerate(table.names) if name not in unused]
    return Table(tuple(table.names[place] for place in kept), table.values[..., kept])
