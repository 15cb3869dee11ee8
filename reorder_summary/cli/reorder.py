"""`reorder-summary reorder`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.explain import sentence_lines
from reorder_summary.cli.output import emit
from reorder_summary.cli.summaries import answer_rows, read_summary
from reorder_summary.errors import InputError, located
from reorder_summary.readers.files import STDIN, open_input
from reorder_summary.readers.rows import has_rows
from reorder_summary.registry import load_reorderer


@click.command()
@click.argument("file", default=STDIN)
@options.reorderer
@options.reorderer_settings
@options.control
@options.output
@options.resume
@options.report
def reorder(
    file: str,
    reorderer: str,
    decoder: str | None,
    max_sentences: int,
    seed: int,
    device: str,
    keep_first: bool,
    explain: bool,
    output: Path | None,
    resume: bool,
    report: Path | None,
) -> None:
    """Reorder a summary that another tool made.

    Text is answered with one sentence on each line. JSON Lines rows with `sentences` or `text`
    are answered row for row, with `sentences` in their new order and their `indices`.
    """
    options.check_resume(resume, output)
    loaded = load_reorderer(
        reorderer, seed=seed, decoder=decoder, max_sentences=max_sentences, device=device
    )

    def answer(sentences: list[Any]) -> dict[str, Any]:
        ordering = loaded.reorder(sentences, keep_first=keep_first)
        fields: dict[str, Any] = {"sentences": ordering.sentences, "indices": ordering.indices}
        if explain:
            fields["explanation"] = [placement.to_dict() for placement in ordering.explanation]
        return fields

    with open_input(file) as source:
        if has_rows(source):
            if report:
                raise InputError(f"{source.name}: --report shows one summary, not a file of rows")
            answer_rows(source, answer, output, resume)
            return
        sentences = read_summary(source)
    with located(source.name):
        ordering = loaded.reorder(sentences, keep_first=keep_first)
    emit("\n".join(sentence_lines(ordering.sentences, ordering.explanation, explain)), output)
    if report:
        from reorder_summary.report.page import render_report

        emit(render_report(sentences, loaded, indices=ordering.indices), report)
