"""Write a summary or a brief as prose with citations, and describe the articles that it cites."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import TYPE_CHECKING
from urllib.parse import quote

from reorder_summary.collection.articles import Collection
from reorder_summary.collection.matching import Mismatch
from reorder_summary.reorder.base import Placement
from reorder_summary.text.paragraphs import as_shown, paragraph_runs
from reorder_summary.types import Document, Sentence, moment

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
