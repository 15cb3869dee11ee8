"""Join the editor's labels, which name sentences by hash, to the text that they describe."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks.article_pool import ArticlePool, key_of
from benchmarks.corpora import read_rows
from reorder_summary import Document, split_sentences
from reorder_summary.languages.known import DEFAULT_LANGUAGE

LABELS = Path(__file__).parent / "labels"
Row = dict[str, Any]
_LONGEST_RUN = 3


class Labels:
    def __init__(self, data: Path) -> None:
        self.pool = ArticlePool(data)
        self.lost = 0
        """Sentences that the labels name, and that the articles no longer split into."""

    def rows(self, name: str) -> Iterator[Row]:
        """Each gains its `documents`, and its sentences' `texts`, with None for a lost one."""
        for row in read_rows(LABELS / f"{name}.jsonl"):
            documents = [self.pool.article(each, row["dated"]) for each in row["articles"]]
            known = self._texts(row["cluster"], documents, set(row["sentences"]))
            texts = [known.get(key) for key in row["sentences"]]
            self.lost += texts.count(None)
            yield row | {"documents": documents, "texts": texts}

    def _texts(self, cluster: str, documents: list[Document], wanted: set[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        for text in self._possible(cluster, documents):
            if (key := key_of(text)) in wanted:
                found.setdefault(key, text)
                if len(found) == len(wanted):
                    break
        return found

    def _possible(self, cluster: str, documents: list[Document]) -> Iterator[str]:
        """The likeliest first: sentences, what people and other systems wrote, then passages."""
        articles = [[sentence.text for sentence in each.sentences] for each in documents]
        for text in (text for article in articles for text in article):
            yield text
            if length := DEFAULT_LANGUAGE.dateline_length(text):
                yield text[length:]
        for reference in self.pool.clusters.get(cluster, {}).get("references", ()):
            yield from reference
        for summary in self._published.get(cluster, ()):
            yield from split_sentences(summary) if isinstance(summary, str) else summary
        for length in range(2, _LONGEST_RUN + 1):
            for article in articles:
                yield from (" ".join(article[n : n + length]) for n in range(len(article)))

    @cached_property
    def _published(self) -> dict[str, list[Any]]:
        found: defaultdict[str, list[Any]] = defaultdict(list)
        for row in read_rows(self.pool.data / "ratings/duc2006.jsonl.gz"):
            found[f"duc2006/{row['cluster']}"].append(row["sentences"])
        for row in read_rows(self.pool.data / "duc2004/system-summaries.jsonl"):
            found[f"duc2004/{row['id'][:6].lower()}t"].append(row["text"])
        return found
