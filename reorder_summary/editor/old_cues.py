"""Read the `cues.json` of a model folder that an earlier release wrote, as an editor.

The file has a linear model's weights for each of four situations. Its cues are among the editor's
features, so those weights make a network with no hidden layer.
"""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from reorder_summary.editor.network import ALWAYS, Network, Table
from reorder_summary.editor.order_features import NEXT, OrderFeatures
from reorder_summary.errors import InputError

CUES_FILE = "cues.json"
_SITUATIONS = ("dated", "undated", "few", "timeline")
_TEXT, _BOTH_FOUND = "text.model", "both_found"
_RENAMED = {"place.depth": "place.near"}
# The weights were fitted under these rules, so they are part of what the file means.
_FEW_ARTICLES, _TIMELINE_ENTRIES, _MOST_FOR_A_TIMELINE = (3, 8), (2, 4), 0.9
_NEIGHBOURS = {"text.flow": 1.0, "place.follows": 2.0, "likeness": 2.0}
_SEARCH = {"flow": 0.1, "opening": 0.0}


@dataclass(frozen=True)
class CueWeights:
    """The fields of the file."""

    dated: Mapping[str, float]
    undated: Mapping[str, float]
    few: Mapping[str, float] | None = None
    timeline: Mapping[str, float] | None = None
    unfound_text: float = 1.0
    unfound_cues: float = 0.5
    """The shares of the text model and of the cues, for a sentence that is in no article."""
    one_article: float = 0.8
    """How often a person keeps two sentences of one article in its order."""
    articles_scale: float = 1.0
    text_scale: float = 1.0
    """What makes the log-odds honest, with the articles and from text alone."""

    def as_editor(self, features: OrderFeatures, articles: int) -> tuple[Network, OrderFeatures]:
        """The network for one set and its number of articles, and the features that it reads."""
        # By input: its weight in the odds of any pair, and what that gains if both were found.
        rows: defaultdict[str, list[float]] = defaultdict(lambda: [0, 0])
        for cue, weight in ({_TEXT: 0.0} | self._mixed(features, articles)).items():
            guessed = self.unfound_text if cue == _TEXT else self.unfound_cues * weight
            if cue in features.of_pairs.names:
                # The odds are one direction's score less the other's, which doubles such a cue.
                rows[cue] = [guessed / 2, (weight - guessed) / 2]
            else:
                rows[NEXT + _RENAMED.get(cue, cue)] = [guessed, weight - guessed]
        inputs = list(dict.fromkeys([*rows, *_NEIGHBOURS]))
        linear = [np.column_stack([rows[name], [_NEIGHBOURS.get(name, 0), 0]]) for name in inputs]
        network = Network(
            inputs,
            (ALWAYS, _BOTH_FOUND),
            ("precedence", "next"),
            np.array(linear),
            np.zeros((len(inputs), 0)),
            np.zeros((0, 2)),
            _SEARCH,
        )
        found = features.of_sentences.column("found")
        both = Table.of({_BOTH_FOUND: np.outer(found, found)})
        return network, replace(features, of_pairs=Table.joined([features.of_pairs, both]))

    def _mixed(self, features: OrderFeatures, articles: int) -> dict[str, float]:
        """A set that falls between two situations gets a mixture of their weights."""
        is_dated, count = features.of_set.column("dated"), len(features.of_sentences.values)
        entries = features.of_set.column("timeline") * (count - 1) + 1
        timeline = float(np.interp(entries, _TIMELINE_ENTRIES, (0, _MOST_FOR_A_TIMELINE)))
        few = 0.0 if is_dated else float(np.interp(articles, _FEW_ARTICLES, (1, 0)))
        usual = self.dated if is_dated else self.undated
        parts = [
            (usual, (1 - timeline) * (1 - few)),
            (self.few or usual, (1 - timeline) * few),
            (self.timeline or usual, timeline),
        ]
        cues = sorted({cue for weights, _ in parts for cue in weights})
        mixed = {cue: sum(share * own.get(cue, 0) for own, share in parts) for cue in cues}
        # The sentences may state the dates that their articles lack.
        return mixed if is_dated else mixed | {"date.order": 1.0}


def read_cues(path: Path) -> CueWeights:
    """Read the file, or say what is wrong with it."""
    try:
        stored = json.loads(path.read_bytes())
        # Without articles, the editor now weighs the sources and dates that sentences state.
        stored.pop("origins_scale", None)
        fields: dict[str, Any] = {
            name: {cue: _finite(x) for cue, x in own.items()}
            if name in _SITUATIONS
            else _finite(own)
            for name, own in stored.items()
            if own is not None
        }
        return CueWeights(**fields)
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: not a file of cue weights ({error!r:.100})") from None


def _finite(value: Any) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError(f"{value} is not a finite number")
    return number
