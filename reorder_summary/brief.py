"""Sort a pile of articles into stories, and summarise each."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

from reorder_summary.batching import map_in_order
from reorder_summary.collection.articles import Collection, language_of
from reorder_summary.collection.stories import Group, among, digest, stories_in
from reorder_summary.errors import InputError
from reorder_summary.licensing import commercial_use
from reorder_summary.options import DEFAULT_WORDS, Options
from reorder_summary.pipeline import (
    Summary,
    articles_of,
    check_has_words,
    headline_of,
    known_of,
    summarize_story,
    warn_of_left_out,
    warn_of_nothing,
)
from reorder_summary.reorder.registry import reorderer_for
from reorder_summary.summarize.novelty import SeenIndex
from reorder_summary.summarize.picking import PickLimits
from reorder_summary.summarize.query import matching
from reorder_summary.types import Document

logger = logging.getLogger(__name__)

MOST_GRAIN = 5
# A lone article gets a line or two from its top.
_LONE_WORDS, _LONE_SENTENCES, _LONE_CHARACTERS, _LONE_DEPTH = 55, 2, 330, 3
# A short paragraph seldom needs more of an article than this, and a brief has many to read.
_USUAL_DEPTH = 7


@dataclass(frozen=True)
class Story(Summary):
    """The summary of one story."""

    headline: str = ""
    articles: list[Document] = field(default_factory=list, repr=False)
    """Those that it cites come first, in the order of citing."""
    citations: list[int] = field(default_factory=list, repr=False)
    """For each of `sentences`, its article's place in `articles`."""

    def to_dict(self) -> dict[str, Any]:
        articles = [
            {
                "source": each.source,
                "title": each.title,
                "date": each.date.isoformat() if each.date else None,
                "url": each.url,
                "digest": digest(each),
            }
            for each in self.articles
        ]
        own = {"articles": articles, "citations": self.citations}
        return {"headline": self.headline, **super().to_dict(), **own}


def group_stories(documents: Iterable[object], *, grain: float = 0) -> list[list[Document]]:
    """Each article is in one story, and the biggest comes first. A higher `grain` gives more."""
    _check(None, grain)
    articles = _with_words(articles_of(documents, Options()))
    return [group.articles for group in stories_in(articles, grain)]


def summarize_stories(
    documents: Iterable[object],
    *,
    max_stories: int | None = None,
    grain: float = 0,
    seen: object = None,
    commercial: bool = False,
    **choices: Any,
) -> list[Story]:
    """Summarise each story within the budget. It takes the options of `summarize_documents`."""
    options = Options(**choices)
    with commercial_use(commercial):
        articles = articles_of(documents, options)
        known = known_of(seen, language_of(articles), options)
        return tell_stories(articles, options, known, max_stories, grain)


def tell_stories(
    articles: list[Document],
    options: Options,
    known: SeenIndex | None,
    most: int | None,
    grain: float,
) -> list[Story]:
    _check(most, grain)
    articles = _with_words(articles)
    language, reorderer = language_of(articles), reorderer_for(options)
    options = replace(options, reorderer=reorderer)
    groups = stories_in(articles, grain)
    if options.query is not None:
        groups = among(groups, matching(articles, options.query, language))
    waiting = among(groups, [each for each in articles if not (known and known.has(each))])
    unread = {id(each) for group in waiting for each in group.articles}
    old = [group for group in groups if unread.isdisjoint(map(id, group.articles))]

    def tell(group: Group) -> Story | None:
        limits = PickLimits(known, is_one_story=False, is_brief=True)
        return _tell(group, options, limits, is_only=len(groups) == 1)

    stories: list[Story] = []
    while waiting and (wanted := (most or len(groups)) - len(stories)):
        parallel = reorderer.is_thread_safe and isinstance(options.summarizer, str)
        parallel &= options.llm is None  # the user's model is asked one thing at a time
        told = list(map_in_order(tell, waiting[:wanted], parallel=parallel))
        stories += filter(None, told)
        old += [group for group, story in zip(waiting, told, strict=False) if story is None]
        waiting = waiting[wanted:]
    if not stories:
        warn_of_nothing(articles, options)
    warn_of_left_out("with nothing new", old)
    warn_of_left_out(f"beyond the first {most}", waiting)
    return stories


def _tell(group: Group, options: Options, limits: PickLimits, *, is_only: bool) -> Story | None:
    if group.size == 1 and not is_only:
        options, limits = _for_a_lone_article(options), replace(limits, depth=_LONE_DEPTH)
    elif not is_only and options.budget.limits(0)[0] <= DEFAULT_WORDS:
        limits = replace(limits, depth=_USUAL_DEPTH)
    # An exact copy adds nothing, but one that differs in a word may be a correction.
    by_words = {digest(each): each for each in reversed(group.articles)}
    collection = Collection(reversed(by_words.values()) if group.size == 1 else group.articles)
    summary = summarize_story(collection, options, limits)
    if not summary.sentences:
        return None
    cited = [collection.home_of(sentence) or group.articles[0] for sentence in summary.sentences]
    articles = list({id(each): each for each in (*cited, *group.articles)}.values())
    numbers = {id(each): number for number, each in enumerate(articles)}
    opening = summary.sentences[0].revised or summary.sentences[0].text
    headline = headline_of(articles, opening)
    citations = [numbers[id(each)] for each in cited]
    return Story(**vars(summary), headline=headline, articles=articles, citations=citations)


def _with_words(articles: list[Document]) -> list[Document]:
    check_has_words(articles)
    kept = []
    for number, article in enumerate(articles):
        if article.has_words:
            kept.append(article)
        else:
            logger.warning("Skipped %s: it holds no words", article.source or f"document {number}")
    return kept


def _for_a_lone_article(options: Options) -> Options:
    if options.characters:
        return replace(options, characters=min(options.characters, _LONE_CHARACTERS))
    if options.sentences or options.ratio:
        most = min(options.sentences or _LONE_SENTENCES, _LONE_SENTENCES)
        return replace(options, sentences=most, ratio=None)
    return replace(options, words=min(options.words or _LONE_WORDS, _LONE_WORDS))


def _check(most: int | None, grain: float) -> None:
    if most is not None and not (isinstance(most, Integral) and most >= 1):
        raise InputError(f"max_stories must be a whole number from 1, but got {most!r}")
    if not (isinstance(grain, Real) and math.fabs(grain) <= MOST_GRAIN):
        raise InputError(f"grain must be from -{MOST_GRAIN} to {MOST_GRAIN}, but got {grain!r}")
