"""`reorder-summary score`"""

from __future__ import annotations

from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import format_score
from reorder_summary.cli.summaries import answer_rows, sentences_of
from reorder_summary.eval.weights import DEFAULT_LAMBDA
from reorder_summary.text.files import STDIN, read_text
from reorder_summary.text.rows import is_json_lines


@click.command()
@click.argument("file", default=STDIN)
@options.several_lambdas([DEFAULT_LAMBDA])
@options.metric_settings
def score(
    file: str,
    lambdas: tuple[float, ...],
    spacy_model: str | None,
    vectors: str | None,
    drop_stop_words: bool,
) -> None:
    """Score the coherence of a summary as it stands.

    JSON Lines rows with `sentences` or `text` are answered row for row: `score` is at the first
    --lambda, and `scores` has them all.
    """
    from reorder_summary.eval.coherence import Coherence

    content = read_text(file)
    metric = Coherence(spacy_model, vectors, drop_stop_words=drop_stop_words)

    def answer(sentences: list[Any]) -> dict[str, Any]:
        result = metric.score(sentences)
        scores = {str(lambda_): result.at(lambda_) for lambda_ in lambdas}
        return result.to_dict(lambdas[0]) | {"scores": scores}

    if is_json_lines(file, content):
        answer_rows(file, content, answer)
        return
    result = metric.score(sentences_of(file, content))
    for lambda_ in lambdas:
        click.echo(f"Coherence (λ = {lambda_:g}): {format_score(result.at(lambda_))}")
    click.echo(f"Entity: {format_score(result.entity)}")
    click.echo(f"Embedding: {format_score(result.embedding)}")
    click.echo(f"Signature: {result.signature}")
