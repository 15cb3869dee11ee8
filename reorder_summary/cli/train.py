"""`reorder-summary train`"""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from reorder_summary.cli.console import progress_bars
from reorder_summary.cli.options import POSITIVE
from reorder_summary.errors import InputError
from reorder_summary.eval.ordering import kendall_tau
from reorder_summary.reorder.training.data import load_training_data
from reorder_summary.reorder.training.pairs import METHOD_RECIPES, RECIPES
from reorder_summary.reorder.training.settings import TrainingSettings

_DEFAULTS = TrainingSettings()
_ABOVE_ZERO = click.FloatRange(min=0, min_open=True)
_TRAINING_PACKAGES = ("torch", "transformers", "onnx", "onnxscript")


@click.command()
@click.argument("method", type=click.Choice(list(METHOD_RECIPES)), metavar="METHOD")
@click.argument("data")
@click.option("--out", type=Path, metavar="DIR", required=True, help="The model folder to write.")
@click.option(
    "--encoder", metavar="NAME|DIR", default=_DEFAULTS.encoder, help="A Hugging Face encoder."
)
@click.option(
    "--recipe",
    type=click.Choice(list(RECIPES)),
    help="How texts are cut into pairs.  [default: single; for allpairs, all]",
)
@click.option(
    "--texts",
    type=click.IntRange(min=0),
    default=_DEFAULTS.texts,
    help="Train on a sample of this many texts; 0 takes them all.",
)
@click.option("--epochs", type=POSITIVE, default=_DEFAULTS.epochs)
@click.option("--batch-size", type=POSITIVE, default=_DEFAULTS.batch_size)
@click.option("--learning-rate", type=_ABOVE_ZERO, default=_DEFAULTS.learning_rate)
@click.option(
    "--max-tokens",
    type=click.IntRange(min=8),
    default=_DEFAULTS.max_tokens,
    help="A longer pair is cut to this length.",
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=_DEFAULTS.seed)
@click.option("--max-minutes", type=_ABOVE_ZERO, help="Limit the time spent on training steps.")
@click.option("--token-budget", type=POSITIVE, help="Limit the tokens trained on.")
@click.option("--val", metavar="FILE", help="Validation texts.  [default: held out from DATA]")
@click.option("--val-texts", type=POSITIVE, default=30, help="The most texts to validate on.")
@click.option("--checkpoint-seconds", type=click.FloatRange(min=0), default=30)
@click.option("--keep-checkpoint", is_flag=True, help="Keep the torch weights when done.")
@click.option(
    "--start-from",
    type=Path,
    metavar="DIR",
    help="Go on from a model that was trained with --keep-checkpoint.",
)
@click.option(
    "--licence",
    default="The terms of the encoder and of the training data apply.",
    help="Terms to state in the model's card.",
    show_default=False,
)
def train(
    method: str,
    recipe: str | None,
    data: str,
    out: Path,
    val: str | None,
    val_texts: int,
    checkpoint_seconds: float,
    keep_checkpoint: bool,
    start_from: Path | None,
    licence: str,
    **chosen: Any,
) -> None:
    """Train a reorderer. METHOD is adjonly or allpairs.

    DATA is JSON Lines with `sentences`, `summary` or `text`, or one text on each line, and may be
    gzipped. Repeat the command to resume a run that was stopped.
    """
    if missing := [package for package in _TRAINING_PACKAGES if find_spec(package) is None]:
        raise InputError(
            f"training needs {', '.join(missing)}; run: pip install 'reorder-summary[train]' "
            "(in a clone: pip install '.[train]')"
        )
    recipes = METHOD_RECIPES[method]
    if recipe not in (None, *recipes):
        raise InputError(f"{method} has no recipe {recipe!r}; choose from {', '.join(recipes)}")
    settings = TrainingSettings(method=method, recipe=recipe or recipes[0], **chosen)
    corpus = load_training_data(data, val, val_texts, settings)
    from reorder_summary.reorder.training.run import train_pair_model

    with progress_bars() as report:
        best, *_ = train_pair_model(
            corpus,
            out,
            settings,
            tau=kendall_tau,
            licence=licence,
            checkpoint_seconds=checkpoint_seconds,
            keep_checkpoint=keep_checkpoint,
            on_progress=report,
            earlier_run=start_from,
        )
    click.echo(f"Wrote {out}. Validation τ is {best.tau:.3f}, with the {best.decoder} decoder.")
