"""Read plain text and Markdown, and the front matter that may open them."""

from __future__ import annotations

import re
from dataclasses import replace

from reorder_summary.errors import InputError, check_sentence_count
from reorder_summary.readers.assembly import Article, web_address
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.formats.corpora import is_cluster, split_cluster, take_highlights
from reorder_summary.readers.markup import html_blocks, parse_html, with_only_real_tags
from reorder_summary.readers.row_articles import declared_language
from reorder_summary.readers.rows import Row
from reorder_summary.text.blocks import Block, notes

# A rule above prose is not front matter. Pandoc lets it end in three dots.
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n)*[\w-]+ ?[:=])")
_ENDS = {"---": r"(?m)^(?:-{3,}|\.\.\.)[ \t]*$", "+++": r"(?m)^\+{3,}[ \t]*$"}
_LONGEST_FRONT_MATTER = 20_000
_FOOTNOTE = re.compile(
    r"(?m)^\[\^[\w-]{1,40}\]: *(.*(?:\n(?!\[\^).+|\n+ {4}.+)*)|\[\^[\w-]{1,40}\]"
)
_BETWEEN_BLOCKS = re.compile(r"\n[ \t]*(?:\n|(?:[-*+]|\d+[.)]) |\|)")
# A Mac types a non-breaking space if Option, which gives "#" on some keyboards, is still down.
_HARD_SPACE_AFTER_MARK = re.compile(r"^(#{1,6})\xa0", re.MULTILINE)
# Markdown would take "5*3*2" for emphasis, and give "532".
_TIMES_SIGN = re.compile(r"(?<=\d)\*(?=\d)")
_STAR = "\ufdd0"  # no text has this character
# The inline parser is slow on some runs of punctuation, and no real paragraph comes near this.
_LONGEST_PARAGRAPH = 200_000


def read(file: InputFile) -> list[Article]:
    """One article, or those of a Multi-News `.src` file, in which each line is a cluster."""
    body, known = _take_front_matter(content := file.whole())
    body, highlights = take_highlights(body)
    lines = body.split("\n") if is_cluster(file.first_line) else [body]
    texts = [text for line in lines for text in split_cluster(line)]
    known = replace(known, original=None if is_cluster(body) or "NEWLINE_CHAR" in body else content)
    known = replace(known, summary="\n\n".join(highlights))
    return [replace(known, blocks=[Block(text), *notes(highlights)]) for text in texts]


def read_markdown(file: InputFile) -> list[Article]:
    """It is turned into HTML. Its tables and footnotes are set aside."""
    from markdown_it import MarkdownIt

    body, known = _take_front_matter(file.whole())
    footnotes = notes(_FOOTNOTE.findall(body))
    body = _HARD_SPACE_AFTER_MARK.sub(r"\1 ", _FOOTNOTE.sub("", body))
    body = _TIMES_SIGN.sub(_STAR, body)
    stretches = _BETWEEN_BLOCKS.split(body)
    check_sentence_count(sum(map(bool, stretches)))
    if max(map(len, stretches)) > _LONGEST_PARAGRAPH:
        raise InputError(f"a paragraph is over the limit of {_LONGEST_PARAGRAPH:,} characters")
    # Line ends are kept, since a transcript or a list of notes may have nothing else between items.
    parser = MarkdownIt("commonmark", {"maxNesting": 100, "breaks": True})
    markup = parser.enable(["table", "strikethrough"]).render(body).replace(_STAR, "*")
    markup = with_only_real_tags(markup).replace("<table>", '<table role="note">')
    return [replace(known, blocks=html_blocks(parse_html(markup)) + footnotes)]


def _take_front_matter(content: str) -> tuple[str, Article]:
    """Take YAML or TOML front matter off a text, keeping its date, title and language."""
    opening = _FRONT_MATTER.match(content)
    rest = content[opening.end() :] if opening else ""
    if not opening or not (end := re.search(_ENDS[opening[1]], rest[:_LONGEST_FRONT_MATTER])):
        return content, Article()
    import tomllib

    import yaml

    try:
        fields = (yaml.safe_load if opening[1] == "---" else tomllib.loads)(rest[: end.start()])
    except Exception as error:  # YAML and TOML each raise their own kinds
        cause = " ".join(str(error).split())
        raise InputError(f"its front matter is not valid ({cause:.160})") from None
    if not isinstance(fields, dict):
        return content, Article()
    row = Row.of(fields, "")
    date = row.get("date", "published", "pub_date")
    # `published: true` is common, and an alias can make a list vast.
    date = None if isinstance(date, bool | list | dict) else date
    title = title if isinstance(title := row.get("title"), str) else None
    known = Article((), date, title, declared_language(row), url=web_address(row.get("url")))
    return rest[end.end() :].lstrip("\n"), known
