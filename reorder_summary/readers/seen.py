"""Read what the reader has already: articles, or the JSON of an earlier run."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from reorder_summary.errors import InputError, located
from reorder_summary.limits import LARGEST_FILE
from reorder_summary.options import Options
from reorder_summary.readers.documents import read_chosen
from reorder_summary.readers.files import files_read
from reorder_summary.readers.objects import as_documents
from reorder_summary.types import Document, Sentence


@dataclass
class Seen:
    """What the reader has read already."""

    documents: list[Document] = field(default_factory=list)
    digests: set[str] = field(default_factory=set)
    """Of the articles that an earlier brief was made from."""

    def add_result(self, result: Mapping[str, Any]) -> None:
        """Take in the JSON of an earlier run."""
        try:
            for story in result.get("stories", [result]):
                self.documents += _as_articles(story)
                self.digests |= {article["digest"] for article in story.get("articles", ())}
        except (AttributeError, KeyError, TypeError) as error:
            raise InputError(f"this is not the whole JSON of an earlier run ({error!r})") from None


def _as_articles(summary: Mapping[str, Any]) -> list[Document]:
    """Its sentences, by the article that they came from, since a summary may tell many stories."""
    found: defaultdict[tuple[Any, Any], list[Sentence]] = defaultdict(list)
    for each in summary["sentences"]:
        found[each.get("source"), each.get("date")].append(Sentence(each["text"]))
    return [Document(tuple(own), source, date) for (source, date), own in found.items()]


def is_result(value: Any) -> bool:
    """A summary or a story, or the JSON of a run."""
    if isinstance(value, Mapping):
        return "stories" in value or {"sentences", "summarizer"} <= value.keys()
    return hasattr(value, "extracted")


def read_seen(paths: Iterable[str], options: Options) -> Seen:
    """From the paths that `--seen` names."""
    seen = Seen()
    for path in paths:
        if (result := _result_in(Path(path))) is not None:
            with located(path):
                seen.add_result(result)
        elif any(files_read([path])) or not os.access(path, os.R_OK):  # a first day has none
            seen.documents += read_chosen(path, options, for_stories=True)
    return seen


def as_seen(given: Any, options: Options) -> Seen:
    """From articles and earlier results, or from one such result."""
    if isinstance(given, Seen):
        return given
    seen, articles = Seen(), []
    is_one = is_result(given)
    is_list = isinstance(given, list | tuple)
    for item in [given] if is_one else given if is_list else ():
        if is_result(item):
            seen.add_result(item if isinstance(item, Mapping) else item.to_dict())
        else:
            articles.append(item)
    if articles or not (is_one or is_list):
        with located("seen"):
            seen.documents += as_documents(articles or given, replace(options, strict=False))
    return seen


def _result_in(path: Path) -> Mapping[str, Any] | None:
    if not path.is_file() or path.stat().st_size > LARGEST_FILE:
        return None
    try:
        value = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return None  # the readers of articles will say what it is
    return value if is_result(value) else None
