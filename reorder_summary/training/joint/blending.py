"""Put a pointer network into a joint model's folder, and choose its share on validation text."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from reorder_summary.readers.sentences import as_sentences
from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.joint_text import RelateTexts, blended, pointer_precedence
from reorder_summary.reorder.registry import load_folder
from reorder_summary.reorder.task import canonical_order
from reorder_summary.runtime.folder import BLEND_FOLDER, CARD_FILE, CONFIG_FILE
from reorder_summary.runtime.methods import METHODS
from reorder_summary.training.pairwise.recipes import Text

_SHARES = np.arange(1, 10) / 10


def load_blend(source: Path) -> Reorderer:
    pointer = load_folder(source, str(source))
    pointer_precedence(pointer, ["a", "b"])  # refuses an unfit model before training, not after
    return pointer


def copy_blend(source: Path, out: Path) -> None:
    (out / BLEND_FOLDER).mkdir(exist_ok=True)
    for name in (*METHODS["pointer"].files, CARD_FILE, CONFIG_FILE):
        if (source / name).exists():
            shutil.copyfile(source / name, out / BLEND_FOLDER / name)


def choose_share(read: RelateTexts, pointer: Reorderer, texts: Sequence[Text]) -> float:
    """The share with the lowest log-loss, which is steadier than τ."""
    losses = np.zeros(len(_SHARES))
    for text in texts:
        canonical = np.array(canonical_order(as_sentences(text)))
        given = tuple(text[index] for index in canonical)
        true = canonical[:, None] < canonical
        own, other = read(given).precedence[true], pointer_precedence(pointer, given)[true]
        losses += [np.logaddexp(0, -blended(own, other, share)).mean() for share in _SHARES]
    return float(_SHARES[losses.argmin()])
