"""Read the `cues.json` of a model folder that an earlier release wrote, as an editor."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from reorder_summary.editor.network import Network
from reorder_summary.editor.order_features import NEXT
from reorder_summary.errors import InputError

CUES_FILE = "cues.json"


def with_cues(editor: Network, path: Path) -> Network:
    """Given articles, the file's weights alone decide which of two sentences is the earlier."""
    try:
        stored = json.loads(path.read_bytes())
        dated, undated = stored["dated"], stored["undated"]
        # Each gate adds what its weights have beyond those of the gate that is open with it.
        by_gate = {
            "articles": (undated, {}),
            "dated": (dated, undated),
            "few": (stored.get("few") or undated, undated),
            "timeline": (stored.get("timeline") or dated, dated),
        }
        weights = {
            (cue, gate): float(own.get(cue, 0)) - float(usual.get(cue, 0))
            for gate, (own, usual) in by_gate.items()
            for cue in {*own, *usual}
        }
        scale = float(stored.get("articles_scale", 1))
        one_article = float(stored.get("one_article", editor.settings["one_article"]))
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path}: not a file of cue weights ({error!r:.100})") from None

    output, rows = editor.outputs.index("precedence"), {n: r for r, n in enumerate(editor.inputs)}
    linear, from_hidden = editor.linear.copy(), editor.from_hidden.copy()
    linear[..., output] = from_hidden[:, output] = 0
    for (cue, gate), weight in weights.items():
        # The odds are one direction's score less the other's, which doubles a feature of pairs.
        name, share = (cue, 0.5) if cue in rows else (NEXT + cue, 1)
        if name in rows:
            linear[rows[name], editor.gates.index(gate), output] = scale * share * weight
    if not np.isfinite(linear).all():
        raise InputError(f"{path}: not a file of cue weights (one is not a finite number)")
    settings = {**editor.settings, "one_article": one_article}
    return replace(editor, linear=linear, from_hidden=from_hidden, settings=settings)
