"""Pick a summary's sentences, by any summariser."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np
from scipy import sparse

from reorder_summary.collection.articles import Collection
from reorder_summary.collection.kinds import Kind
from reorder_summary.collection.stories import close_articles
from reorder_summary.options import Options
from reorder_summary.reading.introductions import Flags
from reorder_summary.reading.judge import Judge
from reorder_summary.summarize.candidates import Candidates
from reorder_summary.summarize.concepts import Concepts, Content
from reorder_summary.summarize.lead import lead
from reorder_summary.summarize.long_documents import pick_from_document
from reorder_summary.summarize.meetings import pick_from_speech
from reorder_summary.summarize.novelty import News, SeenIndex, missing_lead, with_updates
from reorder_summary.summarize.other_news import pick_from_other_news
from reorder_summary.summarize.pagerank import Scores
from reorder_summary.summarize.query import relevance, to_the_point
from reorder_summary.summarize.rankers import Summarizer
from reorder_summary.summarize.remarks import pick_from_remarks
from reorder_summary.summarize.search import Offer, pick_whole
from reorder_summary.summarize.selection import select, select_in_order
from reorder_summary.text.spans import find_spans
from reorder_summary.types import Sentence

QUERY_EMPHASIS = 8.0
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


def pick(
    collection: Collection,
    judge: Judge,
    summarizer: Summarizer,
    options: Options,
    limits: PickLimits = _EVERYTHING,
) -> list[Sentence]:
    """In source order, each with its offsets. There are none if nothing matches or is new."""
    cuts_datelines = options.standalone and collection.kind is Kind.NEWS
    # These pickers favour what stands early, which must not depend on how the files were named.
    by_content = summarizer.covers and _picker_for(collection) is not None
    candidates = Candidates(collection, cut_datelines=cuts_datelines, by_content=by_content)
    relevant = relevance(candidates, options.query)
    offered, updates = _on_offer(candidates, relevant, options, limits)
    if not (offered.any() or updates):
        return []
    offered[updates] = True
    is_narrowed = options.query is not None and offered.mean() < _MOST_OF_IT
    close = (
        None if limits.is_one_story else close_articles(collection.articles, collection.language)
    )
    openings = (
        None if limits.news.since is None else offered & (candidates.days >= limits.news.since)
    )
    offer = Offer(offered, is_narrowed or limits.seen is not None, close, openings)
    picked = _by_summarizer(candidates, judge, summarizer, relevant, options, offer)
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
    return _with_spans(candidates, {n: picked.get(n, candidates.sentences[n]) for n in told})


def _by_summarizer(
    candidates: Candidates,
    judge: Judge,
    summarizer: Summarizer,
    relevant: Scores,
    options: Options,
    offer: Offer,
) -> dict[int, Sentence]:
    collection, offered = candidates.collection, offer.sentences
    emphasis = 1 + QUERY_EMPHASIS * relevant
    scores = summarizer.rank(candidates)
    if summarizer.covers:
        concepts = Concepts(candidates, scores)
        job = (candidates, judge, concepts, offered * emphasis, options.budget)
        if collection.kind is Kind.REMARKS:
            return pick_from_remarks(*job)
        if picker := _picker_for(collection):
            return _sentences_at(candidates, picker(*job))
        content = concepts.content(emphasis)
    else:
        if not (offered := offered & np.isfinite(scores)).any():
            return {}
        if options.standalone or options.query:
            lowest, spread = scores[offered].min(), np.ptp(scores[offered]) or 1.0
            scores = (0.1 + (scores - lowest) / spread) * emphasis
        if not options.standalone:
            ranked = np.where(offered, scores, -np.inf)
            take = select_in_order if summarizer.rank is lead else select
            return _sentences_at(candidates, take(candidates, ranked, options.budget))
        # Each sentence is its own concept, worth its score for each of its words.
        weights = np.where(offered, scores, 0) * candidates.lengths
        content = Content(sparse.eye_array(len(scores), format="csr"), weights)
    offer = replace(offer, sentences=offered)
    picked = pick_whole(candidates, judge, content, relevant, options.budget, offer)
    return _sentences_at(candidates, picked)


def _picker_for(collection: Collection) -> Callable[..., list[int]] | None:
    """None for English news, which has a search of its own."""
    if collection.kind is Kind.NEWS:
        return None if collection.language.encoder else pick_from_other_news
    return pick_from_speech if collection.kind is Kind.SPEECH else pick_from_document


def _on_offer(
    candidates: Candidates, relevant: Scores, options: Options, limits: PickLimits
) -> tuple[Flags, list[int]]:
    """What the summariser may pick, and the updates, which are told whatever it picks."""
    places = list(zip(candidates.articles.tolist(), candidates.positions.tolist(), strict=True))
    offered = np.array([place not in limits.news.old for place in places])
    if options.query is not None:
        offered &= to_the_point(candidates, relevant, is_one_story=limits.is_one_story)
    numbers = {place: number for number, place in enumerate(places) if offered[number]}
    updates = [numbers[place] for place in limits.news.updates if place in numbers]
    if limits.seen and (whole := offered & [not s.fragment for s in candidates.signs]).any():
        offered = whole
    if limits.depth:
        counted = np.cumsum(offered)
        above = np.maximum.accumulate(np.where(candidates.positions == 0, counted - offered, 0))
        offered &= (counted - above <= limits.depth) | (relevant > 0)
    return offered, updates


def _sentences_at(candidates: Candidates, picked: list[int]) -> dict[int, Sentence]:
    return {index: candidates.sentences[index] for index in picked}


def _with_spans(candidates: Candidates, picked: dict[int, Sentence]) -> list[Sentence]:
    located = []
    in_source_order = candidates.as_given(picked)
    for number, members in groupby(in_source_order, key=candidates.articles.__getitem__):
        chosen = {int(candidates.positions[n]): picked[n] for n in members}
        article = candidates.collection.articles[number]
        texts = [chosen.get(n, s).text for n, s in enumerate(article.sentences[: max(chosen) + 1])]
        spans = list(find_spans(texts, article.text)) if article.text else [None] * len(texts)
        for position, sentence in chosen.items():
            start, end = spans[position] or (None, None)
            located.append(replace(sentence, start=start, end=end))
    return located
