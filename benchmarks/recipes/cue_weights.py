"""Fit the weights by which joint combines the articles' cues with its text model.

python -m benchmarks.recipes.cue_weights MODEL CLUSTERS... [--near-prior]

MODEL is a joint model's folder, into which `cues.json` is written. Each of CLUSTERS is JSON Lines
with `documents` and `extracts` on each row, and perhaps `references`. A row whose `id` begins
with "test-" is passed over. `--near-prior` is for data that is scarce, or unlike real summaries.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.corpora import read_rows
from benchmarks.logistic import Floats, fit_logistic
from benchmarks.recipes.cue_examples import Example, examples_of, remembering
from reorder_summary.readers.clusters import KnownCluster, read_known_clusters
from reorder_summary.reorder.decoders import best_path
from reorder_summary.reorder.joint.weights import TEXT, CueWeights, save_weights

# With every cue, the weights of a timeline fit its pairs better, and order it worse.
TIMELINE_CUES = ("date.told", "place.same_article")


@dataclass(frozen=True)
class Restraint:
    """How strongly each kind's weights are drawn towards the prior."""

    penalties: Mapping[str, float]
    prior: Mapping[str, float] = field(default_factory=dict)


LIGHT = Restraint({"dated": 1, "undated": 1, "few": 5, "timeline": 1})
NEAR_PRIOR = Restraint(
    {"dated": 400, "undated": 400, "few": 60, "timeline": 1},
    # Round numbers, for the cues that are known to matter.
    {
        TEXT: 0.3,
        "place.lead": 0.5,
        "place.next_in_article": 0.5,
        "echo.spread": -3.0,
        "words.spread": -3.0,
        "context.above": 1.0,
        "date.order": 0.5,
        "words.mean_date": 1.0,
    },
)


def fit(examples: Sequence[Example], restraint: Restraint = LIGHT) -> CueWeights:
    extracts = [example for example in examples if example.is_extract]
    # Outside a timeline, "date.told" so seldom adds anything that its weight would be noise.
    usual_cues = [name for name in extracts[0].cues if name != "date.told"]

    def weights_for(kind: str) -> dict[str, float] | None:
        names = TIMELINE_CUES if kind == "timeline" else usual_cues
        shares = [each.importance * each.situation.shares.get(kind, 0) for each in extracts]
        chosen = [(each, share) for each, share in zip(extracts, shares, strict=True) if share]
        if not chosen:
            return None
        found = _fit_pairs(
            [([each.cues[name] for name in names], share) for each, share in chosen],
            restraint.penalties[kind],
            np.array([restraint.prior.get(name, 0.0) for name in names]),
        )
        return dict(zip(names, found, strict=True))

    dated, undated, few = map(weights_for, ("dated", "undated", "few"))
    undated = undated or few or dated or {}
    weights = CueWeights(dated or undated, undated, few=few, timeline=weights_for("timeline"))
    if references := [example for example in examples if not example.is_extract]:
        rows = [([each.cues[TEXT], _from_cues(weights, each)], 1.0) for each in references]
        text, cues = _fit_pairs(rows, 0.1, np.zeros(2))
        weights = replace(weights, unfound_text=text, unfound_cues=cues)
    # The copies without dates would count the same summaries again.
    real = [each for each in extracts if each.situation.is_dated] or extracts
    same = np.concatenate([np.triu(each.cues["place.same_article"]).ravel() for each in real])
    return replace(
        weights,
        one_article=round(float((same > 0).sum() / max((same != 0).sum(), 1)), 3),
        articles_scale=_step_scale(
            real, lambda each: np.sum([*weights.parts(each.cues, each.situation).values()], axis=0)
        ),
        text_scale=_step_scale(real, lambda each: each.cues[TEXT]),
        origins_scale=_step_scale(real, lambda each: each.with_origins),
    )


def _from_cues(weights: CueWeights, example: Example) -> Floats:
    parts = weights.parts(example.cues, example.situation)
    return np.asarray(np.sum([part for name, part in parts.items() if name != TEXT], axis=0))


def _fit_pairs(
    summaries: list[tuple[list[Floats], float]], penalty: float, prior: Floats
) -> list[float]:
    """A summary counts for its share however long it is, as it does in mean τ."""
    rows, importance = [], []
    for cues, share in summaries:
        rows.append(np.stack(cues, axis=-1)[np.triu_indices(len(cues[0]), 1)])
        importance.append(np.full(len(rows[-1]), share / len(rows[-1])))
    stacked = np.vstack(rows)
    sizes = np.sqrt(np.square(stacked).mean(axis=0) + 1e-6)
    scaled = fit_logistic(stacked / sizes, np.concatenate(importance), penalty, prior * sizes)
    return [round(weight, 4) for weight in (scaled / sizes).tolist()]


def _step_scale(examples: Iterable[Example], logits_of: Callable[[Example], Floats]) -> float:
    """Fitted on the steps of the decoded order, since those are what `--explain` shows."""
    steps = []
    for each in examples:
        logits = logits_of(each)
        path = best_path(logits, each.succession)
        steps += [logits[min(step), max(step)] for step in pairwise(path)]
    return round(float(fit_logistic(np.array(steps)[:, None], np.ones(len(steps)), 0.1)[0]), 3)


def read_clusters(path: Path) -> list[tuple[KnownCluster, bool]]:
    """Each cluster, and whether it may be fitted on."""
    is_test = (str(row.get("id")).startswith("test-") for row in read_rows(path))
    return [(c, not test) for c, test in zip(read_known_clusters(path), is_test, strict=True)]


def main(model: Path, paths: Sequence[Path], restraint: Restraint) -> None:
    read = remembering(model)
    clusters = (cluster for path in paths for cluster, usable in read_clusters(path) if usable)
    examples = [example for cluster in clusters for example in examples_of(cluster, read)]
    save_weights(fit(examples, restraint), model)


if __name__ == "__main__":
    folder, *files = (Path(each) for each in sys.argv[1:] if each != "--near-prior")
    main(folder, files, NEAR_PRIOR if "--near-prior" in sys.argv else LIGHT)
