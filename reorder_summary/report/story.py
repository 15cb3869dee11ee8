"""The top of the report: the summary, each sentence in its passage, and the articles by date."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from reorder_summary.reorder.explanation import Placement
from reorder_summary.reorder.task import Task
from reorder_summary.report.prose import source_labels
from reorder_summary.types import Document, Sentence

_CONTEXT = 2
_MOST_UNCITED = 40


@dataclass(frozen=True)
class Line:
    sentence: Sentence
    text: str
    citation: int | None
    passage: tuple[str, str, str] | None
    """What stands before it in its article, the sentence there, and what follows."""
    edits: list[tuple[str, str]]
    """Runs of words, each `equal`, `delete` or `insert`."""
    placement: Placement | None


@dataclass(frozen=True)
class Source:
    name: str | None
    date: datetime.date | None
    citation: int | None
    headline: str
    along: float
    """Its place on the time line, from 0 to 1."""


@dataclass(frozen=True)
class Story:
    lines: list[Line]
    sources: list[Source]
    unlisted: int
    """Articles that gave no sentence, and are too many to list."""
    labels: dict[str | None, str]


def tell(
    task: Task, revised: Sequence[str | None] | None, explanation: Sequence[Placement] | None
) -> Story:
    """`task` has the sentences in reading order."""
    origins = dict.fromkeys((s.source, s.date) for s in task.sentences if s.source is not None)
    citations: dict[tuple[str | None, datetime.date | None], int] = {
        origin: number for number, origin in enumerate(origins, start=1)
    }
    lines = []
    for place, sentence in enumerate(task.sentences):
        text = (revised[place] if revised else sentence.revised) or sentence.text
        citation = citations.get((sentence.source, sentence.date))
        placement = explanation[place] if explanation else None
        lines.append(
            Line(
                sentence,
                text,
                citation,
                _passage(task, place),
                _edits(sentence.text, text),
                placement,
            )
        )
    headlines = {(article.source, article.date): _headline(article) for article in task.documents}
    uncited = [origin for origin in headlines if origin not in citations]
    listed = sorted([*citations, *uncited[:_MOST_UNCITED]], key=lambda o: o[1] or datetime.date.max)
    days = [date.toordinal() for _, date in listed if date] or [0]
    span = max(days) - min(days) or 1
    sources = [
        Source(
            name,
            date,
            citations.get((name, date)),
            headlines.get((name, date), ""),
            (date.toordinal() - min(days)) / span if date else 0,
        )
        for name, date in listed
    ]
    labels = source_labels([*(s.source for s in task.sentences), *(name for name, _ in listed)])
    return Story(lines, sources, len(uncited[_MOST_UNCITED:]), labels)


def _headline(article: Document) -> str:
    aside = {*article.bylines, *article.furniture}
    headings = (line for line in article.headings if line not in aside)
    opening = article.title or next(headings, article.sentences[0].text)
    return opening if len(opening) <= 110 else f"{opening[:110].rpartition(' ')[0]} \u2026"


def _passage(task: Task, number: int) -> tuple[str, str, str] | None:
    if not (task.places and task.places[number]):
        return None
    articles, source = task.documents, task.sentences[number].source
    place = min(task.places[number], key=lambda place: articles[place.article].source != source)
    texts = [sentence.text for sentence in articles[place.article].sentences]
    start, end = place.first, place.last + 1
    before, after = texts[max(start - _CONTEXT, 0) : start], texts[end : end + _CONTEXT]
    return " ".join(before), " ".join(texts[start:end]), " ".join(after)


def _edits(text: str, revised: str) -> list[tuple[str, str]]:
    old, new = text.split(), revised.split()
    runs = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        runs += (
            [("equal", old[a:b])]
            if kind == "equal"
            else [("delete", old[a:b]), ("insert", new[c:d])]
        )
    return [(kind, " ".join(words)) for kind, words in runs if words] if old != new else []
