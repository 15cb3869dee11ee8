"""Turn a caller's sentences and articles into a task."""

from __future__ import annotations

import logging
from dataclasses import replace

from reorder_summary.collection.articles import Articles, as_collection
from reorder_summary.options import DEFAULTS, Options
from reorder_summary.reorder.task import Task
from reorder_summary.types import Sentence

logger = logging.getLogger(__name__)


def make_task(sentences: list[Sentence], documents: Articles, options: Options = DEFAULTS) -> Task:
    task = Task(sentences, first=0 if options.keep_first else None, standalone=options.standalone)
    if (collection := as_collection(documents)) is None:
        return task
    places = [collection.find(sentence) for sentence in sentences]
    if (found := sum(map(bool, places))) < len(sentences) / 2 and not collection.has_warned:
        collection.has_warned = True
        logger.warning(
            "Only %d of %d sentences were found in the articles; are they the right ones? "
            "The rest are placed by their likeness to them, and by their text.",
            found,
            len(sentences),
        )
    traced = list(map(collection.traced, sentences, places))
    return replace(task, sentences=traced, cluster=collection, places=places)
