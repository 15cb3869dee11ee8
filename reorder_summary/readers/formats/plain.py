"""Read plain text, and the front matter that may open it."""

from __future__ import annotations

import re
from dataclasses import replace

from reorder_summary.errors import InputError
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.formats.multi_news import is_cluster, split_cluster
from reorder_summary.readers.row_articles import declared_language
from reorder_summary.readers.rows import Row

# A rule above prose is not front matter. Pandoc lets it end in three dots.
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n)*[\w-]+ ?[:=])")
_ENDS = {"---": r"(?m)^(?:-{3,}|\.\.\.)[ \t]*$", "+++": r"(?m)^\+{3,}[ \t]*$"}
_LONGEST_FRONT_MATTER = 20_000


def read(file: InputFile) -> list[Article]:
    article = take_front_matter(file.whole())
    if not is_cluster(article.body):
        return [replace(article, body=body) for body in split_cluster(article.body)]
    # In a Multi-News .src file, each line is a cluster.
    texts = article.body.split("\n") if is_cluster(file.first_line) else [article.body]
    return [Article(body, article.date) for text in texts for body in split_cluster(text)]


def take_front_matter(content: str) -> Article:
    """Take YAML or TOML front matter off a text, keeping its date, title and language."""
    opening = _FRONT_MATTER.match(content)
    rest = content[opening.end() :] if opening else ""
    if not opening or not (end := re.search(_ENDS[opening[1]], rest[:_LONGEST_FRONT_MATTER])):
        return Article(content)
    import tomllib

    import yaml

    try:
        fields = (yaml.safe_load if opening[1] == "---" else tomllib.loads)(rest[: end.start()])
    except Exception as error:  # YAML and TOML each raise their own kinds
        cause = " ".join(str(error).split())
        raise InputError(f"its front matter is not valid ({cause:.160})") from None
    if not isinstance(fields, dict):
        return Article(content)
    row = Row({str(name): value for name, value in fields.items()}, "")
    date = row.get("date", "published", "pub_date")
    # `published: true` is common, and an alias can make a list vast.
    date = None if isinstance(date, bool | list | dict) else date
    title = title if isinstance(title := row.get("title"), str) else None
    return Article(
        rest[end.end() :].lstrip("\n"),
        date,
        original=content,
        title=title,
        language=declared_language(row),
    )
