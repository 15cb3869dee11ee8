"""Read what WikiExtractor makes of a Wikipedia dump: a `<doc>` for each page."""

from __future__ import annotations

import html
import re

from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.formats.fragments import without_markup

_OPENING = re.compile(r'^\s*<doc id="[^"]*"[^\n]*? title="([^\n]*)">[ \t]*$', re.MULTILINE)


def read(file: InputFile) -> list[Article]:
    _, *parts = _OPENING.split(file.whole())
    articles = []
    for escaped, element in zip(parts[::2], parts[1::2], strict=True):
        title = html.unescape(escaped)
        text = without_markup(html.unescape(element.strip().removesuffix("</doc>")))
        first, _, rest = text.partition("\n")
        body = rest if first.strip() == title else text
        articles.append(Article(body, headings=(title,), title=title, has_headline=False))
    return articles
