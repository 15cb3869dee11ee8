"""The input of `table`: clusters to summarise, or summaries that are made already."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from reorder_summary.cli.console import tracked
from reorder_summary.cli.options import was_given
from reorder_summary.collection.articles import Collection
from reorder_summary.errors import InputError, located
from reorder_summary.options import Options
from reorder_summary.readers.clusters import (
    cluster_documents,
    is_cluster,
    reference_texts,
    usable_documents,
)
from reorder_summary.readers.documents import read_chosen
from reorder_summary.readers.files import InputFile, open_input
from reorder_summary.readers.folders import find_clusters, is_folder
from reorder_summary.readers.formats.multi_news import clean_summary
from reorder_summary.readers.rows import SUMMARY_FIELDS, Row, has_rows, read_rows
from reorder_summary.types import Document

logger = logging.getLogger(__name__)

Report = Callable[[str, float], None]

_PICKING_OPTIONS = ("words", "sentences", "characters", "ratio", "query", "standalone")
# DUC's d30001t is the cluster of the reference D30001.M.100.T.A.
_DUC_ID = re.compile(r"(d\d{4,5})t?(?:\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Grouping:
    by: str | None
    cluster_field: str | None
    references: str | None

    def fields(self, row: Row, *reference_fields: str) -> dict[str, Any]:
        cluster = self._cluster(row)
        with located(row.location):
            if self.by and row.get(self.by) is None:
                raise InputError(f"--by {self.by}: the row has {', '.join(row.fields):.200}")
            own = row.get("references", "reference", *reference_fields)
            references = self._listed.get(_joined_by(cluster), []) or reference_texts(own)
        return {
            "group": row.get(self.by) if self.by else None,
            "cluster": cluster if self.by or self.cluster_field else None,
            "references": list(map(clean_summary, references)),
        }

    def _cluster(self, row: Row) -> object:
        if self.cluster_field and row.get(self.cluster_field) is None:
            raise InputError(f"{row.location}: it has no `{self.cluster_field}`")
        return row.get(self.cluster_field or "cluster", "cluster_id", "doc_id", "id")

    @cached_property
    def _listed(self) -> dict[str, list[str]]:
        listed: defaultdict[str, list[str]] = defaultdict(list)
        if self.references:
            with open_input(self.references) as file:
                for row in read_rows(file, (*SUMMARY_FIELDS, "reference"), clusters=True):
                    if (
                        cluster := row.get(self.cluster_field or "cluster", "cluster", "id")
                    ) is None:
                        raise InputError(
                            f"{row.location}: a reference needs a `cluster` or an `id`"
                        )
                    several = reference_texts(row.get("references", "reference"))
                    listed[_joined_by(cluster)] += several or [" ".join(map(str, row.sentences()))]
        return listed


def _joined_by(cluster: object) -> str:
    duc = _DUC_ID.fullmatch(str(cluster))
    return duc[1].lower() if duc else str(cluster)


class TableInput:
    def __init__(
        self, path: str, grouping: Grouping, chosen: Options, summarizers: Sequence[str]
    ) -> None:
        self._summarizers = summarizers
        self._path = path
        self._grouping = grouping
        self._chosen = replace(chosen, reorderer="original")
        self._has_summarised = False

    def entries(self, report: Report) -> Iterator[dict[str, Any]]:
        total = referenced = 0
        read = self._from_folders if is_folder(self._path) else self._from_rows
        for entry in read(report):
            total += 1
            referenced += bool(entry["references"])
            yield entry
        if referenced < total and (referenced or self._grouping.references):
            logger.warning(
                "Only %d of %d summaries have references; ROUGE is their mean.", referenced, total
            )

    def how_summarised(self) -> dict[str, object]:
        """For the signature, once the entries have been read."""
        if not self._has_summarised:
            return {"summarizer": "none"}
        return {
            "summarizer": ",".join(self._summarizers),
            "budget": self._chosen.budget,
            "query": self._chosen.query,
            "standalone": "yes" if self._chosen.standalone else None,
        }

    def _from_folders(self, report: Report) -> Iterator[dict[str, Any]]:
        for folder in tracked(find_clusters(Path(self._path)), "Clusters", report):
            fields = self._grouping.fields(Row({"id": folder.resolve().name}, str(folder)))
            yield from self._summarised(fields, read_chosen(folder, self._chosen), str(folder))

    def _from_rows(self, report: Report) -> Iterator[dict[str, Any]]:
        text_field, abbreviations = self._chosen.text_field, self._chosen.abbreviations
        names, fields = (text_field,) if text_field else SUMMARY_FIELDS, self._grouping.fields
        with open_input(self._path) as file:
            rows = list(_rows(file, names))
        if not text_field and rows and all(map(is_cluster, rows)):
            for row in tracked(rows, "Clusters", report):
                documents = cluster_documents(row, self._chosen)
                yield from self._summarised(fields(row, "summary"), documents, row.location)
            return
        unused = ["--summarizer"] * was_given("summarizers")
        if unused := unused + [f"--{name}" for name in _PICKING_OPTIONS if was_given(name)]:
            raise InputError(f"{file.name}: it holds summaries, so {unused[0]} does not apply")
        entries = [fields(row) | {"sentences": row.sentences(names, abbreviations)} for row in rows]
        if not any(len(entry["sentences"]) > 1 for entry in entries):
            raise InputError(f"{file.name}: no summary has two or more sentences")
        for row, entry in zip(tracked(rows, "Summaries", report), entries, strict=True):
            yield entry | {"documents": usable_documents(row, self._chosen)}

    def _summarised(
        self, fields: dict[str, Any], documents: list[Document], location: str
    ) -> list[dict[str, Any]]:
        """An entry for each summariser. Several are groups, and their cluster pairs them."""
        from reorder_summary.pipeline import summarize

        self._has_summarised = True
        cluster, entries = fields["cluster"], []
        with located(location):
            collection = Collection(documents)
            for name in self._summarizers:
                sentences = summarize(collection, replace(self._chosen, summarizer=name)).sentences
                entry = fields | {"sentences": sentences, "documents": collection}
                if len(self._summarizers) > 1:
                    entry |= {"group": name, "cluster": location if cluster is None else cluster}
                entries.append(entry)
        return entries


def _rows(file: InputFile, text_fields: Sequence[str]) -> Iterator[Row]:
    """A file that is not made of rows has a summary on each line."""
    if has_rows(file):
        yield from read_rows(file, (*text_fields, "document"), clusters=True)
        return
    for number, line in enumerate(file.lines(), start=1):
        if line.strip():
            yield Row({text_fields[0]: clean_summary(line)}, f"{file.name}, line {number}")
