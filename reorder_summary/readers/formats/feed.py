"""Read RSS and Atom, with feedparser. Each entry is an article."""

from __future__ import annotations

import io
import logging
import re
from typing import Any

import feedparser

from reorder_summary.errors import InputError
from reorder_summary.limits import check_tag_count
from reorder_summary.readers.article import WEB_ADDRESS, Article
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.formats.fragments import without_markup
from reorder_summary.readers.formats.webpage import decode_markup

logger = logging.getLogger(__name__)

_MARKED_UP = re.compile(r"</\w|<br|&#?\w+;")
_FOOTER = re.compile(
    r"(?:The post .{1,300} (?:appeared first|first appeared) on .{1,100}"
    r"|(?:Continue reading|Read more)(?:\.{3}|\u2026| ?[\u2192\xbb]))\s*$"
)


def read(file: InputFile) -> list[Article]:
    data = file.data()
    check_tag_count(data.count(b"<"))
    content = decode_markup(data).lstrip()
    if re.search(r"<!ENTITY\s", content):
        raise InputError("the feed declares entities, which are never expanded; remove its DOCTYPE")
    # feedparser would take a picture's title and caption for the entry's own.
    content = re.sub(r"(?<=[</]media:)(?=(?:description|title)\b)", "own_", content)
    # A stream, because feedparser would open a string that looks like a path or an address.
    feed = feedparser.parse(
        io.BytesIO(content.encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        resolve_relative_uris=False,
        sanitize_html=False,
    )
    if not feed.entries:
        raise InputError(f"the feed has no entries ({feed.get('bozo_exception', 'it is empty')})")
    if feed.bozo:
        logger.warning(
            "%s: the feed is broken (%s); some may be lost.", file.name, feed.bozo_exception
        )
    articles = [_article(entry, feed.feed.get("language")) for entry in feed.entries]
    if empty := sum(not article.body.strip() for article in articles):
        logger.warning(
            "%s: %d of its entries hold no text; links are not followed.", file.name, empty
        )
    return articles


def _article(entry: Any, language: str | None) -> Article:
    parts = entry.get("content", ())
    summary = entry.get("summary_detail") or {"value": "" if parts else entry.get("summary", "")}
    body = max(map(_plain, [*parts, summary]), key=lambda text: len(text.split()))
    # A video's entry has no other text than its description.
    body = _FOOTER.sub("", body.strip() or without_markup(entry.get("media_own_description", "")))
    language = entry.get("language") or (parts and parts[0].get("language")) or language
    title = without_markup(entry.get("title", ""))
    date = entry.get("published") or dict(entry).get("updated")
    url = link if WEB_ADDRESS.fullmatch(link := entry.get("link", "")) else None
    return Article(body, date, (title,) if title else (), title=title, language=language, url=url)


def _plain(part: Any) -> str:
    """Atom says whether a part is HTML, but many a feed that says "text" has paragraph tags."""
    text = str(part["value"])
    return (
        text
        if part.get("type") == "text/plain" and not _MARKED_UP.search(text)
        else without_markup(text)
    )
