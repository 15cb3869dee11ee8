"""Read the article of a web page, with trafilatura, and its date from the page's metadata."""

from __future__ import annotations

import html
import logging
import re
import warnings
from collections.abc import Iterator
from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.text.article import Article
from reorder_summary.text.dates import read_date

_OPENING = re.compile(r"\s*(?:<\?[^<>]*>\s*|<!--[^<]*?-->\s*)*<(?:!doctype\s+html|html)\b", re.I)
_DATE_NAMES = (
    "article:published_time",
    "datepublished",
    "dc.date.issued",
    "dcterms.issued",
    "pubdate",
    "publishdate",
    "dc.date",
    "date",
)
_JSON_LD_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]*)')
# On a short page trafilatura falls back on all of its text, so these are taken out first.
_FURNITURE = (
    "//nav | //aside | //footer | //figure | //script | //style | //noscript | //address | //pre"
    " | //header[not(ancestor::article or ancestor::main)] | //head | //button"
    " | //*[@hidden or @role='navigation'] | //*[contains(@class, 'byline') and not(.//p[2])]"
)
_HEADINGS = "//h1 | //h2 | //h3 | //h4 | //h5 | //h6"
_BLOCK_TAGS = {"p", "item", "list", "quote", "cell", "row", "table", "div", "head"}
_BLOCK_TAG = re.compile(
    r"</?(?:p|div|br|li|[uo]l|h[1-6]|blockquote)(?:\s[^<>]*=[^<>]*)?\s?/?>", re.I
)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|img)(?:\s[^<>]*=[^<>]*)?>", re.I)
_MOST_TAGS = 200_000


def is_html(content: str) -> bool:
    return bool(_OPENING.match(content))


def without_tags(text: str) -> str:
    """Feeds and exports often leave HTML's formatting in a field of text."""
    if not (_BLOCK_TAG.search(text) or _INLINE_TAG.search(text)):
        return text
    return html.unescape(_INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text)))


def read_html(content: str, source: str) -> Article:
    import lxml.etree
    import lxml.html

    with warnings.catch_warnings(action="ignore"):  # of proxy support, which is never used
        import trafilatura

    if content.count("<") > _MOST_TAGS:
        raise InputError(f"the page is over the limit of {_MOST_TAGS:,} tags")
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    try:
        # A line end in HTML is only a space, wherever an editor happened to wrap.
        page = lxml.html.document_fromstring(" ".join(content.split()).encode(), parser)
    except lxml.etree.ParserError:
        return Article("")
    date = read_date(next(_stated_dates(page), None), source)
    _remove(page, _FURNITURE)
    headings = _remove(page, _HEADINGS)
    found: Any = trafilatura.bare_extraction(page, include_comments=False)
    return Article("" if found is None else "".join(_text(found.body)), date, headings)


def _remove(page: Any, path: str) -> tuple[str, ...]:
    elements = [element for element in page.xpath(path) if element.getparent() is not None]
    texts = tuple(" ".join(element.text_content().split()) for element in elements)
    for element in elements:
        element.drop_tree()
    return texts


def _text(element: Any) -> Iterator[str]:
    edge = "\n\n" if element.tag in _BLOCK_TAGS else "\n" if element.tag == "lb" else ""
    yield edge + (element.text or "")
    for child in element:
        yield from _text(child)
    yield edge * (element.tag != "lb") + (element.tail or "")


def _stated_dates(page: Any) -> Iterator[str]:
    """Only what the page states. trafilatura's own search guesses, and depends on today's date."""
    stated = {
        (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").lower(): content
        for meta in page.iter("meta")
        if (content := meta.get("content"))
    }
    yield from (stated[name] for name in _DATE_NAMES if name in stated)
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        yield from _JSON_LD_DATE.findall(script)
    yield from page.xpath("//time[not(ancestor::aside or ancestor::nav)]/@datetime")
