"""Write a summary or a brief as Markdown, with numbered citations."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from reorder_summary.collection.articles import Collection
from reorder_summary.report.citations import (
    cite,
    headline_of,
    place_of,
    shared_origins,
    source_labels,
    support_of,
)
from reorder_summary.text.paragraphs import as_shown, paragraph_runs
from reorder_summary.types import Document, Sentence

if TYPE_CHECKING:
    from reorder_summary.brief import Story

_MARKUP = re.compile(r"[\\`*_|<>~$\[\]]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def markdown_text(text: str) -> str:
    """Keep a user's text from being read as Markdown or HTML."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d{3,9})([.)] )", r"\1\\\2", escaped)


def as_markdown(sentences: Sequence[Sentence], collection: Collection) -> str:
    if not sentences:
        return ""
    cited = cite(sentences, collection)
    labels = source_labels([article.source for article in cited.articles])
    shared = shared_origins(collection.documents)

    def entry(article: Document) -> str:
        headline = headline_of(article) if (article.source, article.date) in shared else None
        parts = (labels[article.source], article.date, headline)
        return markdown_text(", ".join(str(part) for part in parts if part))

    sources = (f"{number}. {entry(each)}" for number, each in enumerate(cited.articles, start=1))
    prose = _cited_prose(sentences, cited.numbers, len(collection.documents))
    return "\n".join([prose, "", "Sources:", "", *sources])


def _cited_prose(sentences: Sequence[Sentence], numbers: Sequence[int | None], texts: int) -> str:
    cited = []
    for sentence, text, number in zip(sentences, as_shown(sentences), numbers, strict=True):
        support, place = support_of(sentence, texts), markdown_text(place_of(sentence))
        mark = "" if number is None else f" [{number + 1}{', ' * bool(place)}{place}]"
        cited.append(markdown_text(text) + f" ({support})" * bool(support) + mark)
    return "\n\n".join(" ".join(cited[n] for n in run) for run in paragraph_runs(sentences))


def describe(article: Document, labels: dict[str | None, str]) -> str:
    origin = labels[article.source] if article.source or not article.title else None
    return ", ".join(str(part) for part in (article.title, origin, article.date) if part)


def brief_labels(stories: Sequence[Story]) -> dict[str | None, str]:
    return source_labels([article.source for story in stories for article in story.articles])


def brief_as_markdown(stories: Sequence[Story], level: int = 2) -> str:
    labels = brief_labels(stories)
    return "\n\n".join(_story_as_markdown(story, labels, level) for story in stories)


def _story_as_markdown(story: Story, labels: dict[str | None, str], level: int) -> str:
    prose = _cited_prose(story.sentences, story.citations, len(story.articles))
    sources = (
        f"{number}. {markdown_text(describe(article, labels))}"
        for number, article in enumerate(story.articles, start=1)
    )
    return "\n".join([markdown_heading(story.headline, level), "", prose, "", *sources])


def markdown_heading(text: str, level: int) -> str:
    # A heading loses any # at its end.
    return f"{'#' * level} " + re.sub(r"(?<!\\)#$", r"\\#", markdown_text(text))
