"""List a summary's articles by date, and place them on a time line so that none hides another."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reorder_summary.report.citations import headline_of, link_of, source_labels
from reorder_summary.types import Document, moment

# In the picture's own units.
_WIDTH, _MARGIN = 480, 12
_CITED, _UNCITED, _DEEPEST = 20, 9, 135
_MOST_LISTED = 200


@dataclass(frozen=True)
class Source:
    anchor: str
    label: str
    when: str
    headline: str
    link: str
    citation: int | None
    moment: float | None
    is_listed: bool


@dataclass(frozen=True)
class Mark:
    source: Source
    x: float
    y: float
    """The line is at 0. Cited articles stand above it, and the rest below."""


def sources_of(cited: Sequence[Document], everything: Sequence[Document]) -> list[Source]:
    """The earliest first."""
    known = set(map(id, cited))
    articles = [*cited, *(each for each in everything if id(each) not in known)]
    labels = source_labels([each.source for each in articles])
    sources = [
        Source(
            f"source-{number}",
            labels[article.source] if article.source else "",
            _when(article),
            headline_of(article),
            link_of(article),
            number if number <= len(cited) else None,
            moment(article),
            number <= len(cited) + _MOST_LISTED,
        )
        for number, article in enumerate(articles, start=1)
    ]
    return sorted(sources, key=lambda each: math.inf if each.moment is None else each.moment)


def marks_of(sources: Sequence[Source]) -> list[Mark]:
    """None unless two articles are dated differently."""
    dated = [(each, each.moment) for each in sources if each.moment is not None]
    if not dated or (span := dated[-1][1] - dated[0][1]) == 0:
        return []
    along = [(each, (at - dated[0][1]) / span * (_WIDTH - 2 * _MARGIN)) for each, at in dated]
    marks = []
    for is_cited, size in ((True, _CITED), (False, _UNCITED)):
        own = [(each, x) for each, x in along if bool(each.citation) == is_cited]
        lanes = _lanes([x for _, x in own], size)
        # Hundreds in one day run together into a bar.
        step = -size if is_cited else min(size, _DEEPEST / (max(lanes, default=0) + 1))
        marks += [
            Mark(
                each,
                round(x + _MARGIN, 1),
                round(step * lane + math.copysign(size / 2 + 3, step), 1),
            )
            for (each, x), lane in zip(own, lanes, strict=True)
        ]
    return marks


def _lanes(places: Sequence[float], size: float) -> list[int]:
    """For places that ascend, the lane nearest the line in which each has room."""
    ends: dict[int, float] = {}
    lanes = []
    for place in places:
        lane = next((n for n, end in ends.items() if end <= place), len(ends))
        ends[lane] = place + size
        lanes.append(lane)
    return lanes


def _when(article: Document) -> str:
    if article.date is None or article.time is None:
        return str(article.date or "undated")
    return f"{article.date} {article.time:%H:%M} {article.time.tzname() or ''}".strip()
