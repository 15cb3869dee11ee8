"""`reorder-summary reorder`"""

from __future__ import annotations

from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.summaries import answer_rows, sentences_of
from reorder_summary.registry import load_reorderer
from reorder_summary.text.files import STDIN, read_text
from reorder_summary.text.rows import is_json_lines


@click.command()
@click.argument("file", default=STDIN)
@options.reorderer
@options.reorderer_settings
def reorder(file: str, reorderer: str, decoder: str | None, max_sentences: int, seed: int) -> None:
    """Reorder a summary that another tool made.

    Text is answered with one sentence on each line. JSON Lines rows with `sentences` or `text`
    are answered row for row, with `sentences` in their new order and their `indices`.
    """
    loaded = load_reorderer(reorderer, seed=seed, decoder=decoder, max_sentences=max_sentences)

    def answer(sentences: list[Any]) -> dict[str, Any]:
        ordering = loaded.reorder(sentences)
        return {"sentences": ordering.sentences, "indices": ordering.indices}

    content = read_text(file)
    if is_json_lines(file, content):
        answer_rows(file, content, answer)
    else:
        click.echo("\n".join(loaded.reorder(sentences_of(file, content)).sentences))
