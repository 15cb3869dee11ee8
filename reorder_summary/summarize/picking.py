"""Pick a summary's sentences, by any summariser."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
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
from reorder_summary.summarize.novelty import Known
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
_FEWEST_COMPARED = 48
_MOST_OF_IT = 0.35


@dataclass(frozen=True)
class Scope:
    """What may be picked, apart from the options."""

    known: Known | None = None
    is_one_story: bool = True
    """If not, the articles are from a mixed pile, and may be only loosely related."""
    depth: int | None = None
    """How many of each article's first sentences on offer are weighed."""


_EVERYTHING = Scope()


def pick(
    collection: Collection,
    judge: Judge,
    summarizer: Summarizer,
    options: Options,
    scope: Scope = _EVERYTHING,
) -> list[Sentence]:
    """In source order, each with its offsets. There are none if nothing matches or is new."""
    cuts_datelines = options.standalone and collection.kind is Kind.NEWS
    # These pickers favour what stands early, which must not depend on how the files were named.
    by_content = summarizer.covers and _picker_for(collection) is not None
    candidates = Candidates(collection, cut_datelines=cuts_datelines, by_content=by_content)
    relevant = relevance(candidates, options.query)
    offered = _on_offer(candidates, judge, relevant, options, scope)
    if not offered.any():
        return []
    emphasis = 1 + QUERY_EMPHASIS * relevant
    scores = summarizer.rank(candidates)
    if summarizer.covers:
        concepts = Concepts(candidates, scores)
        job = (candidates, judge, concepts, offered * emphasis, options.budget)
        if collection.kind is Kind.REMARKS:
            return _with_spans(candidates, pick_from_remarks(*job))
        if picker := _picker_for(collection):
            return _located(candidates, picker(*job))
        content = concepts.content(emphasis)
    else:
        if not (offered := offered & np.isfinite(scores)).any():
            return []
        if options.standalone or options.query:
            lowest, spread = scores[offered].min(), np.ptp(scores[offered]) or 1.0
            scores = (0.1 + (scores - lowest) / spread) * emphasis
        if not options.standalone:
            ranked = np.where(offered, scores, -np.inf)
            take = select_in_order if summarizer.rank is lead else select
            return _located(candidates, take(candidates, ranked, options.budget))
        # Each sentence is its own concept, worth its score for each of its words.
        weights = np.where(offered, scores, 0) * candidates.lengths
        content = Content(sparse.eye_array(len(scores), format="csr"), weights)
    is_narrowed = options.query is not None and offered.mean() < _MOST_OF_IT
    close = None if scope.is_one_story else close_articles(collection.articles, collection.language)
    offer = Offer(offered, is_narrowed or scope.known is not None, close)
    picked = pick_whole(candidates, judge, content, relevant, options.budget, offer)
    return _located(candidates, picked)


def _picker_for(collection: Collection) -> Callable[..., list[int]] | None:
    """None for English news, which has a search of its own."""
    if collection.kind is Kind.NEWS:
        return None if collection.language.encoder else pick_from_other_news
    return pick_from_speech if collection.kind is Kind.SPEECH else pick_from_document


def _on_offer(
    candidates: Candidates, judge: Judge, relevant: Scores, options: Options, scope: Scope
) -> Flags:
    offered = np.ones(len(relevant), bool)
    if options.query is not None:
        offered &= to_the_point(candidates, relevant, is_one_story=scope.is_one_story)
    if scope.known:
        offered &= scope.known.are_new(candidates.texts)
        offered &= np.array([not signs.fragment for signs in candidates.signs])
    if scope.depth:
        counted = np.cumsum(offered)
        above = np.maximum.accumulate(np.where(candidates.positions == 0, counted - offered, 0))
        offered &= (counted - above <= scope.depth) | (relevant > 0)
    if scope.known and offered.any():
        # The judge is slow, so the best placed are compared, and the rest are not offered.
        by_position = np.argsort(candidates.positions - relevant * 100, kind="stable")
        room, most = options.budget.limits(len(offered))
        count = max(_FEWEST_COMPARED, int(min(4 * most, room / 4)))
        compared = by_position[offered[by_position]][:count]
        is_retold = scope.known.are_retold(judge.assess([candidates.texts[n] for n in compared]))
        offered = np.isin(np.arange(len(offered)), compared[~is_retold])
    return offered


def _located(candidates: Candidates, picked: list[int]) -> list[Sentence]:
    return _with_spans(candidates, {index: candidates.sentences[index] for index in picked})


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
