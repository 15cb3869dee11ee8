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
from reorder_summary.text.conventions import Pattern

_READ_FOR_EACH, _FEWEST_READ, _MOST_READ = 7, 40, 160
# The promise that is left to a sentence whose point is on the shortlist already.
_SAME_POINT = 0.85
_NO_OPINION, _FEWEST_FOR_A_SIDE = 0.6, 3
# The size of a subject's smaller side, for that of its larger.
_RECURRING, _EVEN = 1 / 4, 2 / 3
# Cosines of two sentences' meanings.
_ALIKE, _ALIKE_ON_A_SUBJECT = 0.65, 0.55
_RESTATED = 0.75
# From this risk of being trivia, a review's sentence is padding, unless it is among a pile's best.
_PADDING, _FEWEST_WANTED, _SHARE_WANTED = 0.55, 5, 0.06
_FOR_A_FLAW = 0.35
_FLAWS = ("loose", "verbless", "untidy", "unfinished", "runs_on", "rambles", "outvoted", "personal")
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
    owners: Indices
    """Its text."""

    @cached_property
    def points(self) -> Indices:
        """One number for all that take one side on one subject, or -1 if there is no subject."""
        leans = self.sides[:, 2] > self.sides[:, 0]
        return np.where(self.subjects < 0, -1, 2 * self.subjects + leans)

    @cached_property
    def voices(self) -> Floats:
        """In two rows: how many texts take its side on its subject, and how many the other."""
        has_opinion = (self.sides[:, 1] < _NO_OPINION) | ~self.shares.any()
        taken = np.unique([np.where(has_opinion, self.points, -1), self.owners], axis=1)[0]
        counts = np.bincount(taken[taken >= 0], minlength=self.points.max() + 3)
        return np.asarray(counts[[self.points, self.points ^ 1]] * (self.points >= 0))

    def cues(self) -> Features:
        """How many others make its point, and how many deny it."""
        makers, deniers = self.voices
        return {
            "point": np.sqrt(makers / max(makers.max(), 1)),
            "lone_point": makers == 1,
            "agreed": (makers - deniers) / (makers + deniers + 1),
            "outvoted": makers.clip(1) < _RECURRING * deniers,
        }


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
        return self._in_a_document(patterns.outcome) & ~self._in_a_document(patterns.pointer)

    @cached_property
    def signposts(self) -> Flags:
        """In a document, whether each only points to a figure or a table."""
        return self._in_a_document(self.candidates.language.patterns.signpost)

    @cached_property
    def needs(self) -> dict[int, int]:
        """What each is misleading without: its correction, or what its "Therefore" follows."""
        found = self._in_a_document(self.candidates.language.patterns.consequence)
        causes = {n: self.candidates.previous(n) for n in np.flatnonzero(found).tolist()}
        return {n: -1 if own is None else own for n, own in causes.items()} | {**self.corrections}

    def _in_a_document(self, pattern: Pattern) -> Flags:
        is_document = self.candidates.collection.kind is Kind.DOCUMENT
        return np.array([bool(is_document and pattern.search(t)) for t in self.candidates.plain])

    @cached_property
    def pleasantries(self) -> Flags:
        """In a meeting, whether each is only a courtesy, or answers a question that is one."""
        pleasantry = self.candidates.language.patterns.pleasantry
        found = np.array([bool(pleasantry.search(text)) for text in self.candidates.plain])
        found |= np.roll(found, 1) & (self.cues.column("answers") > 0)
        business = sum(map(self.cues.column, ("purpose", "decides", "is_correction")))
        return np.asarray(found & (business == 0))

    def most_promising(self, offered: Flags) -> list[int]:
        """The best, with few that say the same; what they follow; outcomes; and their `needs`."""
        candidates, by_stem = self.candidates, self.candidates.vectors.T.tocsr()
        # Reviews' sentences are half the usual length.
        room = self.room_in_sentences * (2 if self.stances else 1)
        size = int(np.clip(_READ_FOR_EACH * room, _FEWEST_READ, _MOST_READ))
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
            needed = self.needs.get(index, -1)
            if needed >= 0 and (offered[needed] or self.query or index in self.corrections):
                wanted.append(needed)
        return sorted(set(wanted))

    def standing(self, chosen: list[int]) -> list[int]:
        """Without signposts, and without any that `needs` a sentence which is not among them."""
        kept = [n for n in chosen if self.needs.get(n, n) in chosen and not self.signposts[n]]
        return kept if kept == chosen else self.standing(kept)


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
        features["corrects"] = self.supplies(material.corrections)
        if stances := material.stances:
            subjects, sides = stances.subjects[members], stances.sides[members]
            same_subject = (subjects[:, None] == subjects) & (subjects >= 0)
            features["same_subject"] = same_subject
            features["same_point"] = same_subject * (sides @ sides.T)
            features["alike_on_one_side"] = features["meaning"] * (sides @ sides.T)
        return Table.of(features)

    def worth_telling(self, risks: Floats) -> Flags:
        """Reviews' clean and general sentences, from each one's risk of being trivia."""
        doubts = risks + _FOR_A_FLAW * sum(map(self.of_sentences.column, _FLAWS))
        wanted = min(_SHARE_WANTED * len(self.material.costs), len(doubts) / 3)
        least = np.sort(doubts)[: max(_FEWEST_WANTED, int(wanted))]
        # A point that many texts make is told even if none of them puts it well.
        beaten = (self.of_pairs.column("same_subject") > 0) & (doubts[:, None] < doubts)
        recurs = self.of_sentences.column("point") ** 2 >= _RECURRING
        recurs &= self.of_sentences.column("lone_point") == 0
        limit = np.where(recurs & ~beaten.any(axis=0), 2 * _PADDING, _PADDING)
        return np.asarray(doubts <= np.maximum(limit, least.max()))

    def at_odds(self) -> Flags:
        """Pairs of reviews' sentences that make one point, or that flatly contradict each other.

        A complaint that recurs may stand beside other praise of its subject. Flat opposites are
        both told only if the texts are evenly divided, when either alone would mislead.
        """
        stances, pairs = self.material.stances, self.of_pairs
        assert stances is not None
        same_subject, restates = pairs.column("same_subject") > 0, pairs.column("restates")
        is_alike = pairs.column("meaning") > np.where(same_subject, _ALIKE_ON_A_SUBJECT, _ALIKE)
        is_alike |= np.maximum(restates, restates.T) > _RESTATED
        sides, (fewer, more) = stances.sides[self.members], np.sort(stances.voices, axis=0)
        dissent = (fewer * (fewer >= _FEWEST_FOR_A_SIDE) / more.clip(1))[self.members]
        may_differ = same_subject & (dissent >= np.where(is_alike, _EVEN, _RECURRING))
        leans = sides[:, 2] > sides[:, 0]
        return np.where(leans[:, None] != leans, (same_subject | is_alike) & ~may_differ, is_alike)

    @cached_property
    def reasons(self) -> Flags:
        """Whether each row's sentence comes with each column's, as the reason for an outcome."""
        material, members = self.material, self.members
        is_free = ~np.isin(members, list(material.needs)) & ~material.signposts[members]
        return self.supplies(material.needs) & np.outer(is_free, material.outcomes[members])

    def supplies(self, needs: Mapping[int, int]) -> Flags:
        """Whether each row's sentence is the one that each column's needs."""
        return np.asarray(np.equal.outer(self.members, [needs.get(n, -1) for n in self.members]))


def _without(table: Table, unused: tuple[str, ...]) -> Table:
    kept = [place for place, name in enumerate(table.names) if name not in unused]
    return Table(tuple(table.names[place] for place in kept), table.values[..., kept])
