"""`reorder-summary train`: train a reorderer on texts in their right order."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import progress_bars
from reorder_summary.cli.files import check_model_folder
from reorder_summary.cli.options import POSITIVE
from reorder_summary.errors import InputError
from reorder_summary.licensing import IS_OPEN_PACKAGE
from reorder_summary.reorder.registry import SHIPPED_MODELS
from reorder_summary.runtime.folder import METHODS, MODELS_FOLDER, check_terms
from reorder_summary.training.data import RECIPES, load_training_data
from reorder_summary.training.settings import (
    BILSTM,
    DEFAULTS,
    OPTIMIZERS,
    POINTER_MODULES,
    POINTER_VARIANTS,
    TrainingSettings,
    choose_settings,
)

_USUAL = TrainingSettings()
_ABOVE_ZERO = click.FloatRange(min=0, min_open=True)
_NEAR_CHANCE = 0.1
_TRAINING_PACKAGES = ("torch", "transformers", "onnx", "onnxscript")
_TRANSFORMER_VALIDATION_TEXTS = 30
_BILSTM_VALIDATION_TEXTS = 300


def _model_folder(name: str) -> Path:
    """Unlike `--reorderer`, these flags let a folder win over a shipped model of its name."""
    return (
        MODELS_FOLDER / name if name in SHIPPED_MODELS and not Path(name).is_dir() else Path(name)
    )


def _defaults(setting: str) -> str:
    labels: dict[object, list[str]] = {}
    for label, settings in DEFAULTS.items():
        is_replaced = setting == "batch_size" and settings.batch_tokens
        if (value := getattr(settings, setting)) is not None and not is_replaced:
            labels.setdefault(value, []).append(label)
    listed = "; ".join(f"{value} for {', '.join(names)}" for value, names in labels.items())
    return f"[default: {listed}]"


@click.command()
@click.argument("method", type=click.Choice(list(METHODS)), metavar="METHOD")
@click.argument("data")
@click.option("--out", type=Path, metavar="DIR", required=True, help="The model folder to write.")
@click.option(
    "--encoder",
    metavar="NAME|DIR",
    help=f"{BILSTM}, or a BERT-like Hugging Face encoder.  [default: {_USUAL.encoder}]",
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
    help=f"Train on a sample of this many texts; 0 takes them all.  {_defaults('texts')}",
)
@click.option("--epochs", type=POSITIVE, help=_defaults("epochs"))
@click.option("--batch-size", type=POSITIVE, help=_defaults("batch_size"))
@click.option(
    "--batch-tokens",
    type=POSITIVE,
    help=f"Size batches by their tokens instead.  {_defaults('batch_tokens')}",
)
@click.option("--optimizer", type=click.Choice(OPTIMIZERS), help=_defaults("optimizer"))
@click.option("--learning-rate", type=_ABOVE_ZERO, help=_defaults("learning_rate"))
@click.option(
    "--max-tokens",
    type=click.IntRange(min=8),
    help=f"Cut a sentence, or a pair, to this length.  {_defaults('max_tokens')}",
)
@click.option("--layers", type=POSITIVE, help="For joint: keep only this many encoder layers.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=_USUAL.seed)
@click.option("--max-minutes", type=_ABOVE_ZERO, help="Limit the time spent on training steps.")
@click.option("--token-budget", type=POSITIVE, help="Limit the tokens trained on.")
@click.option("--val", metavar="FILE", help="Validation texts.  [default: held out from DATA]")
@click.option(
    "--val-texts",
    type=POSITIVE,
    help="The most texts to validate on.  [default: 30 for a transformer; 300 for a biLSTM]",
)
@click.option("--checkpoint-seconds", type=click.FloatRange(min=0), default=30)
@click.option("--keep-checkpoint", is_flag=True, help="Keep the torch weights when done.")
@click.option(
    "--start-from",
    type=_model_folder,
    metavar="NAME|DIR",
    help="Go on from a shipped model, or from a model folder.",
)
@click.option(
    "--blend",
    type=_model_folder,
    metavar="NAME|DIR",
    help="For joint: a pointer model to blend into it.",
)
@click.option(
    "--licence",
    default="The terms of the encoder and of the training data apply.",
    help="Terms to state in the model's card.",
    show_default=False,
)
@options.commercial
@options.all_notices
def train(
    method: str,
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
    """
    check_model_folder(out)
    if missing := [package for package in _TRAINING_PACKAGES if find_spec(package) is None]:
        raise InputError(
            f"training needs {', '.join(missing)}; in a clone, run: "
            f"pip install '{'./open' if IS_OPEN_PACKAGE else '.'}[train]'"
        )
    for folder in filter(None, (start_from, blend)):
        check_terms(folder)
    settings = choose_settings(method, **chosen)
    usual = _BILSTM_VALIDATION_TEXTS if settings.reads_words else _TRANSFORMER_VALIDATION_TEXTS
    corpus = load_training_data(data, val, val_texts or usual, settings)
    from reorder_summary.training.run import train_model

    with progress_bars() as report:
        best = train_model(
            corpus,
            out,
            settings,
            licence=licence,
            checkpoint_seconds=checkpoint_seconds,
            keep_checkpoint=keep_checkpoint,
            on_progress=report,
            earlier_run=start_from,
            blend=blend,
        )
    click.echo(f"Wrote {out}. Validation τ is {best.tau:.3f}, with the {best.decoder} decoder.")
    if best.tau < _NEAR_CHANCE:
        click.echo("That is near chance: train for longer, or change --learning-rate.", err=True)
