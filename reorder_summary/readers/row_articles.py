"""The articles that rows hold."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral

from reorder_summary.errors import located
from reorder_summary.languages.known import split_sentences
from reorder_summary.readers.article import Article
from reorder_summary.readers.formats.fragments import without_markup
from reorder_summary.readers.formats.multi_news import split_cluster
from reorder_summary.readers.rows import ARTICLE_FIELDS, Row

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
_CUT_OFF = re.compile(r"(?:\u2026|\.\.\.)? ?\[\+\d+ chars\]\s*$")


def articles_in_rows(rows: Iterable[Row], fields: Sequence[str], name: str) -> Iterator[Article]:
    clusters = cut_off = 0
    for row in rows:
        found = row_articles(row, fields)
        if not found:
            logger.warning("Skipped %s: it holds no text", row.location)
        clusters += len(found) > 1
        cut_off += any(article.original not in (None, article.body) for article in found)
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
    with located(row.location):
        listed = row.listed()
    if listed is not None and not row.is_bare_list:
        return [Article("", date, (), source, row.location, sentences=row.sentences(), title=title)]
    with located(row.location):
        texts = [row.text(fields)] if listed is None else [without_markup(str(t)) for t in listed]
        return [
            Article(_whole_sentences(body), date, headings, source, row.location, body, title=title)
            for text in texts
            for body in split_cluster(text)
        ]


def _source(row: Row) -> str | None:
    source = row.get("source")
    if isinstance(source, Mapping):  # NewsAPI names the paper there, and the article in `url`
        source = row.get("url") or source.get("name")
    return str(source) if isinstance(source, str | Integral) else None


def _whole_sentences(body: str) -> str:
    """NewsAPI cuts an article off in mid-word, and says how much is missing."""
    if not (mark := _CUT_OFF.search(body, max(len(body) - 40, 0))):
        return body
    sentences = split_sentences(body[: mark.start()])
    is_broken = len(sentences) > 1 and not sentences[-1].endswith((".", "!", "?", '"', "\u201d"))
    return "\n\n".join(sentences[:-1] if is_broken else sentences)
