"""Join the labels in benchmarks/labels to the clusters that they describe."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.corpora import read_rows

LABELS = Path(__file__).parent / "labels"
FITTED_ON = ("duc2003", "tac2009", "multi-news/train")
HELD_OUT = ("duc2004", "tac2010", "multi-news/test")


def key_of(sentence: str) -> str:
    """The corpora may not be passed on, so the labels name each sentence by a hash."""
    return hashlib.sha256(sentence.encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Labelled:
    row: dict[str, Any]
    """The cluster, with its `documents` and `references`."""
    labels: dict[str, Any]

    def having(self, label: str) -> set[str]:
        return {self.labels["sentences"][number] for number in self.labels[label]}


def labelled_clusters(data: Path, part: str, kind: str = "clusters") -> Iterator[Labelled]:
    name, _, split = part.partition("/")
    labels = {row["cluster"]: row for row in read_rows(LABELS / f"{kind}.jsonl")}
    for row in read_rows(data / f"clusters/{name}.jsonl.gz"):
        if row["id"].startswith(split) and (own := labels.get(f"{name}/{row['id']}")):
            yield Labelled(row, own)
