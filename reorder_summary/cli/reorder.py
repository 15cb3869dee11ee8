"""`reorder-summary reorder`: reorder a summary that another tool made."""

from __future__ import annotations

import logging
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.batches import answer_rows
from reorder_summary.cli.console import notices_so_far
from reorder_summary.cli.files import check_destinations, emit, read_summary
from reorder_summary.collection.articles import Collection, as_collection
from reorder_summary.errors import InputError, check_report_size, located
from reorder_summary.languages.known import find_language
from reorder_summary.options import Options
from reorder_summary.readers.documents import read_chosen, usable_documents
from reorder_summary.readers.files import STDIN, PathName, files_read, is_folder, open_input
from reorder_summary.readers.rows import Row, has_rows
from reorder_summary.reorder.base import Ordering, Reorderer, reorder_with
from reorder_summary.reorder.registry import reorderer_for
from reorder_summary.report.prose import added_lines, dropped_lines, sentence_lines

if TYPE_CHECKING:
    from reorder_summary.editing import EditedSummary

logger = logging.getLogger(__name__)


@click.command()
@click.argument("file", default=STDIN)
@click.option(
    "--sources",
    metavar="PATH",
    multiple=True,
    help="The articles that the sentences came from. May be repeated.",
)
@click.option(
    "--edit",
    is_flag=True,
    help="Also drop sentences that spoil it, and bring in from the articles what the rest need.",
)
@click.option(
    "--words", type=options.POSITIVE, help="Budget for --edit.  [default: the summary's length]"
)
@options.llm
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
    edit: bool,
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
    their `indices`. With --edit, a row also says what was `dropped` and `added`.
    """
    if file == STDIN and STDIN in sources:
        raise click.UsageError("standard input cannot hold both the summary and its --sources")
    chosen = options.take_options(given | {"explain": explain or report is not None})
    _check_together(edit, chosen)
    check_destinations()
    shared = _read_sources(sources, file, chosen)
    if chosen.language is None and shared and not shared.language.is_english:
        chosen = replace(chosen, language=shared.language.code)
    code = find_language(chosen.language).code
    loaded = reorderer_for(chosen).for_language(code)

    def answer(sentences: list[Any], row: Row) -> dict[str, Any]:
        collection = as_collection(usable_documents(row, chosen)) or shared
        result, revised = _arranged(sentences, collection, loaded, chosen, edit)
        fields: dict[str, Any] = {"sentences": result.sentences, "indices": result.indices}
        if not isinstance(result, Ordering):
            fields["dropped"] = [each.to_dict() for each in result.dropped]
            fields["added"] = [each.to_dict() for each in result.added]
        if collection:
            mismatches = (placement.mismatch for placement in result.explanation)
            fields["mismatches"] = [each and each.to_dict() for each in mismatches]
        if chosen.polish:
            fields["revised"] = revised
        if explain:
            fields["explanation"] = [placement.to_dict() for placement in result.explanation]
        return fields

    with open_input(file) as source:
        if has_rows(source):
            if report:
                raise InputError(f"{source.name}: --report shows one summary, not a file of rows")
            # The user's model is asked one thing at a time.
            parallel = loaded.is_thread_safe and chosen.llm is None
            answer_rows(source, answer, output, resume, chosen, parallel)
            return
        sentences = read_summary(source, chosen.abbreviations, chosen.language)
    if loaded.name == "cues" and shared is None and chosen.llm is None:
        logger.warning("Other languages are ordered by their articles alone; give --sources.")
    with located(source.name):
        check_report_size(len(sentences) if report else 0)
        result, revised = _arranged(sentences, shared, loaded, chosen, edit)
    for number, placement in enumerate(result.explanation, start=1):
        if placement.mismatch:
            logger.warning("Sentence %d of the result: %s.", number, placement.mismatch.note)
    lines = list(sentence_lines(revised or result.sentences, result.explanation, explain))
    edited = None if isinstance(result, Ordering) else result
    if edited and explain and edited.dropped:
        lines += ["", *dropped_lines(edited)]
    elif edited and not explain:
        # These are not warnings, which would be counted instead of shown if there were many.
        for line in (*dropped_lines(edited), *added_lines(edited)):
            logger.info("%s", line)
    emit("\n".join(lines), output)
    if report:
        from reorder_summary.report.page import render_report

        page = render_report(
            sentences,
            loaded,
            indices=result.indices if isinstance(result, Ordering) else None,
            edited=edited,
            documents=shared,
            revised=revised,
            explanation=result.explanation,
            score=score if find_language(code).is_english else False,
            notices=notices_so_far(),
        )
        emit(page, report)


def _check_together(edit: bool, chosen: Options) -> None:
    for name in ("words", "llm"):
        if not edit and options.was_given(name):
            raise click.UsageError(f"--{name} goes with --edit; without it, every sentence is kept")
    if edit and chosen.cautious:
        raise click.UsageError("--edit keeps an order that has no fault already; drop --cautious")


def _arranged(
    sentences: list[Any],
    collection: Collection | None,
    reorderer: Reorderer,
    chosen: Options,
    edit: bool,
) -> tuple[Ordering[Any] | EditedSummary, list[str] | None]:
    """The result, and its sentences after polishing if that was asked for."""
    if chosen.polish and collection is None:
        raise InputError("--polish needs the articles; give --sources, or `documents` on each row")
    if edit:
        from reorder_summary import editing

        chosen = replace(chosen, reorderer=reorderer)
        edited = editing.edit(sentences, collection, chosen)
        return edited, edited.revised
    ordering = reorder_with(reorderer, sentences, collection, chosen)
    if not chosen.polish:
        return ordering, None
    from reorder_summary.pipeline import polish

    return ordering, polish(ordering.sentences, collection)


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
