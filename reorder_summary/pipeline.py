"""Summarise, then reorder."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from textwrap import shorten
from typing import Any

from reorder_summary.collection.articles import (
    Articles,
    Collection,
    Kind,
    as_collection,
    language_of,
)
from reorder_summary.collection.stories import Group, among, unrelated_stories
from reorder_summary.errors import InputError
from reorder_summary.languages.known import DEFAULT_LANGUAGE, warn_if_foreign
from reorder_summary.languages.language import Language
from reorder_summary.licensing import commercial_use
from reorder_summary.options import Options
from reorder_summary.readers.documents import as_seen
from reorder_summary.readers.objects import as_documents
from reorder_summary.reorder.base import Ordering, Placement, Reorderer, reorder_with
from reorder_summary.reorder.registry import is_default, reorderer_for
from reorder_summary.summarize.coverage import is_boilerplate
from reorder_summary.summarize.novelty import SeenIndex, news_in
from reorder_summary.summarize.picking import PickLimits, pick
from reorder_summary.summarize.polish import revise
from reorder_summary.summarize.query import matching
from reorder_summary.summarize.rankers import find_summarizer
from reorder_summary.summarize.selection import in_turn
from reorder_summary.text.paragraphs import as_shown, paragraph_runs
from reorder_summary.types import Document, Sentence, as_sentences, moment, records_of

logger = logging.getLogger(__name__)

# A summary seldom has room for more stories.
_MOST_CHECKED = 20
# With more reviews than this for each in another language, those would get too much of the room.
_FOR_EACH_STRAY = 4
_HEADLINE_CHARACTERS = 70
_LATEST_FIRST = "It is the latest news"


@dataclass(frozen=True)
class Summary:
    """`sentences` are in reading order; `sentences[k]` is `extracted[indices[k]]`."""

    sentences: list[Sentence]
    extracted: list[Sentence]
    """The same sentences in source order."""
    indices: list[int]
    summarizer: str
    reorderer: str
    explanation: list[Placement] = field(default_factory=list, repr=False, compare=False)
    language: str = field(default=DEFAULT_LANGUAGE.code, repr=False, compare=False)

    @property
    def text(self) -> str:
        """The prose, polished if that was asked for, with any speakers' names."""
        return " ".join(as_shown(self.sentences))

    @property
    def paragraphs(self) -> list[str]:
        """`text`, in parts: one for a short summary, and for a meeting one for each turn."""
        shown = as_shown(self.sentences)
        return [" ".join(shown[n] for n in run) for run in paragraph_runs(self.sentences)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "indices": self.indices,
            "summarizer": self.summarizer,
            "reorderer": self.reorderer,
            "language": self.language,
            "explanation": [placement.to_dict() for placement in self.explanation],
        }


def summarize_documents(
    documents: Iterable[object],
    *,
    seen: object = None,
    commercial: bool = False,
    **choices: Any,
) -> Summary:
    """Summarise articles within one budget (100 words if none).

    It takes the main command's options, which docs/library.md lists. `seen` has the articles or
    the earlier results that the reader has already.
    """
    options = Options(**choices)
    with commercial_use(commercial):
        collection = Collection(articles_of(documents, options))
        return summarize(collection, options, known_of(seen, collection.language, options))


def known_of(seen: object, language: Language, options: Options) -> SeenIndex | None:
    return None if seen is None else SeenIndex(as_seen(seen, options), language)


def summarize(collection: Collection, options: Options, known: SeenIndex | None = None) -> Summary:
    """One summary, whether the articles tell one story or many."""
    check_has_words(collection.documents)
    summarizer = find_summarizer(options.summarizer)
    options = replace(options, reorderer=reorderer_for(options))
    groups = unrelated_stories(collection.documents)
    asked = collection.documents
    if groups and options.query is not None:
        asked = matching(asked, options.query, collection.language)
    articles = [each for each in asked if not (known and known.has(each))]
    stories = among(groups, articles)
    old = among(groups, asked) if groups else [Group(asked, len(asked))]
    waiting = {id(each) for each in articles}
    old = [group for group in old if waiting.isdisjoint(map(id, group.articles))]
    is_split = options.standalone or summarizer.covers
    if len(stories) > 1 and is_split and options.query is None:
        stories = _worth_telling(stories)
        kept = {id(each) for story in stories for each in story.articles}
        articles = [each for each in articles if id(each) in kept]
    if len(stories) > 1:
        logger.warning(
            "These articles tell %d stories. For a paragraph on each, use --stories "
            "(summarize_stories in the library).",
            len(stories),
        )
    limits = PickLimits(known, is_one_story=not groups)
    if len(stories) > 1 and is_split:
        told: dict[int, Summary] = {}

        def tell(own: list[Document], share: Options) -> Summary:
            told[id(own)] = summarize_story(Collection(own), share, limits)
            return told[id(own)]

        parts = in_turn(stories, options, tell)
        empty = {key for key, part in told.items() if not part.sentences}
        settled = empty | {key for key, part in told.items() if any(part is p for p in parts)}
        old += [story for story in stories if id(story.articles) in empty]
        warn_of_left_out("for want of room", [s for s in stories if id(s.articles) not in settled])
        summary = _joined(parts, collection, options)
    elif articles:
        own = collection if len(articles) == len(collection.documents) else Collection(articles)
        summary = summarize_story(own, options, limits)
        old += [] if summary.sentences else stories or [Group(articles, len(articles))]
    else:
        summary = _joined([], collection, options)
    if not summary.sentences:
        warn_of_nothing(collection.documents, options)
    if known:
        warn_of_left_out("with nothing new", old)
    return summary


def _worth_telling(stories: list[Group]) -> list[Group]:
    """Without what is only unlike the rest: a scraper's error page, or a few foreign reviews."""
    first, *others = stories
    if _are_stray_reviews(others, first):
        warn_of_left_out("because they are not in the reviews' language", others)
        return [first]
    checked = stories[:_MOST_CHECKED]
    junk = [each for each in checked if is_boilerplate(Collection(each.articles))]
    if len(junk) == len(checked):
        return stories
    warn_of_left_out("because they seem to be boilerplate", junk)
    return [story for story in stories if not any(story is each for each in junk)]


def _are_stray_reviews(others: list[Group], main: Group) -> bool:
    """Whether they are a few texts in other languages, beside a pile of reviews."""
    if main.size <= _FOR_EACH_STRAY * sum(each.size for each in others):
        return False
    codes = {language_of(each.articles).code for each in others}
    is_foreign = language_of(main.articles).code not in codes
    return is_foreign and Collection(main.articles).kind is Kind.REMARKS


def headline_of(articles: list[Document], opening: str) -> str:
    """The first title that is no older than the first article, or else the opening words."""
    day = moment(articles[0]) or -math.inf
    current = (each for each in articles if (moment(each) or -math.inf) >= day)
    words = shorten(opening, _HEADLINE_CHARACTERS, placeholder="\u2026")
    return next((each.title for each in current if each.title), words)


def warn_of_left_out(why: str, stories: list[Group]) -> None:
    """Name each, so that the reader can tell what they are not being told."""
    headlines = []
    for story in stories:
        latest = sorted(story.articles, key=lambda each: -(moment(each) or -math.inf))
        headlines.append(f"\u201c{headline_of(latest, latest[0].sentences[0].text)}\u201d")
    if stories:
        message = f"Stories that are left out, {why}: %d. %s"
        logger.warning(message, len(stories), "; ".join(headlines))


def check_has_words(articles: list[Document]) -> None:
    if not any(article.has_words for article in articles):
        raise InputError("the documents hold no words")


def warn_of_nothing(articles: list[Document], options: Options) -> None:
    if options.query is not None and not matching(articles, options.query, language_of(articles)):
        logger.warning("No word of the query is in the articles, so nothing matches it.")
    else:
        logger.warning("There is nothing new in these articles.")


def summarize_story(collection: Collection, options: Options, limits: PickLimits) -> Summary:
    summarizer = find_summarizer(options.summarizer)
    is_edited = options.standalone or summarizer.covers or options.llm is not None
    options = replace(options, standalone=is_edited)
    code = collection.language.code
    reorderer = reorderer_for(options).for_language(code)
    # By themselves, the papers' summarisers pick as they were published.
    follows_time = options.standalone or limits.is_brief
    news = news_in(
        collection, limits.seen, follows_time=follows_time, is_brief=not limits.is_one_story
    )
    picked = pick(collection, summarizer, options, replace(limits, news=news))
    if not (extracted := picked.sentences):
        return Summary([], [], [], summarizer.name, reorderer.name, language=code)
    if picked.order and is_default(reorderer, options) and not options.keep_first:
        ordering = reorder_with(reorderer, extracted, collection, options, picked.order)
    else:
        ordering = _ordered(reorderer, extracted, collection, options, news.since)
    ordered = ordering.sentences
    if options.polish:
        revised = _within(revise(ordered, collection), ordered, options.characters)
        ordered = [replace(s, revised=text) for s, text in zip(ordered, revised, strict=True)]
    return Summary(
        ordered,
        extracted,
        ordering.indices,
        summarizer.name,
        reorderer.name,
        ordering.explanation,
        code,
    )


def _ordered(
    reorderer: Reorderer,
    extracted: list[Sentence],
    collection: Collection,
    options: Options,
    since: float | None,
) -> Ordering[Sentence]:
    """With `since`, it opens with a sentence from that moment on, unless told to keep the first."""
    ordering = reorder_with(reorderer, extracted, collection, options)
    if since is None or options.keep_first:
        return ordering
    late = [n for n in ordering.indices if (moment(extracted[n]) or -math.inf) >= since]
    if not late or late[0] == ordering.indices[0]:
        return ordering
    given = sorted(range(len(extracted)), key=lambda n: n != late[0])
    sentences = [extracted[n] for n in given]
    pinned = reorder_with(reorderer, sentences, collection, replace(options, keep_first=True))
    indices = [given[n] for n in pinned.indices]
    explanation = [
        replace(
            each, index=indices[n], moved=n - indices[n], reason=each.reason if n else _LATEST_FIRST
        )
        for n, each in enumerate(pinned.explanation)
    ]
    return Ordering(pinned.sentences, indices, explanation)


def _joined(parts: list[Summary], whole: Collection, options: Options) -> Summary:
    given = {
        (s.source, s.position, s.date): n
        for n, d in enumerate(whole.documents)
        for s in d.sentences
    }

    def place(sentence: Sentence) -> tuple[int, int]:
        return given.get(
            (sentence.source, sentence.position, sentence.date), 0
        ), sentence.position or 0

    if options.keep_first and parts:
        first = min(parts, key=lambda part: min(map(place, part.extracted)))
        parts = sorted(parts, key=lambda part: part is not first)
    read = [part.extracted[index] for part in parts for index in part.indices]
    in_source_order = sorted(range(len(read)), key=lambda n: place(read[n]))
    indices = sorted(range(len(read)), key=in_source_order.__getitem__)
    # With one part in another language, an English score of the whole would mean nothing.
    others = (part.language for part in parts if part.language != DEFAULT_LANGUAGE.code)
    code = next(others, whole.language.code)
    placements = (each for part in parts for each in part.explanation)
    return Summary(
        [sentence for part in parts for sentence in part.sentences],
        [read[n] for n in in_source_order],
        indices,
        find_summarizer(options.summarizer).name,
        reorderer_for(options).for_language(code).name,
        [
            replace(each, index=indices[n], moved=n - indices[n])
            for n, each in enumerate(placements)
        ],
        code,
    )


def polish(sentences: Iterable[object], documents: Articles) -> list[str]:
    """Edit sentences that are in their reading order, from the articles that they came from."""
    if (collection := as_collection(documents)) is None:
        raise InputError("polishing needs the articles that the sentences came from")
    return revise(as_sentences(sentences), collection)


def articles_of(documents: Any, options: Options) -> list[Document]:
    documents = records_of(documents)
    documents = list(documents) if isinstance(documents, Iterator) else documents
    articles = as_documents(documents, options)
    # `read_documents` has spoken of its own.
    given = {id(each) for each in documents} if isinstance(documents, list | tuple) else set()
    for number, article in enumerate(articles):
        if id(article) not in given:
            warn_if_foreign(map(str, article.sentences), f"document {number}", article.language)
    return articles


def _within(revised: list[str], sentences: list[Sentence], characters: int | None) -> list[str]:
    """A budget in characters is usually a hard one, so the last edits give way to it."""
    names = sum(map(len, as_shown(sentences))) - sum(len(each.text) for each in sentences)
    for place in reversed(range(len(revised))):
        if characters and len(" ".join(revised)) + names > characters:
            revised[place] = min(revised[place], sentences[place].text, key=len)
    return revised
