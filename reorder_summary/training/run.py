"""Train a model, from a corpus to a finished model folder with its card."""

from __future__ import annotations

import json
import logging
import shutil
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import torch

from reorder_summary.editor.old_cues import CUES_FILE
from reorder_summary.errors import InputError
from reorder_summary.reorder.joint import load_blend
from reorder_summary.runtime.folder import (
    BLEND_FOLDER,
    CARD_FILE,
    CONFIG_FILE,
    METHODS,
    TOKENIZER_FILE,
    ModelConfig,
    read_config,
    write_config,
)
from reorder_summary.training.data import RECIPES, TrainingData
from reorder_summary.training.encoders import load_word_table
from reorder_summary.training.export import Decoding, ExportJob, read_back
from reorder_summary.training.loop import CHECKPOINT_FILE, Checkpoint, Trainer, load_checkpoint
from reorder_summary.training.settings import TrainingSettings

logger = logging.getLogger(__name__)

_LISTED_SETTINGS = (
    "epochs",
    "token_budget",
    "max_minutes",
    "batch_size",
    "batch_tokens",
    "layers",
    "optimizer",
    "learning_rate",
    "freeze",
    "hidden_size",
    "vectors",
    "pair_loss_weight",
    "seed",
)


def train_model(
    data: TrainingData,
    out: Path,
    settings: TrainingSettings,
    *,
    licence: str,
    checkpoint_seconds: float,
    keep_checkpoint: bool,
    on_progress: Callable[[str, float], None],
    earlier_run: Path | None = None,
    blend: Path | None = None,
) -> Decoding:
    """Train, or resume from the checkpoint in `out`. Returns the model's default decoding."""
    vectors = None
    if settings.reads_words:
        vectors, vectors_name = load_word_table(settings.vectors)
        settings = replace(settings, vectors=vectors_name)
    if earlier_run and settings.reads_words:
        raise InputError("--start-from needs a transformer: a biLSTM's words come from its corpus")
    if blend and settings.method != "joint":
        raise InputError("--blend applies only to joint")
    if earlier_run and settings.method == "joint" and settings.layers is None:
        settings = replace(settings, layers=_layers_of(earlier_run))
    pointer = load_blend(blend) if blend else None
    _claim(out)
    torch.manual_seed(settings.seed)
    family = import_module(f"reorder_summary.training.{METHODS[settings.method].family}")
    objective = family.build(data, settings, vectors)
    earlier = start_from(earlier_run, objective.model, settings.method) if earlier_run else None
    origins = {"data": data.fingerprint(), "start_from": earlier_run and earlier_run.resolve().name}
    checkpoint = Checkpoint(out / CHECKPOINT_FILE, asdict(settings) | origins)
    trainer = Trainer[Any](objective, settings, checkpoint)
    trainer.fit(data.train, data.validation, checkpoint_seconds, partial(on_progress, "Training"))

    logger.info("Exporting to ONNX.")
    job = ExportJob(data, out, partial(on_progress, "Validating"), pointer)
    exported, decodings = family.export(objective, job)
    default: Decoding = decodings[0]
    if blend:
        _copy_blend(blend, out)
    if earlier_run and (earlier_run / CUES_FILE).exists():
        shutil.copyfile(earlier_run / CUES_FILE, out / CUES_FILE)
    objective.tokenizer.save(out / TOKENIZER_FILE)
    # A folder's full path would tie the card to this machine.
    encoder = Path(settings.encoder)
    encoder_name = encoder.resolve().name if encoder.is_dir() else settings.encoder
    config = ModelConfig(
        method=settings.method,
        description=family.describe(settings, encoder_name),
        decoder=default.decoder,
        both_directions=default.both_directions,
        max_tokens=objective.tokenizer.max_tokens,
        lowercase=objective.tokenizer.lowercase,
        window=getattr(objective, "window", 0),
        blend_share=default.blend_share,
    )
    hardware = {"device": trainer.device.type, "precision": "bf16" if trainer.bf16 else "fp32"}
    record = {
        "settings": asdict(settings) | {"encoder": encoder_name},
        "data": data.describe(),
        "run": asdict(trainer.state) | hardware,
        "export": asdict(exported),
        "decodings": [asdict(decoding) for decoding in decodings],
        "licence": licence,
        "started_from": earlier,
    }
    (out / CARD_FILE).write_text(_card(config, record, family.OUTPUT), encoding="utf-8")
    write_config(out, config, record)  # last, so that an unfinished folder never loads
    if not keep_checkpoint:
        checkpoint.path.unlink()
    return default


def _claim(out: Path) -> None:
    """Make sure, before any work, that `out` can be written and holds nothing to lose."""
    out.mkdir(parents=True, exist_ok=True)
    others = [path for path in out.iterdir() if path.stem != Path(CHECKPOINT_FILE).stem]
    if others and not (out / CHECKPOINT_FILE).exists():
        raise InputError(f"{out}: not empty, and it has no run to resume; choose another --out")


def start_from(folder: Path, model: torch.nn.Module, method: str) -> dict[str, Any]:
    """Give `model` the weights of a finished run, and return the record of that run."""
    earlier = read_config(folder).method
    if METHODS[earlier].family != METHODS[method].family:
        raise InputError(f"{folder}: {method} cannot start from a model of the kind {earlier}")
    try:
        if (folder / CHECKPOINT_FILE).exists():
            model.load_state_dict(load_checkpoint(folder / CHECKPOINT_FILE)["model"])
        else:
            graphs = METHODS[method].graphs
            # A network with several graphs has one child module for each.
            parts = list(model.children()) if len(graphs) > 1 else [model]
            for part, graph in zip(parts, graphs, strict=True):
                read_back(folder / graph, part)
    except RuntimeError:
        raise InputError(f"{folder}: these weights are for another --encoder") from None
    return _record(folder)


def _layers_of(folder: Path) -> int | None:
    """A model that was cut short must be built so again, for its weights to mean the same."""
    read_config(folder)  # for its errors, which name the cause
    layers: int | None = _record(folder)["settings"].get("layers")
    return layers


def _record(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / CONFIG_FILE).read_bytes())["training"])


def _copy_blend(source: Path, out: Path) -> None:
    (out / BLEND_FOLDER).mkdir(exist_ok=True)
    for name in (*METHODS["pointer"].files, CARD_FILE, CONFIG_FILE):
        if (source / name).exists():
            shutil.copyfile(source / name, out / BLEND_FOLDER / name)


def _card(config: ModelConfig, record: dict[str, Any], output: str) -> str:
    data, export = record["data"], record["export"]
    stages = [record]
    while earlier := stages[0].get("started_from"):
        stages.insert(0, earlier)
    training = "\n".join(
        _describe_stage(stage, f"Training, stage {number}" if len(stages) > 1 else "Training")
        for number, stage in enumerate(stages, 1)
    )
    if config.decoder == "beam":
        result = f"With beam search it is {record['decodings'][0]['tau']:.3f}."
        if config.blend_share:
            alone = record["decodings"][1]["tau"]
            result += (
                f" That is with a share of {config.blend_share}, chosen on these texts, for the "
                f"blended pointer network. Alone it is {alone:.3f}."
            )
    else:
        result = _describe_decodings(record["decodings"])
    measured = "the torch model" if record["decodings"][0].get("of_torch") else "this file"
    return f"""\
# {config.method}

{config.description}. {output}

The weights are ONNX, {export["weights"]}. On validation text, {export["logits"]:,} of their \
logits correlate at {export["correlation"]:.4f} with the torch model's.

Licence: {record["licence"]}

{training}
## Validation

Kendall's τ of {measured} on {data["validation_texts"]:,} texts from `{data["validation_name"]}` \
that it was not trained on.
{result}
"""


def _describe_decodings(decodings: list[dict[str, Any]]) -> str:
    directions = {False: "one", True: "both"}
    rows = "\n".join(
        f"| {row['decoder']} | {directions[row['both_directions']]} | {row['tau']:.3f} |"
        for row in decodings
    )
    return f"""\
The first row is the default. It was chosen on these texts, so its figure is slightly optimistic.

| Decoder | Directions scored | τ |
|---|---|---|
{rows}"""


def _describe_stage(record: dict[str, Any], heading: str) -> str:
    settings, data, run = record["settings"], record["data"], record["run"]
    recipe = settings["recipe"]
    if settings.get("batch_tokens"):
        settings = settings | {"batch_size": None}
    listed = ", ".join(
        f"{name.replace('_', ' ')} {settings[name]}"
        for name in _LISTED_SETTINGS
        if settings.get(name) is not None
    )
    stopped = f"; step {run['kept_step']:,} kept" if run["kept_step"] < run["step"] else ""
    return f"""\
## {heading}

| | |
|---|---|
| Data | {data["texts"]:,} of the {data["available"]:,} texts in `{data["name"]}` |
| Recipe | {f"`{recipe}`. {RECIPES[recipe].__doc__}" if recipe else "Whole texts"} |
| Settings | {listed} |
| Run | {run["step"]:,} steps, {run["examples"]:,} {"pairs" if recipe else "texts"}, \
{run["tokens"]:,} tokens, {run["seconds"] / 60:.1f} minutes on {run["device"]} in \
{run["precision"]}{stopped} |
| Validation τ after it | {record["decodings"][0]["tau"]:.3f} |
"""
