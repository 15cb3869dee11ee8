"""Reorder what sumy or summa returned, in one call."""

from __future__ import annotations

from functools import partial
from typing import Any, TypeVar

from reorder_summary.collection.articles import Articles
from reorder_summary.languages.known import split_sentences
from reorder_summary.options import ReordererSpec
from reorder_summary.readers.sentences import as_list
from reorder_summary.registry import shared_reorderer

Result = TypeVar("Result", str, list[Any], tuple[Any, ...])


def in_reading_order(
    result: Result,
    reorderer: ReordererSpec | None = None,
    *,
    documents: Articles = None,
    cautious: bool = False,
) -> Result:
    """Give back a summariser's result in the form that it came in.

    That is sumy's tuple, or summa's string, list, or list of (sentence, score). `documents` are
    the articles that it summarised.
    """
    order = partial(shared_reorderer(reorderer).order, documents=documents, cautious=cautious)
    if isinstance(result, str):
        # summa puts each sentence on a line of its own.
        lines = [line for line in result.splitlines() if line.strip()]
        joint, parts = ("\n", lines) if len(lines) > 1 else (" ", split_sentences(result))
        return joint.join(parts[index] for index in order(parts))
    items = as_list(result)
    indices = order([item[0] if isinstance(item, tuple) else item for item in items])
    reordered = [items[index] for index in indices]
    return tuple(reordered) if isinstance(result, tuple) else reordered
