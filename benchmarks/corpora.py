"""Read the corpora that the benchmarks and recipes use. docs/results.md gives the layout."""

from __future__ import annotations

import gzip
import json
from pathlib import Path
from typing import Any

from reorder_summary import split_sentences


def read_rows(path: Path) -> list[dict[str, Any]]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def cased_articles(data: Path, *, multi_news_split: str | None = None) -> list[str]:
    """Distinct BBC articles, then the cased Multi-News source articles."""
    articles = [row["text"] for row in read_rows(data / "news/bbc.jsonl.gz")]
    for row in read_rows(data / "multi-news/raw-sample.jsonl.gz"):
        if multi_news_split in (None, row["split"]):
            articles += row["document"].replace("NEWLINE_CHAR", "\n").split("|||||")
    return list(dict.fromkeys(article.strip() for article in articles if article.strip()))


def bbc_articles(data: Path, *, held_out: bool) -> list[list[str]]:
    """Split articles. A fifth is held out by title, which keeps an article's repeats together."""
    rows = {row["title"]: row["text"] for row in read_rows(data / "news/bbc.jsonl.gz")}
    texts = [text for number, text in enumerate(rows.values()) if (number % 5 == 0) == held_out]
    return [split_sentences(text) for text in texts]


def extract_sentences(data: Path) -> list[str]:
    """Distinct lower-cased sentences from the source articles of Multi-News train."""
    rows = read_rows(data / "multi-news/extracts-train.jsonl.gz")
    return list(dict.fromkeys(sentence["text"] for row in rows for sentence in row["sentences"]))
