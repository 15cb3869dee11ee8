"""Number the articles that a summary cites, and say where in them each sentence stands."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from urllib.parse import quote

from reorder_summary.collection.articles import Collection
from reorder_summary.types import Document, Sentence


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
