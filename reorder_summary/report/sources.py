"""The articles that a summary cites: their numbers, their names and their places on a time line."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from urllib.parse import quote

from reorder_summary.collection.articles import Collection
from reorder_summary.types import Document, Sentence, moment

# In the picture's own units.
_WIDTH, _MARGIN = 480, 12
_CITED, _UNCITED, _DEEPEST = 20, 9, 135
_MOST_LISTED = 200


@dataclass(frozen=True)
class Citations:
    articles: list[Document]
    """In the order of citing. One that is known only by a sentence's `source` has no text."""
    numbers: list[int | None]
    """For each sentence, its article's place among them."""


def cite(sentences: Sequence[Sentence], collection: Collection | None) -> Citations:
    """Many articles may share a source and a day, so each sentence is looked up."""
    articles: list[Document] = []
    known: dict[object, int] = {}
    numbers: list[int | None] = []
    for sentence in sentences:
        home = collection.home_of(sentence) if collection else None
        if home is None and sentence.source is None and sentence.url is None:
            numbers.append(None)
            continue
        key = (sentence.source, sentence.date, sentence.url) if home is None else id(home)
        if key not in known:
            known[key] = len(articles)
            articles.append(home or Document((), sentence.source, sentence.date, url=sentence.url))
        numbers.append(known[key])
    return Citations(articles, numbers)


def place_of(sentence: Sentence) -> str:
    """Its section and page, where they are known."""
    page = f"p. {sentence.page}" if sentence.page else None
    return ", ".join(filter(None, (sentence.section and f"\xa7 {sentence.section}", page)))


def support_of(sentence: Sentence, texts: int) -> str:
    """How many of the texts mention its subject, if that was counted."""
    if not (sentence.subject and sentence.support):
        return ""
    return f"{sentence.subject}: mentioned in {sentence.support:,} of {texts:,}"


def link_of(article: Document) -> str:
    """Its address, if that is http or https, without a character that could end a link."""
    url = (article.url or "").strip()
    is_web = re.match(r"https?://[^\s/]", url, re.IGNORECASE)
    return quote(url, safe="%/:?#[]@!$&'()*+,;=", errors="replace") if is_web else ""


def source_labels(sources: Sequence[str | None]) -> dict[str | None, str]:
    """Each source, with no more of an absolute path than tells it from the others."""
    distinct = list(dict.fromkeys(sources))
    paths = {s: PurePath(s).parts for s in distinct if s and PurePath(s).is_absolute()}
    depth = 1
    while len({parts[-depth:] for parts in paths.values()}) < len(set(paths.values())):
        depth += 1
    labels: dict[str | None, str] = {source: source or "Unknown source" for source in distinct}
    return labels | {source: "/".join(parts[-depth:]) for source, parts in paths.items()}


def shared_origins(articles: Sequence[Document]) -> set[tuple[object, object]]:
    """Each source and date that does not tell one article from another."""
    counts = Counter((article.source, article.date) for article in articles)
    return {origin for origin, count in counts.items() if count > 1}


def headline_of(article: Document) -> str:
    """Its title, or else how it opens, cut to one line."""
    aside = {*article.bylines, *article.furniture, *(each.title for each in article.sections)}
    lines = (
        *(line for line in article.headings if line not in aside),
        *map(str, article.sentences[:1]),
    )
    opening = article.title or next(iter(lines), "")
    return opening if len(opening) <= 110 else f"{opening[:110].rpartition(' ')[0]} \u2026"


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
