"""`reorder-summary PATH...`"""

from __future__ import annotations

from dataclasses import replace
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
from reorder_summary.collection.articles import Collection
from reorder_summary.licensing import is_commercial
from reorder_summary.options import COVERAGE, DEFAULT_LAMBDA, Options
from reorder_summary.readers.documents import read_chosen
from reorder_summary.readers.files import STDIN
from reorder_summary.registry import reorderer_for
from reorder_summary.report.prose import as_markdown
from reorder_summary.types import Document

if TYPE_CHECKING:
    from reorder_summary.eval.coherence import Coherence, CoherenceScore
    from reorder_summary.pipeline import Summary


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@options.summary_settings(COVERAGE)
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
@options.score
@options.commercial
@options.formats("text", "paragraph", "markdown", "json")
@options.output
@options.resume
@options.report
def summarize(
    paths: tuple[str, ...],
    each: bool,
    explain: bool,
    score: bool | None,
    output_format: str,
    output: Path | None,
    resume: bool,
    report: Path | None,
    **given: Any,
) -> None:
    """Summarise and reorder articles (the default command).

    PATH is a folder, a file, or - for standard input.
    """
    _check_together(each, explain, output_format, resume, report)
    options.check_resume(resume, output)
    chosen = options.take_options(given)
    score = options.wants_score(score, chosen)
    # Loading the metric takes longer than the summary does, and prose does not need it.
    metric = cache(partial(_load_metric, chosen))
    score_all = None
    if score and (each or output_format in ("text", "json")):
        apart = not (each or report or is_commercial()) and _only_scores_by_default(chosen)
        score_all = click.get_current_context().with_resource(scoring(metric, apart))
    from reorder_summary import pipeline

    documents = [] if each else read_chosen(paths or STDIN, chosen)
    loaded = reorderer_for(chosen, metric() if chosen.reorderer == "similarity" else None)
    chosen = replace(chosen, reorderer=loaded)
    if score and (each or report):
        metric()  # so that a fault in it shows before anything is written
    if each:

        def answer(documents: list[Document]) -> dict[str, Any]:
            summary = pipeline.summarize(Collection(documents), chosen)
            return _fields(summary, score_all, chosen.lambda_, explain)

        summarize_each(paths or (STDIN,), chosen, answer, output, resume)
        return
    collection = Collection(documents)
    summary = pipeline.summarize(collection, chosen)
    if output_format == "json":
        emit(as_json(_fields(summary, score_all, chosen.lambda_, explain), indent=2), output)
    elif output_format == "text":
        emit(_lines(summary, score_all, chosen.lambda_, explain), output)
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
            metric=metric() if score else None,
            lambda_=chosen.lambda_,
            documents=collection,
            revised=[sentence.revised for sentence in summary.sentences],
            explanation=summary.explanation,
            score=score,
        )
        emit(page, report)


def _load_metric(chosen: Options) -> Coherence:
    from reorder_summary.eval.coherence import metric_for

    return metric_for(chosen)


def _only_scores_by_default(chosen: Options) -> bool:
    """The metric is the default one, and the reorderer does not need it."""
    is_changed = chosen.spacy_model or chosen.vectors or chosen.drop_stop_words
    return not is_changed and chosen.reorderer != "similarity"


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


def _fields(
    summary: Summary, score_all: ScoreAll | None, lambda_: float, explain: bool
) -> dict[str, Any]:
    own, scores = summary.to_dict(), {}
    if score_all:
        before, after = _before_and_after(summary, score_all)
        scores = {"coherence": after.to_dict(lambda_), "coherence_before": before.to_dict(lambda_)}
    return {
        "sentences": own["sentences"],
        **scores,
        **{name: own[name] for name in ("summarizer", "reorderer", "text")},
        **({"explanation": own["explanation"]} if explain else {}),
    }


def _lines(summary: Summary, score_all: ScoreAll | None, lambda_: float, explain: bool) -> str:
    texts = [sentence.revised or sentence.text for sentence in summary.sentences]
    lines = list(sentence_lines(texts, summary.explanation, explain))
    if score_all:
        before, after = _before_and_after(summary, score_all)
        lines.append(
            f"\nCoherence (λ = {lambda_:g}): {format_score(before.at(lambda_))} before, "
            f"{format_score(after.at(lambda_))} after {summary.reorderer}"
        )
        lines.append(f"Signature: {after.signature}")
    return "\n".join(lines)
