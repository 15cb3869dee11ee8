"""`reorder-summary score`: score a summary as it stands."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.batches import answer_rows
from reorder_summary.cli.console import format_score
from reorder_summary.cli.files import check_destinations, emit, read_summary
from reorder_summary.options import DEFAULT_LAMBDA
from reorder_summary.readers.files import STDIN, open_input
from reorder_summary.readers.rows import Row, has_rows


@click.command()
@click.argument("file", default=STDIN)
@options.several_lambdas([DEFAULT_LAMBDA])
@options.metric_settings
@options.order_score
@options.rating
@click.option("--explain", is_flag=True, help="Say which sentences cost the rating most, and why.")
@options.text_field
@options.abbreviations
@options.output
@options.resume
@options.commercial
@options.all_notices
def score(
    file: str,
    lambdas: tuple[float, ...],
    order: bool,
    rating: bool,
    explain: bool,
    output: Path | None,
    resume: bool,
    **given: Any,
) -> None:
    """Score a summary as it stands: its coherence, its order, and a rating from 1 to 5.

    JSON Lines rows with `sentences` or `text` are answered row for row: `score` is at the first
    --lambda, and `scores` has them all.
    """
    from reorder_summary.coherence import metric_for
    from reorder_summary.eval.order_score import OrderScorer
    from reorder_summary.eval.rating import Rater

    if explain and not rating:
        raise click.UsageError("--explain explains the rating, so drop --no-rating")
    check_destinations()
    chosen = options.take_options(given)
    metric = metric_for(chosen)
    rater = Rater() if rating else None
    scorer = OrderScorer() if order else None

    def answer(sentences: list[Any], row: Row) -> dict[str, Any]:
        result = metric.score(sentences)
        scores = {str(lambda_): result.at(lambda_) for lambda_ in lambdas}
        fields = result.to_dict(lambdas[0]) | {"scores": scores}
        if scorer:
            fields |= {"order": scorer.score(sentences), "order_signature": scorer.signature}
        if rater:
            fields |= {"rating": rater.score(sentences), "rating_signature": rater.signature}
            if explain:
                fields["rating_explanation"] = list(map(asdict, rater.explain(sentences)))
        return fields

    with open_input(file) as source:
        if has_rows(source):
            # spaCy runs on one core whatever is done, so only the models gain from more.
            answer_rows(source, answer, output, resume, chosen, order or rating)
            return
        sentences = read_summary(source, chosen.abbreviations)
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
    if rater:
        found = rater.score(sentences)
        lines.append(f"Rating (1 to 5): {'n/a' if found is None else f'{found:.2f}'}")
        lines.append(f"Rating signature: {rater.signature}")
        for fault in rater.explain(sentences) if explain else ():
            lines.append(f"\nSentence {fault.index + 1}: {fault.text}")
            lines.append(f"    costs {fault.cost:.2f}: it {'; it '.join(fault.reasons)}")
    emit("\n".join(lines), output)
