"""`--each`: one summary for each subfolder, or for each row of a file of clusters."""

from __future__ import annotations

import json
import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reorder_summary.cli.console import as_json, progress_bars, tracked
from reorder_summary.cli.files import digest_of
from reorder_summary.cli.output import write_rows
from reorder_summary.cli.summaries import count_lines, describe_job
from reorder_summary.collection.articles import Collection
from reorder_summary.errors import InputError, located
from reorder_summary.options import Options
from reorder_summary.readers.clusters import cluster_documents
from reorder_summary.readers.documents import read_chosen
from reorder_summary.readers.files import open_input
from reorder_summary.readers.folders import find_clusters, is_folder, subfolders, visible_entries
from reorder_summary.readers.rows import ARTICLE_FIELDS, Row, has_rows, read_rows
from reorder_summary.report.prose import markdown_heading, markdown_text
from reorder_summary.text.terminal import show_controls
from reorder_summary.types import Document

if TYPE_CHECKING:
    from reorder_summary.cli.results import Presenter, Result

logger = logging.getLogger(__name__)


class _Folder(Row):
    """Its fields stand for its files, so that a resumed run can tell if they have changed."""


@dataclass(frozen=True)
class Layout:
    presenter: Presenter
    form: str

    def entry(
        self,
        kept: dict[str, Any],
        result: Result | InputError,
        collection: Collection | None = None,
    ) -> str:
        """One line, even for prose, so that a stopped run can tell how far it got."""
        if self.form == "json":
            return as_json(
                kept
                | (
                    {"error": str(result)}
                    if isinstance(result, InputError)
                    else self.presenter.fields(result)
                )
            )
        name = " ".join(str(Row(kept, "").get("id")).split())
        is_markdown = self.form == "markdown"
        if isinstance(result, InputError):
            body = f"No summary: {markdown_text(str(result)) if is_markdown else result}"
        else:
            body = self.presenter.text(result, collection, self.form, level=3)
        heading = markdown_heading(name, 2) + "\n" if is_markdown else name
        return json.dumps(show_controls(f"{heading}\n{body}\n"))

    def unpacked(self, entry: str) -> str:
        return entry if self.form == "json" else str(json.loads(entry))


def suggest_each(paths: Sequence[str]) -> None:
    """Say so if the input is mostly subfolders, which may be clusters on different subjects."""
    if len(paths) == 1 and is_folder(paths[0]):
        count = len(subfolders(folder := Path(paths[0])))
        if count > 1 and 2 * count >= len(visible_entries(folder)):
            logger.warning(
                "The %d folders in %s are summarised as one. For a summary of each, add --each.",
                count,
                folder,
            )


def summarize_each(
    paths: Sequence[str],
    chosen: Options,
    answer: Callable[[list[Document]], tuple[Result, Collection | None]],
    layout: Layout,
    output: Path | None,
    resume: bool,
) -> None:
    """A cluster that fails gets a row with `error`, and the command fails once all are done."""
    failures = 0

    def answer_cluster(row: Row) -> str:
        nonlocal failures
        kept = _passed_through(row, chosen.text_field)
        try:
            documents = _documents(row, chosen)
            with located(row.location):
                return layout.entry(kept, *answer(documents))
        except InputError as error:
            if chosen.strict:
                raise
            failures += 1
            logger.warning("No summary for %s", error)
            return layout.entry(kept, error)

    with progress_bars(hidden=output is None and sys.stdout.isatty()) as report:
        rows = (row for path in paths for row in _clusters(path, chosen.text_field, report))
        if output is None:
            for row in rows:
                click.echo(layout.unpacked(answer_cluster(row)))
        else:
            write_rows(
                rows, answer_cluster, output, describe_job(), resume=resume, unpack=layout.unpacked
            )
    if failures:
        raise InputError(f"{failures} of the clusters have no summary; their entries say why")


def _clusters(path: str, text_field: str | None, report: Callable[..., None]) -> Iterator[Row]:
    if is_folder(path):
        for folder in tracked(find_clusters(Path(path)), "Clusters", report):
            yield _Folder({"id": folder.resolve().name, "files": digest_of(folder)}, str(folder))
        return
    expected, done = count_lines(path), 0
    with open_input(path) as file:
        if not has_rows(file):
            raise InputError(f"{file.name}: --each needs a folder of folders, or a file of rows")
        fields = (text_field,) if text_field else ARTICLE_FIELDS
        for done, row in enumerate(read_rows(file, fields, clusters=True, lenient=True), start=1):
            yield row
            report("Clusters", done / expected if expected else None, f"{done:,}")
    if not done:
        raise InputError(f"{file.name}: it holds no rows")


def _documents(row: Row, chosen: Options) -> list[Document]:
    if row.error:
        raise row.error
    if isinstance(row, _Folder):
        return read_chosen(row.location, chosen)
    return cluster_documents(row, chosen)


def _passed_through(row: Row, text_field: str | None) -> dict[str, Any]:
    """All but the articles, which would dwarf the summary."""
    if isinstance(row, _Folder):
        return {"id": row.fields["id"]}
    bulk = ("documents", "articles", "sentences", *([text_field] if text_field else ARTICLE_FIELDS))
    dropped = set(map(row.name_of, bulk))
    kept = {name: value for name, value in row.fields.items() if name not in dropped}
    return kept if row.name_of("id") else {"id": row.location} | kept
