"""Read the prose of Markdown, and the front matter that may open it."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from reorder_summary.errors import InputError
from reorder_summary.text.article import Article
from reorder_summary.text.dates import read_date
from reorder_summary.text.limits import check_sentence_count

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(\s*(?:#.*\n)*[\w-]+ ?[:=](?s:.{0,20000}?))\n(?:\1|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
_DATE_FIELD = re.compile(
    r"^(?:date|published|pub_?date)[ \t]*[:=][ \t\"']*([^\"'\n]*)", re.IGNORECASE | re.MULTILINE
)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]:?")
_LIST_ITEM = re.compile(r"^[ \t]*(?:[-*+]|\d+[.)]) ", re.MULTILINE)
_TAG = re.compile(r"<[^<>]*>")
_NOT_PROSE = re.compile(r"\s*<(?:!--|script|style|pre|table|figure)", re.IGNORECASE)
# The inline parser is slow on some runs of punctuation, and no real paragraph comes near this.
_LONGEST_PARAGRAPH = 200_000


def read_front_matter(content: str, source: str) -> Article:
    """Take YAML or TOML front matter off a text, keeping its date."""
    found = _FRONT_MATTER.match(content)
    if not found:
        return Article(content)
    field = _DATE_FIELD.search(found[2])
    return Article(content[found.end() :], read_date(field and field[1], source))


def read_markdown(content: str, source: str) -> Article:
    """Paragraphs, list items and quotations. Code, tables and images are not prose."""
    from markdown_it import MarkdownIt

    article = read_front_matter(content, source)
    body = _FOOTNOTE_MARK.sub("", article.body)
    stretches = re.split(r"\n[ \t]*\n", body)
    check_sentence_count(max(sum(map(bool, stretches)), len(_LIST_ITEM.findall(body))))
    if max(map(len, stretches)) > _LONGEST_PARAGRAPH:
        raise InputError(f"a paragraph is over the limit of {_LONGEST_PARAGRAPH:,} characters")
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    paragraphs, headings = [], []
    for previous, token in pairwise([None, *parser.parse(body)]):
        assert token is not None
        if token.type == "html_block" and not _NOT_PROSE.match(token.content):
            paragraphs.append(html.unescape(_TAG.sub("", token.content)))
        elif previous and previous.type == "paragraph_open":
            paragraphs.append("".join(_inline_text(token)))
        elif previous and previous.type == "heading_open":
            headings.append("".join(_inline_text(token)))
    return Article("\n\n".join(paragraphs), article.date, tuple(headings))


def _inline_text(inline: Token) -> Iterator[str]:
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            yield token.content
        elif token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
            yield "\n"
