"""Fit the weights by which joint combines the articles' cues with its text model.

python -m benchmarks.recipes.cue_weights MODEL CLUSTERS...

MODEL is a joint model's folder, into which `cues.json` is written. Each of CLUSTERS is JSON Lines
with `documents` and `extracts` on each row, and perhaps `references`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.logistic import Floats, fit_logistic
from reorder_summary import load_reorderer
from reorder_summary.collection.articles import Collection
from reorder_summary.readers.clusters import KnownCluster, read_known_clusters
from reorder_summary.reorder.base import canonical_order
from reorder_summary.reorder.decoders import best_path
from reorder_summary.reorder.joint.cues import gather
from reorder_summary.reorder.joint.origins import with_origins
from reorder_summary.reorder.joint.reorderer import JointReorderer, RelateTexts
from reorder_summary.reorder.joint.weights import TEXT, CueWeights, save_weights
from reorder_summary.reorder.tracing import make_task
from reorder_summary.types import Sentence

PENALTY = 1.0


@dataclass(frozen=True)
class Example:
    """A summary's cues, with rows and columns in its true order."""

    cues: dict[str, Floats]
    is_dated: bool
    is_extract: bool
    with_origins: Floats
    succession: Floats


def remembering(model: str | Path) -> RelateTexts:
    loaded = load_reorderer(model)
    assert isinstance(loaded, JointReorderer)
    return cache(loaded.read)


def examples_of(known: KnownCluster, read: RelateTexts) -> Iterator[Example]:
    """Each extract, with and without the dates, and one reference for sentences in no article."""
    dated = Collection(known.documents)
    undated = Collection([replace(document, date=None) for document in known.documents])
    dated.has_warned = True
    for cluster in (dated, undated) if dated.index.is_dated else (dated,):
        for extract in known.extracts:
            yield _example(extract, cluster, read, is_extract=True)
    for reference in known.references[:1]:
        if len(reference) > 1:
            yield _example(reference, dated, read, is_extract=False)


def _example(
    summary: list[Sentence], cluster: Collection, read: RelateTexts, is_extract: bool
) -> Example:
    canonical = canonical_order(summary)
    true = np.ix_(np.argsort(canonical), np.argsort(canonical))
    found = read(tuple(summary[index].text for index in canonical))
    task = make_task(summary, cluster)
    cues = gather(task).cues
    return Example(
        cues | {TEXT: found.precedence[true]},
        cluster.index.is_dated,
        is_extract,
        with_origins(found.precedence[true], task.sentences),
        found.succession[true],
    )


def fit(examples: Sequence[Example], without: Sequence[str] = ()) -> CueWeights:
    """`without` names groups of cues to leave out."""
    extracts = [example for example in examples if example.is_extract]
    names = [name for name in extracts[0].cues if name.split(".")[0] not in without]

    def cue_weights(is_dated: bool) -> dict[str, float]:
        chosen = [each for each in extracts if each.is_dated == is_dated] or extracts
        found = _fit_pairs([[each.cues[name] for name in names] for each in chosen], PENALTY)
        return dict(zip(names, found, strict=True))

    weights = CueWeights(cue_weights(True), cue_weights(False))
    if references := [example for example in examples if not example.is_extract]:
        parts = [
            weights.parts(each.cues | {TEXT: 0 * each.cues[TEXT]}, each.is_dated)
            for each in references
        ]
        rows = [
            [e.cues[TEXT], np.sum(list(p.values()), axis=0)]
            for e, p in zip(references, parts, strict=True)
        ]
        text, cues = _fit_pairs(rows, 0.1)
        weights = replace(weights, unfound_text=text, unfound_cues=cues)
    same = np.concatenate([np.triu(each.cues["place.same_article"]).ravel() for each in extracts])
    return replace(
        weights,
        one_article=round(float((same > 0).sum() / max((same != 0).sum(), 1)), 3),
        articles_scale=_step_scale(
            extracts,
            lambda each: np.sum([*weights.parts(each.cues, each.is_dated).values()], axis=0),
        ),
        text_scale=_step_scale(extracts, lambda each: each.cues[TEXT]),
        origins_scale=_step_scale(
            [e for e in extracts if e.is_dated] or extracts, lambda each: each.with_origins
        ),
    )


def _fit_pairs(summaries: list[list[Floats]], penalty: float) -> list[float]:
    """Every summary counts alike, as it does in mean τ."""
    rows = [np.stack([m[np.triu_indices(len(m), 1)] for m in each], axis=1) for each in summaries]
    importance = np.concatenate([np.full(len(pairs), 1 / len(pairs)) for pairs in rows])
    stacked = np.vstack(rows)
    weights = fit_logistic(stacked, importance, penalty * (np.square(stacked).mean(axis=0) + 1e-6))
    return [round(weight, 4) for weight in weights.tolist()]


def _step_scale(examples: Iterable[Example], logits_of: Callable[[Example], Floats]) -> float:
    """Fitted on the steps of the decoded order, since those are what `--explain` shows."""
    steps = [
        logits_of(each)[min(step), max(step)]
        for each in examples
        for step in pairwise(best_path(logits_of(each), each.succession))
    ]
    return round(float(fit_logistic(np.array(steps)[:, None], np.ones(len(steps)), 0.1)[0]), 3)


def main(model: Path, paths: Sequence[str]) -> None:
    read = remembering(model)
    clusters = (cluster for path in paths for cluster in read_known_clusters(path))
    weights = fit([example for cluster in clusters for example in examples_of(cluster, read)])
    save_weights(weights, model)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
