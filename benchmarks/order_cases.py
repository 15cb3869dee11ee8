"""Sets of sentences with a known order, and the editor's features for each way of giving them."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from benchmarks.article_pool import is_held_out, key_of
from benchmarks.corpora import read_rows
from benchmarks.editor_labels import Labels
from reorder_summary import Document, Sentence
from reorder_summary.collection.articles import Collection
from reorder_summary.editor.order_features import OrderFeatures, Relations
from reorder_summary.reorder.base import canonical_order, make_task
from reorder_summary.reorder.joint import features_of, one_article_order

EDITOR, EXTRACT, WRITTEN = "editor", "extract", "written"
# The file, and how many of its texts are for fitting and for measuring.
_WRITTEN = {
    "multi-news": (70, 60),
    "rocstories": (150, 150),
    "sind": (150, 150),
    "acl": (60, 60),
    "neurips": (30, 0),
}
_PASSAGES = {
    "wikipedia": (100, 100),
    "wikinews-full": (60, 0),
    "allsides-news": (60, 0),
    "onestop": (0, 55),
}
_LONGEST_FITTED = 12


@dataclass(frozen=True)
class Case:
    kind: str
    """Whose order it is: an editor's, a person's aligned to the articles, or the writer's own."""
    cluster: str
    texts: list[str]
    """In that order."""
    documents: Sequence[Document]
    is_held_out: bool
    second_order: list[int] | None = None
    """From another labelling, as places in `texts`."""

    @property
    def corpus(self) -> str:
        return self.cluster.split("/")[0]


@dataclass(frozen=True)
class Example:
    """A case as the editor is given it, with the sentences in the canonical order."""

    case: Case
    view: str
    features: OrderFeatures
    text: Relations
    ranks: list[int]
    """Each sentence's place in the known order."""
    as_written: list[int] | None
    """The order of the one article that has them all."""


def read_cases(data: Path) -> Iterator[Case]:
    labels = Labels(data)
    for row in labels.rows("orders"):
        order = [n for n in row["order"] if row["texts"][n]]
        second = [order.index(n) for n in row.get("second_order", ()) if n in order] or None
        texts, cluster = [row["texts"][n] for n in order], row["cluster"]
        if len(texts) > 2:
            yield Case(EDITOR, cluster, texts, row["documents"], is_held_out(cluster), second)
    for cluster, row in labels.pool.clusters.items():
        documents = list(map(labels.pool.article, labels.pool.members(cluster)))
        for extract in row["extracts"]:
            texts = [sentence["text"] for sentence in extract]
            yield Case(EXTRACT, cluster, texts, documents, is_held_out(cluster))
        if cluster.startswith(("duc2003", "tac2009")):
            yield from (Case(WRITTEN, cluster, r, documents, False) for r in row["references"][:3])
    for row in read_rows(data / "duc2004/references.jsonl"):
        yield Case(WRITTEN, f"duc2004/{row['id']}", row["sentences"], (), True)
    for name, counts in _WRITTEN.items():
        for split, count in zip(("val", "test"), counts, strict=True):
            yield from _written(name, split, read_rows(data / name / f"{split}.jsonl.gz"), count)
    for name, counts in _PASSAGES.items():
        rows = read_rows(data / f"passages/{name}.jsonl.gz")
        for split, count in zip(("val", "test"), counts, strict=True):
            yield from _written(name, split, [r for r in rows if r["split"] == split], count)


def _written(name: str, split: str, rows: list[dict[str, Any]], count: int) -> Iterator[Case]:
    longest = _LONGEST_FITTED if split == "val" else 40
    for row in [row for row in rows if 2 < len(row["sentences"]) <= longest][:count]:
        yield Case(WRITTEN, f"{name}/{row['id']}", row["sentences"], (), split == "test")


def examples_of(
    case: Case, read: Callable[[Sequence[str]], Relations], judges_without_articles: bool
) -> Iterator[Example]:
    """From text alone, with the articles, with stated origins, and as another language is seen."""
    if len(case.texts) < 2:
        return
    ranks = canonical_order(list(map(Sentence, case.texts)))
    sentences = [Sentence(case.texts[rank]) for rank in ranks]
    text = read([each.text for each in sentences])
    bare = make_task(sentences, None)
    found = features_of(bare, text, is_judged=judges_without_articles)[0]
    yield Example(case, "text", found, text, ranks, None)
    if not case.documents:
        return
    task = make_task(sentences, Collection(case.documents))
    own = one_article_order(task.places)
    own = own if own and len(own) == len(ranks) else None
    yield Example(case, "articles", features_of(task, text, is_judged=True)[0], text, ranks, own)
    if case.kind == WRITTEN:
        return
    rng = random.Random(key_of(" ".join(case.texts)))
    lacking: dict[str, Any] = rng.choice([{}, {}, {"position": None}, {"date": None}])
    stated = replace(bare, sentences=[replace(each, **lacking) for each in task.sentences])
    found = features_of(stated, text, is_judged=judges_without_articles)[0]
    yield Example(case, "origins", found, text, ranks, None)
    if rng.random() < 0.4:
        yield Example(case, "unread", features_of(task, None, is_judged=False)[0], text, ranks, own)
