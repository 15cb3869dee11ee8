"""The report of a brief: a list of contents, and each story with its sources."""

from __future__ import annotations

from collections.abc import Sequence

from reorder_summary.brief import Story
from reorder_summary.collection.articles import Collection
from reorder_summary.reorder.tracing import make_task
from reorder_summary.report.prose import brief_sources
from reorder_summary.report.story import Line, tell
from reorder_summary.report.templates import fill


def render_brief(
    stories: Sequence[Story], query: str | None = None, *, notices: Sequence[str] = ()
) -> str:
    """One self-contained HTML page, from what `summarize_stories` gives. It shows the `notices`."""
    sections = [
        {
            "headline": story.headline,
            "language": story.language,
            "paragraphs": _paragraphs(story),
            "sources": sources,
        }
        for story, sources in zip(stories, brief_sources(stories), strict=True)
    ]
    title = f"Brief: {len(stories)} {'story' if len(stories) == 1 else 'stories'}"
    return fill("brief.html", title=title, stories=sections, query=query, notices=notices)


def _paragraphs(story: Story) -> list[list[Line]]:
    task = make_task(story.sentences, Collection(story.articles))
    return tell(task, story.citations, task.mismatches())
