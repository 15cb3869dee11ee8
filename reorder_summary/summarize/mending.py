"""Decide which sentences of another tool's summary stay, which join them, and why any is cut."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from reorder_summary.arrays import Flags
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.stories import close_articles, unrelated_stories
from reorder_summary.editor.network import Network
from reorder_summary.editor.picking import FAULTS, best_summary, faults_after, worst_risk
from reorder_summary.editor.shortlist import Material, Shortlist
from reorder_summary.errors import InputError
from reorder_summary.languages.known import find_language
from reorder_summary.languages.language import Language
from reorder_summary.options import Budget, Options, count_words
from reorder_summary.summarize.coverage import (
    CandidateMask,
    choose,
    material_of,
    network_for,
    rules_for,
)
from reorder_summary.text.words import letters
from reorder_summary.types import Document, Sentence

MOST_EDITED = 40
"""In sentences."""
NO_ROOM = "there was no room for it beside what the summary needs"
BY_THE_LLM = "the language model left it out"
# A fault with less risk than this is too unlikely to be given as a reason.
_WORTH_NAMING = 0.15
_EVEN_ODDS = float(np.log(2))
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d)")


def material_for_editing(
    texts: Sequence[str], articles: Collection | None, words: int, language: Language
) -> Material:
    """Its `given` has a candidate for each of the texts, which copies of a sentence share."""

    def key_of(text: str) -> str:
        # "3.5" is no copy of "35".
        return letters(_DECIMAL_POINT.sub("point", text[language.dateline_length(text) :])) or text

    documents = articles.documents if articles else []
    known = {key_of(each.text) for document in documents for each in document.sentences}
    others = {key: text for text in sorted(texts) if (key := key_of(text)) not in known}
    if others or articles is None:
        # Each becomes an article of its own, so that it is no other sentence's neighbour.
        homes = [articles.home_of(Sentence(text)) if articles else None for text in others.values()]
        dates = [home.date if home else None for home in homes]
        added = [
            Document((Sentence(text, date=date),), date=date, language=language.code)
            for text, date in zip(others.values(), dates, strict=True)
        ]
        articles = Collection([*documents, *added])
    candidates = Candidates(articles, cut_datelines=True, by_content=True)
    places = zip(candidates.articles, candidates.positions, strict=True)
    uncut = [articles.articles[number].sentences[position].text for number, position in places]
    rows = {key_of(text): n for n, text in reversed(list(enumerate(uncut)))}
    given, strangers = [rows[key_of(text)] for text in texts], [rows[key] for key in others]
    material = replace(material_of(candidates, Budget(words)), given=given, strangers=strangers)
    # A given sentence is printed as it was given, with any dateline.
    material.costs[given[::-1]] = list(map(count_words, texts[::-1]))
    return material


class Draft:
    """A summary that is being edited. A candidate is a sentence of it, or of its articles."""

    def __init__(self, texts: Sequence[str], articles: Collection | None, options: Options) -> None:
        if len(texts) > MOST_EDITED:
            raise InputError(
                f"{len(texts)} sentences are more than the {MOST_EDITED} that can be edited; "
                "reorder them without editing, or summarise them"
            )
        self.language = articles.language if articles else find_language(options.language)
        self._articles, self._options, self._count = articles, options, len(texts)
        worded = {n: text for n, text in enumerate(texts) if Sentence(text).has_words}
        words = options.words or sum(map(count_words, texts))
        self._material = material_for_editing([*worded.values()], articles, words, self.language)
        self._candidates = dict(zip(worded, self._material.given, strict=True))
        """By place in the input."""
        self._wanted_by_llm: list[int] = []

    def index_of(self, candidate: int) -> int | None:
        """Its first place in the input, if it has one."""
        return next((n for n, own in self._candidates.items() if own == candidate), None)

    def sentence(self, candidate: int) -> Sentence:
        return self._material.candidates.located([candidate])[candidate]

    def mended(self, propose: Callable[[], Sequence[int]]) -> list[int]:
        """Candidates in reading order. `propose` runs a reorderer on the input, if need be."""
        material = self._material
        if material.costs[self._openings].min() > material.room:
            raise InputError(f"no sentence that may open fits in {material.room:.0f} words")
        if self._options.llm:
            self._wanted_by_llm = choose(material, self._mask, self._options.llm)
            first = material.given[:1] if self._options.keep_first else []
            return self._within_budget([*first, *self._wanted_by_llm])
        as_given, sound = self._candidates_at(range(self._count)), self._network.settings["sound"]
        # Without a judge, even a likely fault passes as sound, so a better order is still tried.
        if self._risk(as_given) < (sound if self.language.encoder else min(sound, _EVEN_ODDS)):
            return as_given
        reordered = self._candidates_at(propose())
        if self._risk(safer := min(as_given, reordered, key=self._risk)) < sound:
            return safer
        if self._articles is None:
            return self._cut(reordered)
        shortlist = Shortlist(material, material.most_promising(self._mask.offered))
        found = best_summary(shortlist, self._network, rules_for(shortlist, self._mask))
        return [shortlist.members[n] for n in found] or self._cut(reordered)

    def reasons(self, chosen: Sequence[int]) -> dict[int, str]:
        """Why each sentence of the input that is not among `chosen` was cut, by its place."""
        kept = set(map(self.index_of, chosen))
        return {n: self._reason(n, chosen) for n in range(self._count) if n not in kept}

    def _candidates_at(self, indices: Sequence[int]) -> list[int]:
        return list(dict.fromkeys(self._candidates[n] for n in indices if n in self._candidates))

    def _reason(self, index: int, chosen: Sequence[int]) -> str:
        candidate = self._candidates.get(index)
        if candidate is None:
            return "it has no words"
        if candidate in chosen:
            return FAULTS["repeat"]
        if self._options.llm:
            return NO_ROOM if candidate in self._wanted_by_llm else BY_THE_LLM
        shortlist = Shortlist(self._material, [*chosen, candidate])
        if shortlist.of_sentences.column("revised")[-1]:
            return "a later report gives another figure"
        risks = faults_after(shortlist, self._network, range(len(chosen)))
        # Another place in the summary would have mended these two.
        worst = max(sorted(risks.keys() - {"opening", "sequence"}), key=lambda n: risks[n][-1])
        return FAULTS[worst] if risks[worst][-1] > _WORTH_NAMING else NO_ROOM

    def _risk(self, order: list[int]) -> float:
        if self._material.costs[order].sum() > self._material.room or not self._openings[order[0]]:
            return np.inf
        return worst_risk(self._given, self._network, list(map(self._given.members.index, order)))

    def _cut(self, order: list[int]) -> list[int]:
        """Read them in turn, and keep each that fits and is unlikely to have a fault there."""
        given, network, kept = self._given, self._network, list[int]()
        for place in map(given.members.index, order):
            risks = faults_after(given, network, kept)
            # With nothing to bring in, the best opening stays, however poor it is.
            risk = (
                sum(own[place] for name, own in risks.items() if name != "sequence") if kept else 0
            )
            fits = given.costs[[*kept, place]].sum() <= self._material.room
            kept += [place] * bool(fits and risk < network.settings["sound"])
        return [given.members[place] for place in kept]

    def _within_budget(self, order: list[int]) -> list[int]:
        order = list(dict.fromkeys(order))
        return order[: (self._material.costs[order].cumsum() <= self._material.room).sum()]

    @cached_property
    def _network(self) -> Network:
        return network_for(self.language, "pick" if self._articles else "cut")

    @cached_property
    def _given(self) -> Shortlist:
        return Shortlist(self._material, sorted(set(self._material.given)))

    @cached_property
    def _openings(self) -> Flags:
        places = np.arange(len(self._material.costs))
        return places == self._material.given[0] if self._options.keep_first else places >= 0

    @cached_property
    def _mask(self) -> CandidateMask:
        collection = self._material.candidates.collection
        is_mixed = self._articles and unrelated_stories(self._articles.documents)
        close = close_articles(collection.articles, self.language) if is_mixed else None
        offered = np.ones(len(self._openings), bool)
        if close is not None:
            articles = self._material.candidates.articles
            offered = np.asarray(close[articles[self._material.given]].any(axis=0))[articles]
        return CandidateMask(offered, close_articles=close, openings=self._openings)
