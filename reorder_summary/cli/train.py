"""`reorder-summary train`"""

from __future__ import annotations

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from reorder_summary.cli.console import progress_bars
from reorder_summary.cli.options import POSITIVE
from reorder_summary.errors import InputError
from reorder_summary.eval.ordering import kendall_tau
from reorder_summary.reorder.training.data import load_training_data
from reorder_summary.reorder.training.pairs import RECIPES
from reorder_summary.reorder.training.settings import (
    BILSTM,
    METHODS,
    OPTIMIZERS,
    POINTER_MODULES,
    POINTER_VARIANTS,
    TrainingSettings,
    choose_settings,
)

_DEFAULTS = TrainingSettings()
_ABOVE_ZERO = click.FloatRange(min=0, min_open=True)
_NEAR_CHANCE = 0.1
_TRAINING_PACKAGES = ("torch", "transformers", "onnx", "onnxscript")
_TRANSFORMER_VALIDATION_TEXTS = 30
_BILSTM_VALIDATION_TEXTS = 300


@click.command()
@click.argument("method", type=click.Choice(METHODS), metavar="METHOD")
@click.argument("data")
@click.option("--out", type=Path, metavar="DIR", required=True, help="The model folder to write.")
@click.option(
    "--encoder",
    metavar="NAME|DIR",
    help=f"{BILSTM}, or a BERT-like Hugging Face encoder.  [default: {_DEFAULTS.encoder}]",
)
@click.option(
    "--freeze", type=POSITIVE, help="Train only the transformer's blocks above this many."
)
@click.option(
    "--vectors",
    metavar="FILE",
    help="GloVe or word2vec vectors for a biLSTM.  [default: the shipped ones]",
)
@click.option(
    "--hidden-size", type=POSITIVE, help="A biLSTM's width.  [default: 256; for pointer, 512]"
)
@click.option(
    "--recipe",
    type=click.Choice(list(RECIPES)),
    help="How texts are cut into pairs.  [default: single; for allpairs, all]",
)
@click.option(
    "--variant",
    type=click.Choice(POINTER_VARIANTS),
    help="The pointer network, or its plain, masked self-attention or multi-task baseline.",
)
@click.option(
    "--without",
    type=click.Choice(POINTER_MODULES),
    multiple=True,
    help="Leave a module out of the pointer network. May be repeated.",
)
@click.option(
    "--pair-loss-weight",
    type=click.FloatRange(min=0),
    help="The weight of the modules' losses.  [default: 0.4]",
)
@click.option(
    "--texts",
    type=click.IntRange(min=0),
    help="Train on a sample of this many texts; 0 takes them all.  [default: 0, 500, 0, 0]",
)
@click.option("--epochs", type=POSITIVE, help="[default: 1, 2, 10, 20]")
@click.option("--batch-size", type=POSITIVE, help="[default: 2, 16, 128, 64]")
@click.option(
    "--optimizer", type=click.Choice(OPTIMIZERS), help="[default: adamw, adamw, adam, adadelta]"
)
@click.option("--learning-rate", type=_ABOVE_ZERO, help="[default: 4e-5, 3e-5, 1e-3, 1]")
@click.option(
    "--max-tokens",
    type=click.IntRange(min=8),
    help="Cut a sentence, or a pair, to this length.  [default: 48, 256, 256, 256]",
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=_DEFAULTS.seed)
@click.option("--max-minutes", type=_ABOVE_ZERO, help="Limit the time spent on training steps.")
@click.option("--token-budget", type=POSITIVE, help="Limit the tokens trained on.")
@click.option("--val", metavar="FILE", help="Validation texts.  [default: held out from DATA]")
@click.option(
    "--val-texts", type=POSITIVE, help="The most texts to validate on.  [default: 30, 30, 300, 300]"
)
@click.option("--checkpoint-seconds", type=click.FloatRange(min=0), default=30)
@click.option("--keep-checkpoint", is_flag=True, help="Keep the torch weights when done.")
@click.option(
    "--start-from",
    type=Path,
    metavar="DIR",
    help="Go on from a model that was trained with --keep-checkpoint.",
)
@click.option(
    "--blend", type=Path, metavar="DIR", help="For joint: a pointer model to blend into it."
)
@click.option(
    "--licence",
    default="The terms of the encoder and of the training data apply.",
    help="Terms to state in the model's card.",
    show_default=False,
)
def train(
    method: str,
    vectors: str | None,
    data: str,
    out: Path,
    val: str | None,
    val_texts: int | None,
    checkpoint_seconds: float,
    keep_checkpoint: bool,
    start_from: Path | None,
    blend: Path | None,
    licence: str,
    **chosen: Any,
) -> None:
    """Train a reorderer. METHOD is joint, adjonly, allpairs or pointer.

    DATA is JSON Lines with `sentences`, `summary` or `text`, or one text on each line, and may be
    gzipped. Repeat the command to resume a run that was stopped.

    Where defaults differ, they are listed for joint, a transformer pair model, a biLSTM pair
    model and pointer.
    """
    if missing := [package for package in _TRAINING_PACKAGES if find_spec(package) is None]:
        raise InputError(
            f"training needs {', '.join(missing)}; run: pip install 'reorder-summary[train]' "
            "(in a clone: pip install '.[train]')"
        )
    settings = choose_settings(method, vectors=vectors, **chosen)
    usual = _BILSTM_VALIDATION_TEXTS if settings.reads_words else _TRANSFORMER_VALIDATION_TEXTS
    corpus = load_training_data(data, val, val_texts or usual, settings)
    from reorder_summary.eval.lexicon import load_word_table
    from reorder_summary.reorder.training.run import train_model

    table = None
    if settings.reads_words:
        table, vectors_name = load_word_table(vectors)
        settings = replace(settings, vectors=vectors_name)

    with progress_bars() as report:
        best, *_ = train_model(
            corpus,
            out,
            settings,
            tau=kendall_tau,
            licence=licence,
            checkpoint_seconds=checkpoint_seconds,
            keep_checkpoint=keep_checkpoint,
            on_progress=report,
            vectors=table,
            earlier_run=start_from,
            blend=blend,
        )
    click.echo(f"Wrote {out}. Validation τ is {best.tau:.3f}, with the {best.decoder} decoder.")
    if best.tau < _NEAR_CHANCE:
        click.echo("That is near chance: train for longer, or change --learning-rate.", err=True)
