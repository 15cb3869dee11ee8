"""Write a summary or a brief as Markdown, with numbered citations."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

from reorder_summary.types import Document, Sentence

if TYPE_CHECKING:
    from reorder_summary.brief import Story

_MARKUP = re.compile(r"[\\`*_|<>~\[\]]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def markdown_text(text: str) -> str:
    """Keep a user's text from being read as Markdown or HTML."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d{3,9})([.)] )", r"\1\\\2", escaped)


def source_labels(sources: Sequence[str | None]) -> dict[str | None, str]:
    """Each source, with no more of an absolute path than tells it from the others."""
    distinct = list(dict.fromkeys(sources))
    paths = {s: PurePath(s).parts for s in distinct if s and PurePath(s).is_absolute()}
    depth = 1
    while len({parts[-depth:] for parts in paths.values()}) < len(set(paths.values())):
        depth += 1
    labels: dict[str | None, str] = {source: source or "Unknown source" for source in distinct}
    return labels | {source: "/".join(parts[-depth:]) for source, parts in paths.items()}


def as_markdown(sentences: Sequence[Sentence]) -> str:
    if not sentences:
        return ""
    labels = source_labels([sentence.source for sentence in sentences])
    cited = dict.fromkeys((sentence.source, sentence.date) for sentence in sentences)
    numbers = {origin: number for number, origin in enumerate(cited, start=1)}
    prose = " ".join(
        f"{markdown_text(s.revised or s.text)} [{numbers[s.source, s.date]}]" for s in sentences
    )
    sources = (
        f"{number}. {markdown_text(labels[source])}{f', {date}' if date else ''}"
        for (source, date), number in numbers.items()
    )
    return "\n".join([prose, "", "Sources:", "", *sources])


def describe(article: Document, labels: dict[str | None, str]) -> str:
    origin = labels[article.source] if article.source or not article.title else None
    return ", ".join(str(part) for part in (article.title, origin, article.date) if part)


def brief_labels(stories: Sequence[Story]) -> dict[str | None, str]:
    return source_labels([article.source for story in stories for article in story.articles])


def brief_as_markdown(stories: Sequence[Story], level: int = 2) -> str:
    labels = brief_labels(stories)
    return "\n\n".join(_story_as_markdown(story, labels, level) for story in stories)


def _story_as_markdown(story: Story, labels: dict[str | None, str], level: int) -> str:
    prose = " ".join(
        f"{markdown_text(sentence.revised or sentence.text)} [{number + 1}]"
        for sentence, number in zip(story.sentences, story.citations, strict=True)
    )
    sources = (
        f"{number}. {markdown_text(describe(article, labels))}"
        for number, article in enumerate(story.articles, start=1)
    )
    return "\n".join([markdown_heading(story.headline, level), "", prose, "", *sources])


def markdown_heading(text: str, level: int) -> str:
    # A heading loses any # at its end.
    return f"{'#' * level} " + re.sub(r"(?<!\\)#$", r"\\#", markdown_text(text))
