"""Pick a summary's sentences, by any summariser."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from reorder_summary.arrays import Flags, Floats
from reorder_summary.collection.articles import Collection, Kind
from reorder_summary.collection.candidates import Candidates
from reorder_summary.collection.stories import close_articles
from reorder_summary.errors import MOST_ARTICLES
from reorder_summary.options import Options
from reorder_summary.summarize.baselines import lead
from reorder_summary.summarize.coverage import (
    QUERY_EMPHASIS,
    CandidateMask,
    choose,
    material_of,
    skimmed,
)
from reorder_summary.summarize.novelty import News, SeenIndex, missing_lead, with_updates
from reorder_summary.summarize.opinions import Opinions
from reorder_summary.summarize.query import relevance, to_the_point
from reorder_summary.summarize.rankers import Summarizer
from reorder_summary.summarize.selection import select, select_in_order
from reorder_summary.types import Sentence

_MOST_OF_IT = 0.35


@dataclass(frozen=True)
class PickLimits:
    """What may be picked, apart from the options."""

    seen: SeenIndex | None = None
    is_one_story: bool = True
    """If not, the articles are from a mixed pile, and may be only loosely related."""
    is_brief: bool = False
    """The story gets a headline and a paragraph of its own."""
    depth: int | None = None
    """How many of each article's first sentences on offer are weighed."""
    news: News = field(default_factory=News)
    """What the reader has, and what the later articles change."""


_EVERYTHING = PickLimits()


@dataclass(frozen=True)
class Picked:
    sentences: list[Sentence]
    """In source order, each with its offsets."""
    order: list[int] | None = None
    """Their reading order, if they were picked in one."""


def pick(
    collection: Collection,
    summarizer: Summarizer,
    options: Options,
    limits: PickLimits = _EVERYTHING,
) -> Picked:
    """There are no sentences if nothing matches or is new."""
    cuts_datelines = options.standalone and collection.kind is Kind.NEWS
    # The editor's choice must not depend on the order in which the files were named.
    candidates = Candidates(collection, cut_datelines=cuts_datelines, by_content=summarizer.covers)
    relevant = relevance(candidates, options.query)
    offered, updates = _on_offer(candidates, relevant, options, limits)
    if not (offered.any() or updates):
        return Picked([])
    offered[updates] = True
    is_narrowed = options.query is not None and offered.mean() < _MOST_OF_IT
    # A pile is also mixed if it has two languages, and may then be too large to compare.
    is_loose = not limits.is_one_story and len(collection.articles) <= MOST_ARTICLES
    close = close_articles(collection.articles, collection.language) if is_loose else None
    openings = (
        None if limits.news.since is None else offered & (candidates.days >= limits.news.since)
    )
    mask = CandidateMask(offered, is_narrowed or limits.seen is not None, close, openings)
    picked = _by_summarizer(candidates, summarizer, relevant, options, mask)
    told = list(picked)
    if updates or openings is not None:
        told = with_updates(candidates, told, updates, openings, options.budget)
    # Beside other stories, or as an update, "The bank will cut jobs" needs the bank's name.
    needs_name = updates or (options.standalone and not limits.is_one_story)
    if needs_name and (naming := missing_lead(candidates, told)) is not None:
        is_asked_for = limits.seen is not None or options.query is not None
        first = updates[:1] or (told[:1] if is_asked_for else [])
        required = [*first, naming, *updates[1:]]
        told = with_updates(candidates, told, required, openings, options.budget)
    located = candidates.located(told)
    sentences = [replace(picked.get(n, s), start=s.start, end=s.end) for n, s in located.items()]
    is_as_picked = options.standalone and located.keys() == picked.keys()
    # With no judge to see that a forecast is stale, it could be read after its outcome.
    is_as_picked &= collection.kind is Kind.NEWS and collection.language.is_english
    return Picked(sentences, list(map(list(located).index, picked)) if is_as_picked else None)


def _by_summarizer(
    candidates: Candidates,
    summarizer: Summarizer,
    relevant: Floats,
    options: Options,
    mask: CandidateMask,
) -> dict[int, Sentence]:
    collection, emphasis = candidates.collection, 1 + QUERY_EMPHASIS * relevant
    given: list[int] = []
    if not summarizer.covers:
        scores = summarizer.rank(candidates)
        if not (offered := mask.offered & np.isfinite(scores)).any():
            return {}
        if options.query:
            lowest, spread = scores[offered].min(), np.ptp(scores[offered]) or 1.0
            scores = (0.1 + (scores - lowest) / spread) * emphasis
        take = select_in_order if summarizer.rank is lead else select
        given = take(candidates, np.where(offered, scores, -np.inf), options.budget)
        if not options.standalone:
            return _sentences_at(candidates, given)
    if collection.kind is Kind.NEWS:
        material = replace(material_of(candidates, options.budget, options.query), given=given)
        return _sentences_at(candidates, choose(material, mask, options.llm))
    opinions = Opinions(candidates) if collection.kind is Kind.REMARKS else None
    material = replace(skimmed(candidates, options.budget, options.query, opinions), given=given)
    chosen = choose(material, mask, options.llm)
    return {n: opinions.annotated(n) if opinions else candidates.sentences[n] for n in chosen}


def _on_offer(
    candidates: Candidates, relevant: Floats, options: Options, limits: PickLimits
) -> tuple[Flags, list[int]]:
    """What the summariser may pick, and the updates, which are told whatever it picks."""
    places = list(zip(candidates.articles.tolist(), candidates.positions.tolist(), strict=True))
    offered = np.array([place not in limits.news.old for place in places])
    if options.query is not None:
        offered &= to_the_point(candidates, relevant, is_one_story=limits.is_one_story)
    numbers = {place: number for number, place in enumerate(places) if offered[number]}
    updates = [numbers[place] for place in limits.news.updates if place in numbers]
    if limits.seen and (whole := offered & [not s.fragment for s in candidates.surfaces]).any():
        offered = whole
    if limits.depth:
        counted = np.cumsum(offered)
        above = np.maximum.accumulate(np.where(candidates.positions == 0, counted - offered, 0))
        offered &= (counted - above <= limits.depth) | (relevant > 0)
    return offered, updates


def _sentences_at(candidates: Candidates, picked: list[int]) -> dict[int, Sentence]:
    return {index: candidates.sentences[index] for index in picked}
