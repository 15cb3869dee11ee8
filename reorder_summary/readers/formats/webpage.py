"""Read the article of a web page, with trafilatura, and its date from the page's metadata."""

from __future__ import annotations

import logging
import re
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

import lxml.etree
import lxml.html
from w3lib.encoding import html_body_declared_encoding, read_bom

from reorder_summary.limits import check_tag_count
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile, decode
from reorder_summary.readers.formats.fragments import without_footnote_marks
from reorder_summary.text.headings import Heading
from reorder_summary.text.letters import plain_letters

with warnings.catch_warnings(action="ignore"):  # of proxy support, which is never used
    import trafilatura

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
_SIDE_BOXES = (
    "sidebar side-bar sidebox side-box menu navbar navbox infobox related related-articles "
    "related-stories most-read most-popular share social promo advert advertisement ad newsletter "
    "comments breadcrumb breadcrumbs cookie-banner caption hatnote reflist references toc "
    "mw-editsection"
)
# On a short page trafilatura falls back on all of its text, so these are taken out first.
_FURNITURE = (
    "//nav | //aside | //footer | //figure | //script | //style | //noscript | //address | //pre"
    " | //header[not(ancestor::article or ancestor::main)] | //head | //button | //select"
    " | //s | //del | //strike"
    # A table of figures, unlike one that lays out a page, has no sentence in it.
    " | //table[not(.//p or .//*[self::td or self::th][string-length(normalize-space()) > 80"
    " or substring(normalize-space(), string-length(normalize-space())) = '.'])]"
    " | //*[@hidden or @role='navigation' or @role='complementary' or @role='banner']"
    " | //*[contains(@class, 'byline') and not(.//p[2])]"
)
_LANGUAGE = (
    "/html/@lang | /html/@*[name()='xml:lang'] | //meta[@property='og:locale' or "
    "translate(@http-equiv, 'CL', 'cl')='content-language']/@content"
)
_HEADINGS = "//h1 | //h2 | //h3 | //h4 | //h5 | //h6"
# In letters: enough to know a paragraph by.
_OPENING = 40
_BLOCK_TAGS = {"p", "item", "list", "quote", "cell", "row", "table", "div", "head"}


def read(file: InputFile) -> list[Article]:
    data = file.data()
    check_tag_count(data.count(b"<"))
    return [read_page(decode_markup(data))]


def decode_markup(data: bytes) -> str:
    """By its declared charset. Editors leave "utf-8" on a page whatever they save it as."""
    declared = html_body_declared_encoding(data)
    if declared is None or declared.startswith("utf") or read_bom(data)[0]:
        return decode(data)
    return data.decode(declared, errors="replace")


def read_page(content: str) -> Article:
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    # A line end in HTML is only a space, wherever an editor happened to wrap.
    content = without_footnote_marks(" ".join(content.split()))
    try:
        page = lxml.html.document_fromstring(content.encode(), parser)
    except lxml.etree.ParserError:
        return Article("")
    date = next(_stated_dates(page), None)
    language = next(iter(page.xpath(_LANGUAGE)), None)
    _remove(page.xpath(_FURNITURE))
    _remove(_side_boxes(page))
    blocks = [(each.tag, _opening(each)) for each in page.xpath(f"{_HEADINGS} | //p | //li")]
    headings = _remove(page.xpath(_HEADINGS))
    found: Any = trafilatura.bare_extraction(page, include_comments=False)
    body = "" if found is None else "".join(_text(found.body))
    paragraphs = body.split("\n\n")
    outline = tuple(_outline(blocks, iter(headings), paragraphs))
    return Article(
        body,
        date,
        headings,
        outline=outline,
        paragraphs=paragraphs,
        language=language and str(language),
    )


def _opening(element: Any) -> str:
    return plain_letters("".join(islice(element.itertext(), _OPENING)))[:_OPENING]


def _outline(
    blocks: list[tuple[str, str]], headings: Iterator[str], paragraphs: list[str]
) -> Iterator[Heading]:
    """Put each heading above the first of the page's blocks after it that trafilatura kept."""
    kept: defaultdict[str, list[int]] = defaultdict(list)
    for number, paragraph in enumerate(paragraphs):
        kept[plain_letters(paragraph)[:_OPENING]].append(number)
    waiting: list[tuple[str, int]] = []
    above = 0
    for tag, opening in blocks:
        if tag.startswith("h"):
            waiting.append((next(headings), int(tag[1])))
        elif opening and (at := bisect_left(kept[opening], above)) < len(kept[opening]):
            number = kept[opening][at]
            is_top = not above and not any(map(str.strip, paragraphs[:number]))
            yield from (Heading(text, level, 0 if is_top else number) for text, level in waiting)
            waiting, above = [], number + 1


def _side_boxes(page: Any) -> list[Any]:
    """By their class or id. A wrapper of the article may be so named for what stands beside it."""
    names = set(_SIDE_BOXES.split())
    prose = len("".join(page.xpath("//p//text()")))
    return [
        element
        for element in page.xpath("//body//*[@class or @id]")
        if names.intersection(f"{element.get('class')} {element.get('id')}".lower().split())
        and not element.xpath("descendant-or-self::article | .//main | .//h1")
        and len("".join(element.xpath("descendant-or-self::p//text()"))) <= prose / 2
    ]


def _remove(found: list[Any]) -> tuple[str, ...]:
    elements = [element for element in found if element.getparent() is not None]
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
