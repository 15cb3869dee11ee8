"""The report of a brief: a list of contents, and each story with its sources."""

from __future__ import annotations

from collections.abc import Sequence

from reorder_summary.brief import Story
from reorder_summary.collection.articles import Collection
from reorder_summary.reorder.tracing import make_task
from reorder_summary.report.prose import brief_labels, describe
from reorder_summary.report.story import Line, tell
from reorder_summary.report.templates import fill


def render_brief(stories: Sequence[Story], query: str | None = None) -> str:
    """One self-contained HTML page, from what `summarize_stories` gives."""
    labels = brief_labels(stories)
    sections = [
        {
            "headline": story.headline,
            "language": story.language,
            "paragraphs": _paragraphs(story),
            "sources": [describe(article, labels) for article in story.articles],
        }
        for story in stories
    ]
    title = f"Brief: {len(stories)} {'story' if len(stories) == 1 else 'stories'}"
    return fill("brief.html", title=title, stories=sections, query=query)


def _paragraphs(story: Story) -> list[list[Line]]:
    task = make_task(story.sentences, Collection(story.articles))
    return tell(task, story.citations)
