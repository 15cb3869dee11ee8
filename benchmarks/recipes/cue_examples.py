"""Turn clusters with known summaries into the examples that cue weights are fitted on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.logistic import Floats
from reorder_summary import Document, Sentence, load_reorderer
from reorder_summary.collection.articles import Collection
from reorder_summary.eval.order_score import relations_as_given
from reorder_summary.readers.clusters import KnownCluster
from reorder_summary.reorder.joint.cues import gather
from reorder_summary.reorder.joint.network import Relations
from reorder_summary.reorder.joint.origins import with_origins
from reorder_summary.reorder.joint.reorderer import JointReorderer, RelateTexts
from reorder_summary.reorder.joint.situation import Situation, situation_of
from reorder_summary.reorder.joint.weights import TEXT
from reorder_summary.reorder.tracing import make_task

# A summary of ten articles that is cut down to three is less like the real thing than one of three.
CUT_DOWN_IMPORTANCE = 0.2
SHORTEST_CUT_DOWN = 3


@dataclass(frozen=True)
class Example:
    """A summary's cues, with rows and columns in its true order."""

    cues: dict[str, Floats]
    situation: Situation
    with_origins: Floats
    succession: Floats
    is_extract: bool = True
    importance: float = 1.0


def remembering(model: str | Path) -> RelateTexts:
    loaded = load_reorderer(model)
    assert isinstance(loaded, JointReorderer)
    return cache(loaded.read)


def examples_of(known: KnownCluster, read: RelateTexts) -> Iterator[Example]:
    """Each extract, and one reference for sentences that are in no article.

    An extract of dated articles is also given without the dates, and from only two or three.
    """
    whole = Collection(known.documents)
    undated = Collection(map(_without_date, whole.articles))
    for number, extract in enumerate(known.extracts):
        text = relations_as_given(list(map(str, extract)), read)
        yield _example(extract, whole, text)
        if whole.index.is_dated:
            yield _example(extract, undated, text)
            yield from _cut_down(extract, undated, text, articles=2 + number % 2)
    for reference in known.references[:1]:
        if len(reference) > 1:
            text = relations_as_given(list(map(str, reference)), read)
            yield replace(_example(reference, whole, text), is_extract=False)


def _without_date(article: Document) -> Document:
    sentences = tuple(replace(each, date=None, time=None) for each in article.sentences)
    return replace(article, sentences=sentences, date=None, time=None)


def _cut_down(
    extract: list[Sentence], collection: Collection, text: Relations, articles: int
) -> Iterator[Example]:
    """To the articles that give it the most sentences."""
    homes = [{place.article for place in collection.find(sentence)} for sentence in extract]
    main = [n for n, _ in Counter(min(each) for each in homes if each).most_common(articles)]
    kept = [number for number, each in enumerate(homes) if each.intersection(main)]
    if len(main) > 1 and len(kept) >= SHORTEST_CUT_DOWN:
        pairs = np.ix_(kept, kept)
        example = _example(
            [extract[number] for number in kept],
            Collection(collection.articles[number] for number in main),
            Relations(text.precedence[pairs], text.succession[pairs]),
        )
        yield replace(example, importance=CUT_DOWN_IMPORTANCE)


def _example(summary: list[Sentence], collection: Collection, text: Relations) -> Example:
    collection.has_warned = True
    task = make_task(summary, collection)
    return Example(
        gather(task).cues | {TEXT: text.precedence},
        situation_of(task),
        with_origins(text.precedence, task.sentences),
        text.succession,
    )
