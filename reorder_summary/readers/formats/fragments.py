"""Remove the HTML and Markdown that feeds and exports leave in a field of text.

Only known tags count as markup, since a parser would take `x<y` for one.
"""

from __future__ import annotations

import html
import re

_ATTRIBUTES = r"(?:\s(?=[^<>]*=)[^<>]*+|\s)?/?>"
_BLOCK_TAG = re.compile(
    r"</?(?:p|div|br|hr|li|[uod]l|d[dt]|h[1-6]|blockquote|section|article|html|body|center"
    rf"|table|t(?:r|d|h|head|body|foot)|caption|header|footer|main|details|summary|address){_ATTRIBUTES}",
    re.IGNORECASE,
)
_INLINE_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|img|font|small|su[bp]|code|mark|abbr|cite|time|o:p|q|s|ins|del"
    r"|strike|kbd|samp|var|tt|big|dfn|wbr|bdi|nobr|label|picture|source|track|embed|video|audio|col"
    r"|colgroup|input|link|meta|pre)" + _ATTRIBUTES,
    re.IGNORECASE,
)
_NOT_PROSE = re.compile(
    r"<(script|style|figure|figcaption|iframe|head|pre|picture|video|audio|object|svg|noscript|nav"
    r"|aside|form|button|del|strike)\b(?:(?!<\1\b).)*?</\1>|<!--(?:(?!<!--).)*?-->"
    r"|<(p|div|span) class=\"[\w -]*(?:caption-text|-caption|credit)\">[^<>]{0,600}</\2>"
    # Struck-out words. Some corpora put whole sentences between these tags.
    r"|<s>[^<>]{0,200}(?<![.!?\s])</s>",
    re.IGNORECASE | re.DOTALL,
)
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z\d]{1,30}|#\d{1,6}|#x[\da-fA-F]{1,5});")
_RAISED = re.compile(r"<sup\b[^<>]*>((?:(?!</?sup\b).){0,600})</sup>", re.IGNORECASE | re.DOTALL)
_NOTE = re.compile(r"(?:\[[^\[\]]{1,30}\])+|[\d,\u2013\s*\u2020\u2021-]+")
_TAKES_A_POWER = re.compile(r"(?:\d|\b(?:[kcm]?m|ft|mi|s|[A-Za-z]))$")
_YEAR = re.compile(r"\b[12]\d{3}$")
_POWERS = str.maketrans(
    "0123456789-", "\u2070\xb9\xb2\xb3\u2074\u2075\u2076\u2077\u2078\u2079\u207b"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|__(?=\w+ ))(?=\S)([^*_\n]{1,500}?)(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(https?://[^\s()]{1,500}\)")


def without_markup(text: str) -> str:
    if _BLOCK_TAG.search(text) or _INLINE_TAG.search(text):
        text = without_footnote_marks(_NOT_PROSE.sub("", text))
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _LINK.sub(r"\1", _EMPHASIS.sub(r"\2", text))


def without_footnote_marks(markup: str) -> str:
    """Remove each `<sup>` that marks a note. One that is a power stays raised."""

    def replacement(raised: re.Match[str]) -> str:
        mark = html.unescape(re.sub(r"<[^<>]*>", "", raised[1])).strip()
        if not _NOTE.fullmatch(mark):
            return raised[0]
        before = markup[max(raised.start() - 6, 0) : raised.start()]
        return "" if "href" in raised[1] else as_power(mark, before)

    return _RAISED.sub(replacement, markup)


def as_power(mark: str, before: str) -> str:
    """A raised number in raised digits, or nothing if it only marks a note."""
    is_power = _TAKES_A_POWER.search(before) and not _YEAR.search(before)
    return mark.translate(_POWERS) if is_power and not mark.startswith("[") else ""
