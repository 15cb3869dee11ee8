"""Read a web page, whose article trafilatura points out, and a feed, with feedparser."""

from __future__ import annotations

import io
import logging
import re
import warnings
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from lxml.etree import strip_tags
from w3lib.encoding import html_body_declared_encoding, read_bom

from reorder_summary.errors import InputError, check_tag_count
from reorder_summary.readers.assembly import Article, web_address
from reorder_summary.readers.files import InputFile, charset_named, decode
from reorder_summary.readers.markup import field_blocks, field_text, html_blocks, parse_html
from reorder_summary.text.blocks import Block, BlockType, notes, prose_of
from reorder_summary.text.conventions import is_finished
from reorder_summary.text.words import tokens

logger = logging.getLogger(__name__)

_DATE_NAMES = """article:published_time datepublished dc.date.issued dcterms.issued pubdate
    publishdate dc.date date""".split()
_JSON_LD_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]*)')
_SIDE_BOXES = frozenset(
    """sidebar side-bar sidebox side-box menu navbar navbox infobox related related-articles
    related-stories most-read most-popular share social promo advert advertisement ad newsletter
    comments breadcrumb breadcrumbs cookie-banner hatnote reflist references toc
    mw-editsection""".split()
)
_CONTROLS = "//nav | //script | //style | //head | //*[@role='navigation']"
# On a short page trafilatura falls back on all of its text, so these are taken out first.
_BESIDE_THE_ARTICLE = (
    "//header[not(ancestor::article or ancestor::main)] | //button | //aside | //footer"
    " | //*[@role='complementary' or @role='banner']"
    " | //*[contains(@class, 'byline') and not(.//p[2])]"
)
_LANGUAGE = (
    "/html/@lang | /html/@*[name()='xml:lang'] | //meta[@property='og:locale' or "
    "translate(@http-equiv, 'CL', 'cl')='content-language']/@content"
)
_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"
_SHORTEST_PARAGRAPH = 5
_MARKED_UP = re.compile(r"</\w|<br|&#?\w+;")
_FOOTER = re.compile(
    r"(?:^|(?<=[.!?\]\u2026\n]))\s?"
    r"(?:The post .{1,300} (?:appeared first|first appeared) on .{1,100}"
    r"|(?:Continue reading|Read more)(?:\.{3}|\u2026| ?[\u2192\xbb]))\s*$"
)


def read_page(file: InputFile) -> list[Article]:
    """Its other blocks are set aside."""
    page = parse_html(_decoded(file))
    date = next(_stated_dates(page), None)
    language, url = (str(next(iter(page.xpath(path)), "")) for path in (_LANGUAGE, _ADDRESS))
    _take_out(page.xpath(_CONTROLS))
    aside = _take_out(page.xpath(_BESIDE_THE_ARTICLE)) + _take_out(_side_boxes(page))
    blocks = list(_in_the_article(html_blocks(page), _main_text(page)))
    return [Article(blocks + aside, date, language=language or None, url=web_address(url))]


def _decoded(file: InputFile) -> str:
    data = file.data()
    check_tag_count(data.count(b"<"))
    declared = None if read_bom(data)[0] else charset_named(html_body_declared_encoding(data))
    return decode(data, declared).lstrip()


def _main_text(page: Any) -> list[tuple[str, ...]]:
    """The words of each part of the article. trafilatura may drop some from within a sentence."""
    with warnings.catch_warnings(action="ignore"):  # of proxy support, which is never used
        import trafilatura

    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    for element in page.xpath("//*[@hidden='until-found']"):
        del element.attrib["hidden"]
    # On a short page it would part a word at each of these.
    strip_tags(page, "b", "em", "font", "i", "strong", "sub")
    found: Any = trafilatura.bare_extraction(page, include_comments=False)
    return [tokens(text) for text in found.body.itertext()] if found else []


def _in_the_article(blocks: list[Block], main: list[tuple[str, ...]]) -> Iterator[Block]:
    """A block is judged whole, so that no sentence has a hole in it."""
    words = [word for part in main for word in part]
    phrases: set[tuple[str, ...]] = {
        *zip(words, words[1:], words[2:], strict=False),
        *pairwise(words),
        *main,
    }

    def is_found(block: Block) -> bool:
        own = tokens(block.text)
        parts = [own[n : n + 3] for n in range(max(len(own) - 2, 1))]
        return 2 * sum(map(phrases.__contains__, parts)) >= len(parts)

    prose = [n for n, block in enumerate(blocks) if block.is_prose]
    kept = {n for n in prose if is_found(blocks[n])}
    first, last = min(kept, default=0), max(kept, default=len(blocks))
    # trafilatura also drops a paragraph for its links or its class, or a quotation for its figure.
    kept |= {
        own
        for above, own, below in zip(prose, prose[1:], prose[2:], strict=False)
        if (
            kept >= {above, below}
            or (blocks[own].type is BlockType.QUOTATION and first < own < last)
        )
        and is_finished(blocks[own].text)
        and len(blocks[own].text.split()) >= _SHORTEST_PARAGRAPH
    }
    following = iter(prose)
    below = -1
    for number, block in enumerate(blocks):
        while below < number:
            below = next(following, len(blocks))
        is_title = block.level <= 1 and number < first
        heads_it = block.type is BlockType.HEADING and (below in kept or is_title)
        is_kept = number in kept or heads_it or block.type is BlockType.CODE
        yield block if is_kept else Block(block.text, BlockType.NOTE)


def _side_boxes(page: Any) -> list[Any]:
    """By their class or id. A wrapper of the article may be so named for what stands beside it."""
    prose = len("".join(page.xpath("//p//text()")))
    return [
        element
        for element in page.xpath("//body//*[@class or @id]")
        if _SIDE_BOXES.intersection(f"{element.get('class')} {element.get('id')}".lower().split())
        and not element.xpath("descendant-or-self::article | .//main | .//h1")
        and len("".join(element.xpath("descendant-or-self::p//text()"))) <= prose / 2
    ]


def _take_out(elements: list[Any]) -> list[Block]:
    """But not one that stands within a sentence."""
    found = []
    for element in elements:
        is_within = element.tag in ("a", "span", "button") and (element.tail or "").strip()
        if element.getparent() is not None and not is_within:
            element.drop_tree()
            element.tail = None
            found += notes(block.text for block in html_blocks(element))
    return found


def _stated_dates(page: Any) -> Iterator[str]:
    """Only what the page states. htmldate guesses at 11/03/2025, and drops the time zone."""
    stated = {
        (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").lower(): content
        for meta in page.iter("meta")
        if (content := meta.get("content"))
    }
    yield from (stated[name] for name in _DATE_NAMES if name in stated)
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        yield from _JSON_LD_DATE.findall(script)
    yield from page.xpath("//time[not(ancestor::aside or ancestor::nav)]/@datetime")


def read_feed(file: InputFile) -> list[Article]:
    """Each entry of RSS or Atom is an article."""
    import feedparser

    content = _decoded(file)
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
    articles = [_entry(entry, feed.feed.get("language")) for entry in feed.entries]
    if empty := sum(not article.body.strip() for article in articles):
        logger.warning(
            "%s: %d of its entries hold no text; links are not followed.", file.name, empty
        )
    return articles


def _entry(entry: Any, language: str | None) -> Article:
    parts = entry.get("content", ())
    summary = entry.get("summary_detail") or {"value": "" if parts else entry.get("summary", "")}
    blocks = max(map(_blocks, [*parts, summary]), key=lambda own: len(prose_of(own).split()))
    if not prose_of(blocks).strip():  # a video's entry has no other text than its description
        blocks = field_blocks(entry.get("media_own_description", ""))
    if blocks and (footer := _FOOTER.search(blocks[-1].text[-500:])):
        blocks[-1:] = [
            blocks[-1].with_text(blocks[-1].text[: -len(footer[0])]),
            *notes([footer[0]]),
        ]
    return Article(
        blocks,
        entry.get("published") or dict(entry).get("updated"),
        field_text(entry.get("title", "")),
        entry.get("language") or (parts and parts[0].get("language")) or language,
        url=web_address(entry.get("link")),
    )


def _blocks(part: Any) -> list[Block]:
    """Atom says whether a part is HTML, but many a feed that says "text" has paragraph tags."""
    text = str(part["value"])
    is_plain = part.get("type") == "text/plain" and not _MARKED_UP.search(text)
    return [Block(text)] if is_plain else field_blocks(text)
