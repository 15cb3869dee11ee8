"""The numbers that are fitted on top of a text model, by `benchmarks/recipes/cue_weights.py`."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from reorder_summary.errors import InputError
from reorder_summary.licensing import default_model
from reorder_summary.reorder.decoders import Logits
from reorder_summary.reorder.joint.situation import Situation
from reorder_summary.runtime.folder import MODELS_FOLDER

CUES_FILE = "cues.json"
TEXT = "text.model"
_KINDS = ("dated", "undated", "few", "timeline")


@dataclass(frozen=True)
class CueWeights:
    dated: Mapping[str, float]
    undated: Mapping[str, float]
    """For each cue, in a cluster whose articles have different dates, and in any other."""
    unfound_text: float = 1.0
    unfound_cues: float = 0.5
    """The shares of the text model and of the cues, for a sentence that is in no article."""
    one_article: float = 0.8
    """How often a person keeps two sentences of one article in its order."""
    articles_scale: float = 1.0
    text_scale: float = 1.0
    origins_scale: float = 1.0
    """What makes the log-odds honest on extracts: with articles, text alone, or stated origins."""
    few: Mapping[str, float] | None = None
    timeline: Mapping[str, float] | None = None
    """For a few undated articles, and for a timeline. Files of earlier releases have neither."""

    def parts(self, cues: Mapping[str, Logits], situation: Situation) -> dict[str, Logits]:
        """Each cue's part of the log-odds that the row's sentence precedes the column's."""
        usual = self.dated if situation.is_dated else self.undated
        mixed = [(getattr(self, kind) or usual, share) for kind, share in situation.shares.items()]
        return {
            name: cue * sum(share * weights.get(name, 0.0) for weights, share in mixed)
            for name, cue in cues.items()
        }

    def precedence(self, parts: Mapping[str, Logits], text: Logits, is_found: list[bool]) -> Logits:
        from_articles = sum(part for name, part in parts.items() if name != TEXT)
        guessed = self.unfound_text * text + self.unfound_cues * from_articles
        return np.where(np.outer(is_found, is_found), from_articles + parts[TEXT], guessed)


def load_weights(folder: Path | None = None) -> CueWeights:
    """A folder that has none of its own borrows the default model's, but not its calibration."""
    is_own = folder is not None and (folder / CUES_FILE).exists()
    path = (folder if folder and is_own else MODELS_FOLDER / default_model()) / CUES_FILE
    try:
        content = json.loads(path.read_bytes())
        fields: dict[str, Any] = {
            name: {cue: float(v) for cue, v in value.items()} if name in _KINDS else float(value)
            for name, value in content.items()
            if value is not None
        }
        weights = CueWeights(**fields)
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path}: not a file of cue weights ({error!r:.100})") from None
    return weights if is_own else _uncalibrated(weights)


def save_weights(weights: CueWeights, folder: Path) -> None:
    (folder / CUES_FILE).write_text(json.dumps(asdict(weights), indent=2) + "\n")


def inherit_weights(earlier: Path, folder: Path) -> None:
    """Or a model trained from joint-open would borrow joint's, which are not for commercial use."""
    if (earlier / CUES_FILE).exists():
        save_weights(_uncalibrated(load_weights(earlier)), folder)


def _uncalibrated(weights: CueWeights) -> CueWeights:
    return replace(weights, text_scale=1.0, origins_scale=1.0)
