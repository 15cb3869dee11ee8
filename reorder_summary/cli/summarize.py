"""`reorder-summary PATH...`"""

from __future__ import annotations

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import as_json, format_score
from reorder_summary.cli.each import summarize_each
from reorder_summary.cli.explain import sentence_lines
from reorder_summary.cli.metric_process import ScoreAll, scoring
from reorder_summary.cli.output import emit
from reorder_summary.eval.lambdas import DEFAULT_LAMBDA
from reorder_summary.readers.documents import read_documents
from reorder_summary.readers.files import STDIN
from reorder_summary.registry import load_reorderer
from reorder_summary.report.prose import as_markdown
from reorder_summary.types import Document

if TYPE_CHECKING:
    from reorder_summary.eval.coherence import Coherence, CoherenceScore
    from reorder_summary.pipeline import Summary


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@options.summary_settings("coverage")
@options.polish
@click.option("--each", is_flag=True, help="One summary for each subfolder or row, as JSON Lines.")
@options.reorderer
@options.reorderer_settings
@options.control
@click.option(
    "--lambda",
    "lambda_",
    type=options.lambda_value,
    metavar="L",
    default=DEFAULT_LAMBDA,
    help="Weight of shared entities in the coherence score, from 0 to 1.",
)
@options.metric_settings
@options.formats("text", "paragraph", "markdown", "json")
@options.output
@options.resume
@options.report
def summarize(
    paths: tuple[str, ...],
    each: bool,
    reorderer: str,
    explain: bool,
    lambda_: float,
    output_format: str,
    output: Path | None,
    resume: bool,
    report: Path | None,
    **settings: Any,
) -> None:
    """Summarise and reorder articles (the default command).

    PATH is a folder, a file, or - for standard input.
    """
    _check_together(each, explain, output_format, resume, report)
    options.check_resume(resume, output)
    reading = _take(settings, "strict", "text_field", "abbreviations")
    metric_settings = _take(settings, "spacy_model", "vectors", "drop_stop_words")
    # Loading the metric takes longer than the summary does, and prose does not need it.
    metric = cache(partial(_load_metric, metric_settings))
    only_scores = output_format in ("text", "json") and not (each or report)
    apart = only_scores and reorderer != "similarity" and not any(metric_settings.values())
    score_all = click.get_current_context().with_resource(scoring(metric, apart))
    from reorder_summary.pipeline import summarize_documents

    documents = [] if each else read_documents(paths or STDIN, **reading)
    loaded = load_reorderer(
        reorderer,
        metric=metric() if reorderer == "similarity" else None,
        lambda_=lambda_,
        **_take(settings, "seed", "decoder", "max_sentences", "device"),
    )

    def make(documents: list[Document]) -> Summary:
        return summarize_documents(documents, reorderer=loaded, **settings)

    if each:

        def answer(documents: list[Document]) -> dict[str, Any]:
            return _fields(make(documents), score_all, lambda_, explain)

        metric()
        summarize_each(paths or (STDIN,), reading, answer, output, resume)
        return
    summary = make(documents)
    if output_format == "json":
        emit(as_json(_fields(summary, score_all, lambda_, explain), indent=2), output)
    elif output_format == "text":
        emit(_scored_text(summary, score_all, lambda_, explain), output)
    else:
        emit(
            as_markdown(summary.sentences) if output_format == "markdown" else summary.text, output
        )
    if report:
        from reorder_summary.report.page import render_report

        page = render_report(
            summary.extracted,
            loaded,
            indices=summary.indices,
            metric=metric(),
            lambda_=lambda_,
            documents=documents,
            revised=[sentence.revised for sentence in summary.sentences],
            explanation=summary.explanation,
        )
        emit(page, report)


def _load_metric(settings: dict[str, Any]) -> Coherence:
    from reorder_summary.eval.coherence import Coherence

    return Coherence(**settings)


def _take(settings: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: settings.pop(name) for name in names}


def _check_together(
    each: bool, explain: bool, form: str, resume: bool, report: Path | None
) -> None:
    if resume and not each:
        raise click.UsageError("--resume goes with --each")
    if each and (report or (options.was_given("output_format") and form != "json")):
        raise click.UsageError("--each writes JSON Lines, so --report and --format do not apply")
    if explain and form in ("paragraph", "markdown"):
        raise click.UsageError("--explain needs --format text or json")


def _before_and_after(summary: Summary, score_all: ScoreAll) -> list[CoherenceScore]:
    return score_all([[s.text for s in each] for each in (summary.extracted, summary.sentences)])


def _fields(summary: Summary, score_all: ScoreAll, lambda_: float, explain: bool) -> dict[str, Any]:
    before, after = _before_and_after(summary, score_all)
    own = summary.to_dict()
    return {
        "sentences": own["sentences"],
        "coherence": after.to_dict(lambda_),
        "coherence_before": before.to_dict(lambda_),
        **{name: own[name] for name in ("summarizer", "reorderer", "text")},
        **({"explanation": own["explanation"]} if explain else {}),
    }


def _scored_text(summary: Summary, score_all: ScoreAll, lambda_: float, explain: bool) -> str:
    before, after = _before_and_after(summary, score_all)
    texts = [sentence.revised or sentence.text for sentence in summary.sentences]
    return "\n".join(
        [
            *sentence_lines(texts, summary.explanation, explain),
            f"\nCoherence (λ = {lambda_:g}): {format_score(before.at(lambda_))} before, "
            f"{format_score(after.at(lambda_))} after {summary.reorderer}",
            f"Signature: {after.signature}",
        ]
    )
