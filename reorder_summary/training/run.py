"""Train a model, from a corpus to a finished model folder."""

from __future__ import annotations

import logging
import shutil
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from reorder_summary.editor.old_cues import CUES_FILE
from reorder_summary.errors import InputError
from reorder_summary.runtime import folder
from reorder_summary.runtime.methods import TOKENIZER_FILE
from reorder_summary.training.card import render_card
from reorder_summary.training.checkpoint import CHECKPOINT_FILE, Checkpoint
from reorder_summary.training.data import TrainingData
from reorder_summary.training.joint.blending import copy_blend, load_blend
from reorder_summary.training.loop import Trainer
from reorder_summary.training.outcome import Decoding, ExportJob, Tau
from reorder_summary.training.settings import TrainingSettings, family_module
from reorder_summary.training.start import layers_of, start_from
from reorder_summary.training.words import WordVectors

logger = logging.getLogger(__name__)


def train_model(
    data: TrainingData,
    out: Path,
    settings: TrainingSettings,
    *,
    tau: Tau,
    licence: str,
    checkpoint_seconds: float,
    keep_checkpoint: bool,
    on_progress: Callable[[str, float], None],
    vectors: WordVectors | None = None,
    earlier_run: Path | None = None,
    blend: Path | None = None,
) -> list[Decoding]:
    """Train, or resume from the checkpoint in `out`. Returns the decodings, the default first."""
    if earlier_run and settings.reads_words:
        raise InputError("--start-from needs a transformer: a biLSTM's words come from its corpus")
    if blend and settings.method != "joint":
        raise InputError("--blend applies only to joint")
    if earlier_run and settings.method == "joint" and settings.layers is None:
        settings = replace(settings, layers=layers_of(earlier_run))
    pointer = load_blend(blend) if blend else None
    _claim(out)
    torch.manual_seed(settings.seed)
    method = family_module(settings.method, "method")
    objective = method.build(data, settings, vectors)
    earlier = start_from(earlier_run, objective.model, settings.method) if earlier_run else None
    origins = {"data": data.fingerprint(), "start_from": earlier_run and earlier_run.resolve().name}
    checkpoint = Checkpoint(out / CHECKPOINT_FILE, asdict(settings) | origins)
    trainer = Trainer[Any](objective, settings, checkpoint)
    trainer.fit(data.train, data.validation, checkpoint_seconds, partial(on_progress, "Training"))

    logger.info("Exporting to ONNX.")
    job = ExportJob(data, out, tau, partial(on_progress, "Validating"), pointer)
    exported, decodings = method.export(objective, job)
    if blend:
        copy_blend(blend, out)
    if earlier_run and (earlier_run / CUES_FILE).exists():
        shutil.copyfile(earlier_run / CUES_FILE, out / CUES_FILE)
    objective.tokenizer.save(out / TOKENIZER_FILE)
    # A folder's full path would tie the card to this machine.
    encoder = Path(settings.encoder)
    encoder_name = encoder.resolve().name if encoder.is_dir() else settings.encoder
    config = folder.ModelConfig(
        method=settings.method,
        description=family_module(settings.method, "defaults").describe(settings, encoder_name),
        decoder=decodings[0].decoder,
        both_directions=decodings[0].both_directions,
        max_tokens=objective.tokenizer.max_tokens,
        lowercase=objective.tokenizer.lowercase,
        window=getattr(objective, "window", 0),
        blend_share=decodings[0].blend_share,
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
    (out / folder.CARD_FILE).write_text(render_card(config, record), encoding="utf-8")
    folder.write_config(out, config, record)  # last, so that an unfinished folder never loads
    if not keep_checkpoint:
        checkpoint.path.unlink()
    return list(decodings)


def _claim(out: Path) -> None:
    """Make sure, before any work, that `out` can be written and holds nothing to lose."""
    out.mkdir(parents=True, exist_ok=True)
    others = [path for path in out.iterdir() if path.stem != Path(CHECKPOINT_FILE).stem]
    if others and not (out / CHECKPOINT_FILE).exists():
        raise InputError(f"{out}: not empty, and it has no run to resume; choose another --out")
