"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

from reorder_summary.errors import InputError
from reorder_summary.eval.weights import check_lambda
from reorder_summary.registry import DEFAULT_MAX_SENTENCES, DEFAULT_REORDERER

Command = TypeVar("Command", bound=Callable[..., Any])

POSITIVE = click.IntRange(min=1)
REORDERER_HELP = "A name that `reorder-summary models` lists, or a model folder."


def lambda_value(text: str) -> float:
    """Unlike click's FloatRange, this refuses nan."""
    try:
        return check_lambda(float(text))
    except (ValueError, InputError):
        raise click.BadParameter(f"{text!r} is not a number between 0 and 1") from None


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


output_format = click.option(
    "--format", "output_format", type=click.Choice(["text", "json"]), default="text"
)

reorderer = click.option(
    "--reorderer", metavar="NAME|DIR", default=DEFAULT_REORDERER, help=REORDERER_HELP
)

reorderer_settings = _together(
    click.option(
        "--decoder",
        type=click.Choice(["topological", "likelihood"]),
        help="How a model's pair scores become an order.  [default: the model's own]",
    ),
    click.option(
        "--max-sentences",
        type=POSITIVE,
        default=DEFAULT_MAX_SENTENCES,
        help="The most sentences that a model which scores pairs will take.",
    ),
    click.option("--seed", type=int, default=0, help="Seed for shuffles."),
)

metric_settings = _together(
    click.option(
        "--spacy-model", metavar="NAME|DIR", help="A spaCy pipeline for entities and vectors."
    ),
    click.option("--vectors", metavar="FILE", help="GloVe or word2vec word vectors."),
    click.option("--drop-stop-words", is_flag=True, help="Leave stop words out of the vectors."),
)
