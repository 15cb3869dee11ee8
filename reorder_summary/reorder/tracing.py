"""Turn a caller's sentences and articles into a task."""

from __future__ import annotations

import logging
from collections.abc import Iterable

from reorder_summary.limits import check_sentence_count
from reorder_summary.readers.objects import as_documents
from reorder_summary.reorder.task import Task
from reorder_summary.text.matching import Cluster
from reorder_summary.types import Sentence

logger = logging.getLogger(__name__)

Articles = Iterable[object] | Cluster | None
"""Anything that `as_documents` takes, or articles that have been indexed already."""


def as_cluster(documents: Articles) -> Cluster | None:
    if documents is None or isinstance(documents, Cluster):
        return documents
    converted = as_documents(documents)
    check_sentence_count(sum(len(document.sentences) for document in converted))
    return Cluster(converted) if any(document.sentences for document in converted) else None


def make_task(
    sentences: list[Sentence],
    documents: Articles,
    keep_first: bool = False,
    cautious: bool = False,
    standalone: bool = False,
) -> Task:
    first = 0 if keep_first else None
    ranks = range(len(sentences)) if cautious else None
    if (cluster := as_cluster(documents)) is None:
        return Task(sentences, first=first, input_ranks=ranks, standalone=standalone)
    places = [cluster.find(sentence) for sentence in sentences]
    if (found := sum(map(bool, places))) < len(sentences) / 2 and not cluster.has_warned:
        cluster.has_warned = True
        logger.warning(
            "Only %d of %d sentences were found in the articles; are they the right ones? "
            "The rest are placed by their likeness to them, and by their text.",
            found,
            len(sentences),
        )
    return Task(
        list(map(cluster.traced, sentences, places)), cluster, places, first, ranks, standalone
    )
