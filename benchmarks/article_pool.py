"""Every article of the research data under one name, so that labels can say what was read."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from benchmarks.corpora import read_rows
from reorder_summary import Document
from reorder_summary.readers.objects import as_documents
from reorder_summary.text.words import letters

CLUSTERED = ("duc2003", "duc2004", "duc2006", "tac2009", "tac2010", "multiling2011", "multi-news")
PASSAGES = ("wikinews-full", "allsides-news", "reuters-c50")
HELD_OUT = ("duc2004/", "tac2010/", "multi-news/test")


def key_of(text: str) -> str:
    """The corpora may not be passed on, so the labels name each sentence by a hash."""
    return hashlib.sha256(letters(text).encode()).hexdigest()[:8]


def is_held_out(cluster: str) -> bool:
    return cluster.startswith(HELD_OUT)


class ArticlePool:
    """A cluster is named as `duc2003/d30003`, and its first article as `duc2003/d30003/0`."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.article = cache(self._split)

    @cached_property
    def clusters(self) -> dict[str, dict[str, Any]]:
        return {
            f"{name}/{row['id']}": row
            for name in CLUSTERED
            for row in read_rows(self.data / f"clusters/{name}.jsonl.gz")
        }

    def members(self, cluster: str) -> list[str]:
        return [f"{cluster}/{n}" for n in range(len(self.clusters[cluster]["documents"]))]

    @cached_property
    def rows(self) -> dict[str, dict[str, Any]]:
        rows = {
            f"{cluster}/{number}": document
            for cluster, row in self.clusters.items()
            for number, document in enumerate(row["documents"])
        }
        for row in read_rows(self.data / "news/bbc.jsonl.gz"):
            rows[f"bbc/{row['id']}"] = {"text": row["text"]}
        for name in PASSAGES:
            articles: defaultdict[str, dict[int, str]] = defaultdict(dict)
            for row in read_rows(self.data / f"passages/{name}.jsonl.gz"):
                articles[row["doc"].split(":")[1]].update(enumerate(row["sentences"], row["start"]))
            for doc, found in articles.items():
                if 0 in found:
                    rows[f"{name}/{doc}"] = {"text": "\n\n".join(map(found.get, sorted(found)))}  # type: ignore[arg-type]
        return rows

    def _split(self, name: str, is_dated: bool = True) -> Document:
        row = self.rows[name]
        date = row.get("date") if is_dated else None
        return as_documents([{"text": row["text"], "source": name, "date": date}])[0]
