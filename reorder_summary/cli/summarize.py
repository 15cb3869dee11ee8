"""`reorder-summary PATH...`"""

from __future__ import annotations

from pathlib import Path

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import as_json, format_score
from reorder_summary.cli.explain import sentence_lines
from reorder_summary.cli.output import emit
from reorder_summary.eval.lambdas import DEFAULT_LAMBDA
from reorder_summary.readers.documents import read_documents
from reorder_summary.readers.files import STDIN
from reorder_summary.registry import load_reorderer


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@options.summary_settings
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
@options.output_format
@options.output
@options.report
def summarize(
    paths: tuple[str, ...],
    summarizer: str,
    words: int | None,
    sentences: int | None,
    ratio: float | None,
    reorderer: str,
    decoder: str | None,
    max_sentences: int,
    seed: int,
    device: str,
    keep_first: bool,
    explain: bool,
    lambda_: float,
    spacy_model: str | None,
    vectors: str | None,
    drop_stop_words: bool,
    strict: bool,
    text_field: str | None,
    output_format: str,
    output: Path | None,
    report: Path | None,
) -> None:
    """Summarise and reorder articles (the default command).

    PATH is a folder, a file, or - for standard input.
    """
    from reorder_summary.eval.coherence import Coherence
    from reorder_summary.pipeline import summarize_documents

    documents = read_documents(paths or STDIN, strict=strict, text_field=text_field)
    metric = Coherence(spacy_model, vectors, drop_stop_words=drop_stop_words)
    loaded = load_reorderer(
        reorderer,
        seed=seed,
        decoder=decoder,
        max_sentences=max_sentences,
        metric=metric,
        lambda_=lambda_,
        device=device,
    )
    summary = summarize_documents(
        documents,
        summarizer=summarizer,
        words=words,
        sentences=sentences,
        ratio=ratio,
        reorderer=loaded,
        keep_first=keep_first,
    )
    before, after = metric.score(summary.extracted), metric.score(summary.sentences)
    if output_format == "json":
        result = {
            "sentences": [sentence.to_dict() for sentence in summary.sentences],
            "coherence": after.to_dict(lambda_),
            "coherence_before": before.to_dict(lambda_),
            "summarizer": summary.summarizer,
            "reorderer": summary.reorderer,
        }
        if explain:
            result["explanation"] = [placement.to_dict() for placement in summary.explanation]
        emit(as_json(result, indent=2), output)
    else:
        lines = [
            *sentence_lines(summary.sentences, summary.explanation, explain),
            f"\nCoherence (λ = {lambda_:g}): {format_score(before.at(lambda_))} before, "
            f"{format_score(after.at(lambda_))} after {summary.reorderer}",
            f"Signature: {after.signature}",
        ]
        emit("\n".join(lines), output)
    if report:
        from reorder_summary.report.page import render_report

        page = render_report(
            summary.extracted, loaded, indices=summary.indices, metric=metric, lambda_=lambda_
        )
        emit(page, report)
