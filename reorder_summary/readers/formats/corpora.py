"""Read research corpora as they are downloaded: newswire SGML, Wikipedia, Multi-News and CNN/DM."""

from __future__ import annotations

import datetime
import html
import re

from reorder_summary.errors import InputError
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.readers.assembly import Article, web_address
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.markup import field_blocks, field_text
from reorder_summary.text.blocks import Block, notes

_DOC = re.compile(r"<DOC(?:\s[^<>]*)?>", re.IGNORECASE)
_HEADLINE = re.compile(r"<(?:HEADLINE|HEAD|HL)>\s*(?:<P>)?([^<]*)", re.IGNORECASE)
_TEXT = re.compile(r"<TEXT(?:\s[^<>]*)?>(.*?)(</TEXT>|\Z)", re.IGNORECASE | re.DOTALL)
_DOC_ID = re.compile(r"<DOCNO>([^<]*)|<DOC\s+id=\"([^\"]*)", re.IGNORECASE)
_DATE_IN_ID = re.compile(r"(?<!\d)((?:19|20)\d{6}|[89]\d{5})(?!\d)")
_MONTH_FIRST_ID = re.compile(r"\s*LA(\d\d)(\d\d)(\d\d)-")  # the Los Angeles Times's
_DATE = re.compile(r"<(?:DATE1?|DATE_TIME|DD|PUBDATE)>\s*(?:<P>)?([^<]*)", re.IGNORECASE)
_TYPESETTING_CODE = re.compile(r"&(?:LR|UR|QL|QC|QR|HT);")
_WIKI_PAGE = re.compile(
    r'(?m)^\s*<doc id="[^"]*"(?: url="([^"]*)")?[^\n]*? title="([^\n]*)">[ \t]*$'
)
_BETWEEN_ARTICLES = re.compile(r"\|{5}|story_separator_special_tag")
# Every Multi-News summary opens with a dash, which would give its first sentence away.
_LEADING_DASH = re.compile(r"^\s*[\u2013\u2014-]\s+")
# On a line of its own, or after a sentence of tokenised text. Elsewhere it is someone's handle.
_HIGHLIGHT = re.compile(r"(?m)^[ \t]*@highlight[ \t]*$|(?<= [.'\"] )@highlight ")


def is_cluster(text: str) -> bool:
    """Whether it holds several articles, as a row of Multi-News does."""
    return bool(_BETWEEN_ARTICLES.search(text))


def split_cluster(text: str) -> list[str]:
    """The articles of a cluster. Any other text is one article."""
    parts = _BETWEEN_ARTICLES.split(text.replace("NEWLINE_CHAR", "\n"))
    return [part for part in parts if part.strip()]


def take_highlights(story: str) -> tuple[str, list[str]]:
    """Part a CNN/DailyMail story from the sentences of its reference summary."""
    article, *highlights = _HIGHLIGHT.split(story) if "@highlight" in story else [story]
    return article, [part.strip() for each in highlights for part in each.split("@highlight")]


def clean_summary(summary: str) -> str:
    """Without the marks of Multi-News."""
    return _LEADING_DASH.sub("", summary.replace("NEWLINE_CHAR", "\n"))


def read_wiki_dump(file: InputFile) -> list[Article]:
    """What WikiExtractor writes: a `<doc>` for each page, which repeats its title."""
    _, *parts = _WIKI_PAGE.split(file.whole())
    articles = []
    for url, escaped, element in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        title, text = html.unescape(escaped), html.unescape(element.strip().removesuffix("</doc>"))
        first, _, rest = text.partition("\n")
        blocks = field_blocks(rest if first.strip() == title else text)
        articles.append(Article(blocks, title=title, url=web_address(url), has_headline=False))
    return articles


def read_sgml(file: InputFile) -> list[Article]:
    """One article for each `<DOC>`, dated from its id, or else from its `<DATE>`."""
    content = file.whole()
    starts = [match.start() for match in _DOC.finditer(content)] or [0]
    articles = []
    for start, end in zip(starts, [*starts[1:], len(content)], strict=True):
        element = content[start:end]
        bodies = _TEXT.findall(element)
        if not bodies or not bodies[-1][1]:
            line = content.count("\n", 0, start) + 1
            raise InputError(f"the <DOC> at line {line} has no complete <TEXT> element")
        blocks = [block for body, _ in bodies for block in _without_dateline(_newswire(body))]
        titles = [" ".join(_newswire(found).split()) for found in _HEADLINE.findall(element)]
        articles.append(
            Article(blocks + notes(titles[1:]), _date(element), next(iter(titles), None))
        )
    return articles


def _newswire(body: str) -> str:
    text = field_text(_TYPESETTING_CODE.sub("", body).replace("&MD;", "\u2014"))
    return re.sub(r"(?<!\S)_(?!\S)", "\u2014", re.sub(r"(?<!`)`(?!`)", "'", text)).lstrip()


def _without_dateline(text: str) -> list[Block]:
    length = DEFAULT_LANGUAGE.dateline_length(text)
    return [Block(text[length:]), *notes([text[:length]])]


def _date(element: str) -> object:
    found = _DOC_ID.search(element)
    identifier = (found[1] or found[2] or "") if found else ""
    stated = _DATE.search(element)
    written = stated[1].strip() if stated else None
    if written and re.fullmatch(r"[89]\d{5}", written):
        written = f"19{written}"
    if parts := _MONTH_FIRST_ID.match(identifier):
        digits = f"19{parts[3]}{parts[1]}{parts[2]}"
    else:
        digits = "".join(_DATE_IN_ID.findall(identifier)[:1])
    try:
        return datetime.date.fromisoformat(digits if len(digits) == 8 else f"19{digits}")
    except ValueError:
        return written
