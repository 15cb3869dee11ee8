"""`reorder-summary reorder`: reorder a summary that another tool made."""

from __future__ import annotations

import logging
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.batches import answer_rows
from reorder_summary.cli.console import notices_so_far
from reorder_summary.cli.files import check_destinations, emit, read_summary
from reorder_summary.collection.articles import Collection, as_collection
from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import find_language
from reorder_summary.limits import check_report_size
from reorder_summary.options import Options
from reorder_summary.readers.clusters import usable_documents
from reorder_summary.readers.documents import read_chosen
from reorder_summary.readers.files import STDIN, PathName, files_read, is_folder, open_input
from reorder_summary.readers.rows import Row, has_rows
from reorder_summary.reorder.base import reorder_with
from reorder_summary.reorder.registry import reorderer_for
from reorder_summary.report.prose import sentence_lines

logger = logging.getLogger(__name__)


@click.command()
@click.argument("file", default=STDIN)
@click.option(
    "--sources",
    metavar="PATH",
    multiple=True,
    help="The articles that the sentences came from. May be repeated.",
)
@click.option("--cautious", is_flag=True, help="Keep an order that the model finds plausible.")
@click.option("--standalone", is_flag=True, help="Put each reference after what it refers to.")
@options.polish
@options.reorderer
@options.reorderer_settings
@options.control
@options.text_field
@options.abbreviations
@options.language
@options.output
@options.resume
@options.report
@options.score
@options.commercial
@options.all_notices
def reorder(
    file: str,
    sources: tuple[str, ...],
    explain: bool,
    score: bool | None,
    output: Path | None,
    resume: bool,
    report: Path | None,
    **given: Any,
) -> None:
    """Reorder a summary that another tool made.

    Text is answered with one sentence on each line. JSON Lines rows with `sentences` or `text`,
    and perhaps `documents`, are answered row for row, with `sentences` in their new order and
    their `indices`.
    """
    if file == STDIN and STDIN in sources:
        raise click.UsageError("standard input cannot hold both the summary and its --sources")
    chosen = options.take_options(given)
    check_destinations()
    shared = _read_sources(sources, file, chosen)
    if chosen.language is None and shared and not shared.language.is_english:
        chosen = replace(chosen, language=shared.language.code)
    code = find_language(chosen.language).code
    loaded = reorderer_for(chosen).for_language(code)

    def answer(sentences: list[Any], row: Row) -> dict[str, Any]:
        collection = as_collection(usable_documents(row, chosen)) or shared
        ordering = reorder_with(loaded, sentences, collection, chosen)
        fields: dict[str, Any] = {"sentences": ordering.sentences, "indices": ordering.indices}
        if collection:
            mismatches = (placement.mismatch for placement in ordering.explanation)
            fields["mismatches"] = [each and each.to_dict() for each in mismatches]
        if chosen.polish:
            fields["revised"] = _polished(ordering.sentences, collection)
        if explain:
            fields["explanation"] = [placement.to_dict() for placement in ordering.explanation]
        return fields

    with open_input(file) as source:
        if has_rows(source):
            if report:
                raise InputError(f"{source.name}: --report shows one summary, not a file of rows")
            answer_rows(source, answer, output, resume, chosen, loaded.is_thread_safe)
            return
        sentences = read_summary(source, chosen.abbreviations, chosen.language)
    if loaded.name == "cues" and shared is None:
        logger.warning("Other languages are ordered by their articles alone; give --sources.")
    with located(source.name):
        check_report_size(len(sentences) if report else 0)
        ordering = reorder_with(loaded, sentences, shared, chosen)
        revised = _polished(ordering.sentences, shared) if chosen.polish else None
    for number, placement in enumerate(ordering.explanation, start=1):
        if placement.mismatch:
            logger.warning("Sentence %d of the result: %s.", number, placement.mismatch.note)
    lines = sentence_lines(revised or ordering.sentences, ordering.explanation, explain)
    emit("\n".join(lines), output)
    if report:
        from reorder_summary.report.page import render_report

        page = render_report(
            sentences,
            loaded,
            indices=ordering.indices,
            documents=shared,
            revised=revised,
            explanation=ordering.explanation,
            score=score if find_language(code).is_english else False,
            notices=notices_so_far(),
        )
        emit(page, report)


def _read_sources(paths: tuple[str, ...], summary: str, chosen: Options) -> Collection | None:
    """One at a time, so that a path with nothing to read is an error even among good ones."""
    own = Options(abbreviations=chosen.abbreviations, language=chosen.language)
    read = [read_chosen(_without(summary, path), own) for path in dict.fromkeys(paths)]
    return as_collection([document for documents in read for document in documents])


def _without(summary: str, path: str) -> list[PathName]:
    """A summary that is kept beside its articles must not vouch for itself."""
    if not (is_folder(path) and os.path.isfile(summary)):
        return [path]
    found = list(files_read([path]))
    others = [each for each in found if not os.path.samefile(each, summary)]
    if found and not others:
        raise InputError(f"{path}: it holds the summary, and no articles")
    return others if others != found else [path]


def _polished(sentences: list[Any], collection: Collection | None) -> list[str]:
    from reorder_summary.pipeline import polish

    if collection is None:
        raise InputError("--polish needs the articles; give --sources, or `documents` on each row")
    return polish(sentences, collection)
