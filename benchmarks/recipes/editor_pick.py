"""Fit the editor's weights for picking: python -m benchmarks.recipes.editor_pick DATA WORK

WORK is a folder in which the judge's readings are kept between runs. The held-out clusters play
no part.
"""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, groupby
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pad, softplus

from benchmarks.article_pool import is_held_out, key_of
from benchmarks.editor_labels import Labels, Row
from benchmarks.pick_cases import Example, example_of
from benchmarks.recipes.editor_network import Columns, Job, Model, Recipe, fit
from benchmarks.remembered import remember_the_judge
from reorder_summary import Sentence
from reorder_summary.collection.articles import Collection
from reorder_summary.editor.network import ALWAYS, EDITOR_FOLDER, Network
from reorder_summary.editor.picking import FAULTS, STOP, risks

GATES = (ALWAYS, "opening", "editing")
OUTPUTS = ("next", *FAULTS)
RECIPE = Recipe(hidden=64, epochs=6)
FOR_FAULTS = {"picks": 0.15, "faults": 0.15, "orders": 0.3, "readings": 1.0, "sound": 0.3}
BATCH = 12
# These were chosen by ROUGE and by readings, on clusters that are not held out. `ending` makes
# the summaries reach as late in their stories as the labelled picks do.
SETTINGS = {
    "caution": 7.0,
    "content": 4.0,
    "breadth": 2.0,
    "ending": 5.0,
    "favour": 4.5,
    "ruled_out": -0.5,
}
KEPT_WHOLE = 0.9


@dataclass(frozen=True)
class Batch:
    """Each step has a row for every sentence of its case, and a last one for stopping."""

    of_sentences: Tensor
    cases: Tensor
    state: Tensor
    context: Tensor
    fits: Tensor
    next: Tensor
    faults: Tensor
    weights: Tensor


def scores_of(model: Model, batch: Batch) -> Tensor:
    of_state, of_sentences, of_context = model.blocks
    state = batch.state[:, None]
    sums = of_state(state) + of_sentences(batch.of_sentences)[batch.cases]
    return model.finish(sums + of_context(batch.context), state)


def loss_of(model: Model, batch: Batch) -> Tensor:
    scores = scores_of(model, batch)
    chosen = scores[..., 0].masked_fill(~batch.fits, -1e4).log_softmax(-1)
    known = batch.weights.sum(-1) > 0
    logits, faults, weights = scores[known][:, 1:], batch.faults[known], batch.weights[known]
    by_kind = binary_cross_entropy_with_logits(
        logits, faults[:, :-1], weights[:, :-1], reduction="sum"
    )
    some_fault = -torch.log(-torch.expm1(-softplus(logits).sum(-1) - 1e-4))
    return (by_kind + weights[:, -1] @ some_fault - (chosen * batch.next).sum()) / (8 * BATCH)


class Batcher:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.state = Columns(step.state for each in examples for step in each.steps)
        self.of_sentences = Columns(each.of_sentences for each in examples)
        self.context = Columns([*(step.context for e in examples for step in e.steps), STOP])

    def batches(self, examples: Sequence[Example]) -> list[Batch]:
        shuffled = [examples[n] for n in np.random.default_rng(0).permutation(len(examples))]
        by_size = sorted(shuffled, key=lambda each: len(each.of_sentences.values) // 16)
        return [self._batch(by_size[n : n + BATCH]) for n in range(0, len(by_size), BATCH)]

    def _batch(self, examples: Sequence[Example]) -> Batch:
        rows = max(len(each.of_sentences.values) for each in examples) + 1
        owned = [(n, step) for n, each in enumerate(examples) for step in each.steps]
        steps = [step for _, step in owned]

        def padded(arrays: Sequence[object]) -> Tensor:
            tensors = (torch.as_tensor(each, dtype=torch.float32) for each in arrays)
            return torch.stack(
                [pad(t, (0, 0) * (t.dim() - 1) + (0, rows - len(t))) for t in tensors]
            )

        state = torch.stack([self.state(step.state) for step in steps])
        context = padded([self.context(step.context) for step in steps])
        fits, chosen = padded([s.fits for s in steps]) > 0, padded([s.next[:-1] for s in steps])
        context[:, -1] = self.context(STOP)
        fits[:, -1] = state[:, self.state.names.index("opening")] == 0
        chosen[:, -1] = torch.tensor([step.next[-1] for step in steps])
        return Batch(
            padded([self.of_sentences(each.of_sentences) for each in examples]),
            torch.tensor([n for n, _ in owned]),
            state,
            context,
            fits,
            chosen,
            padded([step.faults for step in steps]),
            padded([step.weights * FOR_FAULTS[examples[n].source] for n, step in owned]),
        )


def fit_weights(examples: Sequence[Example], recipe: Recipe = RECIPE) -> Network:
    batcher = Batcher(examples)
    batches = batcher.batches(examples)
    blocks = [
        (batcher.state.names, torch.cat([each.state for each in batches])),
        (batcher.of_sentences.names, torch.cat([each.of_sentences[:, 0] for each in batches])),
        (batcher.context.names, torch.cat([each.context[:, 1] for each in batches])),
    ]
    return fit(Job(lambda: Model(blocks, GATES, OUTPUTS, recipe), batches, loss_of), recipe)


def labelled_rows(labels: Labels) -> Iterator[tuple[str, Row]]:
    """Each with its kind. Editors' and people's summaries also serve as ones that need no edit."""
    for name in ("picks", "faults", "readings", "orders"):
        for row in labels.rows(name):
            everything = list(range(len(row["texts"])))
            if name == "orders":
                row["given"] = everything
            yield name, row
            if name == "picks" and row["summaries"]:
                yield "sound", _as_sound(row, [row["texts"][n] for n in row["summaries"][0]])
    for cluster, own in labels.pool.clusters.items():
        names = labels.pool.members(cluster)
        row = {"cluster": cluster, "articles": names, "dated": True}
        row["documents"] = list(map(labels.pool.article, names))
        yield from (("sound", _as_sound(row, texts)) for texts in own["references"][:2])


def _as_sound(row: Row, texts: list[str]) -> Row:
    texts = [text for text in texts if text and Sentence(text).has_words]
    everything = list(range(len(texts)))
    known = {name: row[name] for name in ("cluster", "articles", "dated", "documents")}
    return known | {"texts": texts, "given": everything, "order": everything}


def read_examples(data: Path, work: Path) -> Iterator[tuple[str, Example]]:
    """Each with the name of the weights that it is for."""
    logging.disable(logging.WARNING)
    remember_the_judge(work)
    rows = [each for each in labelled_rows(Labels(data)) if not is_held_out(each[1]["cluster"])]
    rows.sort(key=lambda each: (each[1]["articles"], each[1]["dated"]))
    for _, own in groupby(rows, key=lambda each: (each[1]["articles"], each[1]["dated"])):
        members = list(own)
        collection = Collection(members[0][1]["documents"])
        for source, row in members:
            yield from (("pick", each) for each in example_of(source, row, collection))
            if source in ("orders", "sound"):
                yield from (("cut", each) for each in example_of(source, row, None))


def worst_risk_of(network: Network, example: Example) -> float:
    found = (risks(network(s.state, example.of_sentences, s.context)) for s in example.steps)
    read = (step.weights.any(axis=1).argmax() for step in example.steps)
    return float(
        max(sum(risk[n] for risk in each.values()) for each, n in zip(found, read, strict=True))
    )


def fit_editor(examples: Sequence[Example], recipe: Recipe, settings: dict[str, float]) -> Network:
    """Some sound summaries are set aside, to find the risk that few of their kind exceed."""
    is_aside = [e.source == "sound" and int(key_of(e.cluster), 16) % 4 == 0 for e in examples]
    rest = [e for e, aside in zip(examples, is_aside, strict=True) if not aside]
    network = fit_weights(rest, recipe)
    worst = [worst_risk_of(network, each) for each in compress(examples, is_aside)]
    return replace(network, settings=settings | {"sound": float(np.quantile(worst, KEPT_WHOLE))})


def main(data: Path, work: Path) -> None:
    examples = list(read_examples(data, work))
    for name in ("pick", "cut"):
        own = [example for use, example in examples if use == name]
        fit_editor(own, RECIPE, SETTINGS).save(EDITOR_FOLDER / f"{name}.npz")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
