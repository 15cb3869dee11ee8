"""Read the prose of Markdown."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from reorder_summary.errors import InputError
from reorder_summary.limits import check_sentence_count
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.formats.fragments import without_footnote_marks
from reorder_summary.readers.formats.plain import take_front_matter
from reorder_summary.text.headings import Heading

_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]:?")
_LIST_ITEM = re.compile(r"^[ \t]*(?:[-*+]|\d+[.)]) ", re.MULTILINE)
# A Mac types a non-breaking space if Option, which gives "#" on some keyboards, is still down.
_HARD_SPACE_AFTER_MARK = re.compile(r"^(#{1,6})\xa0", re.MULTILINE)
_TAG = re.compile(r"<[^<>]*>")
_NOT_PROSE = re.compile(r"\s*<(?:!--|script|style|pre|table|figure)", re.IGNORECASE)
# The inline parser is slow on some runs of punctuation, and no real paragraph comes near this.
_LONGEST_PARAGRAPH = 200_000


def read(file: InputFile) -> list[Article]:
    """Paragraphs, list items and quotations. Code, tables and images are not prose."""
    article = take_front_matter(file.whole())
    body = without_footnote_marks(_FOOTNOTE_MARK.sub("", article.body))
    body = _HARD_SPACE_AFTER_MARK.sub(r"\1 ", body)
    stretches = re.split(r"\n[ \t]*\n", body)
    check_sentence_count(max(sum(map(bool, stretches)), len(_LIST_ITEM.findall(body))))
    if max(map(len, stretches)) > _LONGEST_PARAGRAPH:
        raise InputError(f"a paragraph is over the limit of {_LONGEST_PARAGRAPH:,} characters")
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    paragraphs: list[str] = []
    outline: list[Heading] = []
    for previous, token in pairwise([None, *parser.parse(body)]):
        assert token is not None
        if token.type == "html_block" and not _NOT_PROSE.match(token.content):
            paragraphs.append(html.unescape(_TAG.sub("", token.content)))
        elif previous and previous.type == "paragraph_open":
            paragraphs.append("".join(_inline_text(token)))
        elif previous and previous.type == "heading_open":
            level = int(previous.tag.removeprefix("h"))
            outline.append(Heading("".join(_inline_text(token)), level, len(paragraphs)))
    return [
        Article(
            "\n\n".join(paragraphs),
            article.date,
            tuple(heading.text for heading in outline),
            title=article.title,
            outline=tuple(outline),
            paragraphs=paragraphs,
            language=article.language,
        )
    ]


def _inline_text(inline: Token) -> Iterator[str]:
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            yield token.content
        elif token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
            yield "\n"
