"""`reorder-summary score`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import format_score
from reorder_summary.cli.output import emit
from reorder_summary.cli.summaries import answer_rows, read_summary
from reorder_summary.eval.lambdas import DEFAULT_LAMBDA
from reorder_summary.readers.files import STDIN, open_input
from reorder_summary.readers.rows import has_rows


@click.command()
@click.argument("file", default=STDIN)
@options.several_lambdas([DEFAULT_LAMBDA])
@options.metric_settings
@options.order_score
@options.output
@options.resume
def score(
    file: str,
    lambdas: tuple[float, ...],
    spacy_model: str | None,
    vectors: str | None,
    drop_stop_words: bool,
    order: bool,
    output: Path | None,
    resume: bool,
) -> None:
    """Score the coherence and the order of a summary as it stands.

    JSON Lines rows with `sentences` or `text` are answered row for row: `score` is at the first
    --lambda, and `scores` has them all.
    """
    from reorder_summary.eval.coherence import Coherence
    from reorder_summary.scoring import OrderScorer

    options.check_resume(resume, output)
    metric = Coherence(spacy_model, vectors, drop_stop_words=drop_stop_words)
    scorer = OrderScorer() if order else None

    def answer(sentences: list[Any]) -> dict[str, Any]:
        result = metric.score(sentences)
        scores = {str(lambda_): result.at(lambda_) for lambda_ in lambdas}
        fields = result.to_dict(lambdas[0]) | {"scores": scores}
        if scorer:
            fields |= {"order": scorer.score(sentences), "order_signature": scorer.signature}
        return fields

    with open_input(file) as source:
        if has_rows(source):
            answer_rows(source, answer, output, resume)
            return
        sentences = read_summary(source)
    result = metric.score(sentences)
    lines = [
        *(f"Coherence (λ = {at:g}): {format_score(result.at(at))}" for at in lambdas),
        f"Entity: {format_score(result.entity)}",
        f"Embedding: {format_score(result.embedding)}",
        f"Signature: {result.signature}",
    ]
    if scorer:
        lines.append(f"Order: {format_score(scorer.score(sentences))}")
        lines.append(f"Order signature: {scorer.signature}")
    emit("\n".join(lines), output)
