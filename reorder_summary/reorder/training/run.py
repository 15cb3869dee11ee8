"""Train a pair model, from a corpus to a finished model folder."""

from __future__ import annotations

import logging
import random
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import permutations
from pathlib import Path

import torch

from reorder_summary.errors import InputError
from reorder_summary.reorder import folder
from reorder_summary.reorder.base import Pair
from reorder_summary.reorder.onnx_pairs import OnnxPairScorer
from reorder_summary.reorder.pair_tokens import PairTokenizer
from reorder_summary.reorder.training.card import render_card
from reorder_summary.reorder.training.checkpoint import CHECKPOINT_FILE, Checkpoint, start_from
from reorder_summary.reorder.training.data import TrainingData
from reorder_summary.reorder.training.decoding import Decoding, Tau, compare_decodings
from reorder_summary.reorder.training.export import export
from reorder_summary.reorder.training.loop import Trainer
from reorder_summary.reorder.training.model import load_encoder
from reorder_summary.reorder.training.pairs import Text
from reorder_summary.reorder.training.settings import TrainingSettings

logger = logging.getLogger(__name__)

CALIBRATION_PAIRS = 32
EXPORT_CHECK_PAIRS = 256
_TRAINED_ON = {"adjonly": "adjacent text", "allpairs": "all pairs of sentences"}


def train_pair_model(
    data: TrainingData,
    out: Path,
    settings: TrainingSettings,
    *,
    tau: Tau,
    licence: str,
    checkpoint_seconds: float,
    keep_checkpoint: bool,
    on_progress: Callable[[str, float], None],
    earlier_run: Path | None = None,
) -> list[Decoding]:
    """Train, or resume from the checkpoint in `out`. Returns the decodings, the default first."""
    _claim(out)
    torch.manual_seed(settings.seed)
    model, raw_tokenizer = load_encoder(settings.encoder)
    # RoBERTa-like encoders reserve two positions.
    window = getattr(model.encoder.config, "max_position_embeddings", settings.max_tokens + 2) - 2
    max_tokens, lowercase = min(settings.max_tokens, window), data.is_lowercase
    tokenizer = PairTokenizer(raw_tokenizer, max_tokens=max_tokens, lowercase=lowercase)
    earlier = start_from(earlier_run, model) if earlier_run else None
    origins = {"data": data.fingerprint(), "start_from": earlier_run and earlier_run.resolve().name}
    checkpoint = Checkpoint(out / CHECKPOINT_FILE, asdict(settings) | origins)
    trainer = Trainer(model, tokenizer, settings, checkpoint)
    trainer.fit(data.train, data.validation, checkpoint_seconds, partial(on_progress, "Training"))

    logger.info("Exporting to ONNX.")
    weights = out / folder.WEIGHTS_FILE
    calibration = _sample_pairs(data.train, CALIBRATION_PAIRS)
    checked = _sample_pairs(data.validation, EXPORT_CHECK_PAIRS)
    exported = export(model, tokenizer, calibration, checked, weights)
    raw_tokenizer.save(str(out / folder.TOKENIZER_FILE), pretty=False)
    decodings = compare_decodings(
        OnnxPairScorer(weights, tokenizer), data.validation, tau, partial(on_progress, "Validating")
    )

    best = decodings[0]
    # A folder's full path would tie the card to this machine.
    encoder = Path(settings.encoder)
    encoder_name = encoder.resolve().name if encoder.is_dir() else settings.encoder
    config = folder.ModelConfig(
        method=settings.method,
        description=f"{encoder_name}, fine-tuned on {_TRAINED_ON[settings.method]}",
        decoder=best.decoder,
        both_directions=best.both_directions,
        max_tokens=max_tokens,
        lowercase=lowercase,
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
    return decodings


def _claim(out: Path) -> None:
    """Make sure, before any work, that `out` can be written and holds nothing to lose."""
    out.mkdir(parents=True, exist_ok=True)
    others = [path for path in out.iterdir() if path.stem != Path(CHECKPOINT_FILE).stem]
    if others and not (out / CHECKPOINT_FILE).exists():
        raise InputError(f"{out}: not empty, and it has no run to resume; choose another --out")


def _sample_pairs(texts: list[Text], count: int) -> list[Pair]:
    """Pairs at any distance, as the model meets them in use."""
    pairs = [pair for text in texts[:count] for pair in permutations(text[:count], 2)]
    return random.Random(0).sample(pairs, min(count, len(pairs)))
