"""The articles that rows hold."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from numbers import Integral
from typing import Any

from reorder_summary.errors import located
from reorder_summary.languages.known import split_sentences
from reorder_summary.readers.article import WEB_ADDRESS, Article
from reorder_summary.readers.formats.fragments import without_markup
from reorder_summary.readers.formats.multi_news import split_cluster
from reorder_summary.readers.rows import ARTICLE_FIELDS, Row
from reorder_summary.readers.spoken_rows import are_speech, turns_in, turns_within
from reorder_summary.text.endings import is_finished

logger = logging.getLogger(__name__)

_DATE_FIELDS = (
    "date",
    "published",
    "published_at",
    "publish_date",
    "pub_date",
    "publication_date",
    "published_date",
    "published_on",
    "published_time",
    "date_publish",
    "date_published",
    "date_of_publication",
    "web_publication_date",
    "article_date",
    "datetime",
    "timestamp",
    "created_at",
)
_URL_FIELDS = (
    "url link permalink canonical_url web_url article_url source_url href uri source".split()
)
# What NewsAPI gives in place of an article that was withdrawn.
_REMOVED = "[Removed]"
_SAMPLED_ROWS = 20
_CUT_OFF = re.compile(r"(?:\u2026|\.\.\.)? ?\[\+\d+ chars\]\s*$")


def articles_in_rows(rows: Iterable[Row], fields: Sequence[str], name: str) -> Iterator[Article]:
    rows = iter(rows)
    first = list(islice(rows, _SAMPLED_ROWS))
    rows = chain(first, rows)
    if are_speech(first):
        yield Article.of_speech(turns_in(rows, fields), date=first[0].get(*_DATE_FIELDS[:1]))
        return
    clusters = cut_off = 0
    for row in rows:
        found = row_articles(row, fields)
        if not found:
            logger.warning("Skipped %s: it holds no text", row.location)
        clusters += len(found) > 1
        cut_off += any(_CUT_OFF.search((article.original or "")[-40:]) for article in found)
        yield from found
    if clusters > 1:
        logger.warning("%s: its %d clusters are read as one; --each parts them.", name, clusters)
    if cut_off:
        logger.warning(
            "%s: the service cut %d of its articles short, so their last words are left out.",
            name,
            cut_off,
        )


def row_articles(row: Row, fields: Sequence[str] = ARTICLE_FIELDS) -> list[Article]:
    """One article, or several if the row is a Multi-News cluster or a list of articles."""
    date, source = row.get(*_DATE_FIELDS), _source(row)
    title = title if isinstance(title := row.get("title", "headline"), str) else None
    headings = (title,) if title else ()
    known: dict[str, Any] = {"title": title, "language": declared_language(row), "url": _url(row)}
    with located(row.location):
        listed = row.listed()
    if listed is not None and not row.is_bare_list:
        return [Article("", date, (), source, row.location, sentences=row.sentences(), **known)]
    if (turns := turns_within(row)) is not None:
        return [Article.of_speech(turns, date=date, source=source, location=row.location, **known)]
    with located(row.location):
        texts = [row.text(fields)] if listed is None else [without_markup(str(t)) for t in listed]
    teaser = row.get("description") if fields == ARTICLE_FIELDS else None
    teaser = without_markup(teaser) if isinstance(teaser, str) else ""
    texts = [text for each in texts if (text := (each.strip() and each) or teaser) != _REMOVED]
    return [
        Article(_whole_sentences(body, teaser), date, headings, source, row.location, body, **known)
        for text in texts
        for body in split_cluster(text)
    ]


def declared_language(row: Row) -> str | None:
    return code if isinstance(code := row.get("language", "lang"), str) else None


def _url(row: Row) -> str | None:
    """LangChain's loaders of web pages give the address as the `source`."""
    values = (value.strip() for value in map(row.get, _URL_FIELDS) if isinstance(value, str))
    return next((value for value in values if WEB_ADDRESS.fullmatch(value)), None)


def _source(row: Row) -> str | None:
    source = row.get("source")
    if isinstance(source, Mapping):  # NewsAPI names the paper there, and the article in `url`
        source = row.get("url") or source.get("name")
    return str(source) if isinstance(source, str | Integral) else None


def _whole_sentences(body: str, teaser: str) -> str:
    """NewsAPI cuts an article off in mid-word. Its description may be all that is whole."""
    if not (mark := _CUT_OFF.search(body, max(len(body) - 40, 0))):
        return body
    start = body[: mark.start()]
    found = (*split_sentences(teaser, quiet=True), *split_sentences(start, quiet=True))
    whole = [each for each in found if is_finished(each) and not each.endswith(("\u2026", "..."))]
    return "\n\n".join(dict.fromkeys(whole)) or f"{start.rpartition(' ')[0]}\u2026"
