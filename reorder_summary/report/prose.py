"""Write a summary or a brief as Markdown with citations, or as lines that explain its order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from reorder_summary.collection.articles import Collection
from reorder_summary.collection.matching import Mismatch
from reorder_summary.reorder.task import Placement
from reorder_summary.report.sources import (
    cite,
    headline_of,
    link_of,
    place_of,
    shared_origins,
    source_labels,
    support_of,
)
from reorder_summary.text.paragraphs import as_shown, paragraph_runs
from reorder_summary.types import Document, Sentence

if TYPE_CHECKING:
    from reorder_summary.brief import Story
    from reorder_summary.editing import EditedSummary


_MARKUP = re.compile(r"[\\`*_|<>~$\[\]]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def markdown_text(text: str) -> str:
    """Keep a user's text from being read as Markdown or HTML."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d{3,9})([.)] )", r"\1\\\2", escaped)


def as_markdown(sentences: Sequence[Sentence], collection: Collection) -> str:
    """The summary with a number after each sentence, and then the numbered sources."""
    if not sentences:
        return ""
    cited = cite(sentences, collection)
    labels = source_labels([article.source for article in cited.articles])
    shared = shared_origins(collection.documents)

    def entry(article: Document) -> str:
        headline = headline_of(article) if (article.source, article.date) in shared else None
        parts = (labels[article.source], article.date, headline)
        return _linked(", ".join(str(part) for part in parts if part), link_of(article))

    sources = (f"{number}. {entry(each)}" for number, each in enumerate(cited.articles, start=1))
    prose = _cited_prose(sentences, cited.numbers, len(collection.documents))
    return "\n".join([prose, "", "Sources:", "", *sources])


def _cited_prose(sentences: Sequence[Sentence], numbers: Sequence[int | None], texts: int) -> str:
    cited = []
    for sentence, text, number in zip(sentences, as_shown(sentences), numbers, strict=True):
        support, place = support_of(sentence, texts), markdown_text(place_of(sentence))
        mark = "" if number is None else f" [{number + 1}{', ' * bool(place)}{place}]"
        cited.append(markdown_text(text) + f" ({markdown_text(support)})" * bool(support) + mark)
    return "\n\n".join(" ".join(cited[n] for n in run) for run in paragraph_runs(sentences))


def _linked(description: str, link: str) -> str:
    return markdown_text(description) + f" <{link}>" * bool(link)


def brief_sources(stories: Sequence[Story]) -> list[list[tuple[str, str]]]:
    """For each story, a description of each of its articles, and its link or an empty string."""
    articles = [article for story in stories for article in story.articles]
    labels, shared = source_labels([each.source for each in articles]), shared_origins(articles)
    undated = "undated" if any(each.date for each in articles) else None

    def describe(article: Document) -> str:
        name = article.title
        if not name and (not article.source or (article.source, article.date) in shared):
            name = f"\u201c{headline_of(article)}\u201d"
        parts = (name, article.source and labels[article.source], article.date or undated)
        return " ".join(", ".join(str(part) for part in parts if part).split())

    return [[(describe(each), link_of(each)) for each in story.articles] for story in stories]


def brief_as_markdown(stories: Sequence[Story], level: int = 2) -> str:
    """Each story under a heading of this level, with its numbered sources."""
    blocks = []
    for story, sources in zip(stories, brief_sources(stories), strict=True):
        prose = _cited_prose(story.sentences, story.citations, len(story.articles))
        entries = (f"{n}. {_linked(*source)}" for n, source in enumerate(sources, start=1))
        blocks.append("\n".join([markdown_heading(story.headline, level), "", prose, "", *entries]))
    return "\n\n".join(blocks)


def markdown_heading(text: str, level: int) -> str:
    """A heading that shows a user's text as it is."""
    # A heading loses any # at its end.
    return f"{'#' * level} " + re.sub(r"(?<!\\)#$", r"\\#", markdown_text(text))


def sentence_lines(
    sentences: Sequence[object],
    explanation: Sequence[Placement],
    explain: bool,
    counts: Sequence[str] = (),
) -> Iterator[str]:
    """A line for each sentence and, with `explain`, one under it on its origin and its move.

    `counts` say, for each sentence of a summary of reviews, how many mention its subject.
    """
    for n, (sentence, placement) in enumerate(zip(sentences, explanation, strict=True)):
        yield str(sentence)
        if explain:
            yield f"    {'; '.join(filter(None, [*counts[n : n + 1], *_facts(placement)]))}"


def dropped_lines(edited: EditedSummary) -> Iterator[str]:
    """A line for each sentence that editing cut, with the reason."""
    for each in edited.dropped:
        yield f"Dropped input sentence {each.index + 1} ({each.reason}): {each.text}"


def added_lines(edited: EditedSummary) -> Iterator[str]:
    """A line for each sentence that editing brought in, with its citation."""
    places = (place for place, index in enumerate(edited.indices, start=1) if index is None)
    for place, each in zip(places, edited.added, strict=True):
        yield f"Added sentence {place} (from {_origin(each) or 'the articles'}): {each.text}"


def _origin(found: Placement | Mismatch | Sentence) -> str:
    position = None if found.position is None else f"sentence {found.position + 1}"
    return ", ".join(str(part) for part in (found.source, position, found.date) if part)


def _facts(placement: Placement) -> Iterator[str]:
    if mismatch := placement.mismatch:
        yield (
            f"differs from {_origin(mismatch) or 'its source'}" if mismatch.runs else mismatch.note
        )
        for kind, words in mismatch.runs:
            if kind != "equal":
                yield f'{"adds" if kind == "insert" else "leaves out"} "{words}"'
    elif placement.index is None:
        yield f"added from {_origin(placement) or 'the articles'}"
    else:
        yield f"from {_origin(placement) or f'input sentence {placement.index + 1}'}"
    direction = "up" if placement.moved < 0 else "down"
    if placement.index is not None:
        yield f"moved {direction} {abs(placement.moved)}" if placement.moved else "not moved"
    if placement.confidence is not None:
        yield f"{placement.confidence:.0%} sure that it precedes the next"
    if placement.reason:
        yield placement.reason
