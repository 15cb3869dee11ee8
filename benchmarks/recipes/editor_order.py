"""Fit the editor's weights for ordering: python -m benchmarks.recipes.editor_order DATA WORK

WORK is a folder in which the text models' readings are kept between runs. The held-out clusters
play no part. A fifth of the others choose the search's settings and calibrate the confidence.
"""

from __future__ import annotations

import logging
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from pathlib import Path
from statistics import fmean
from typing import cast

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch import Tensor

from benchmarks.article_pool import key_of
from benchmarks.order_cases import EDITOR, EXTRACT, WRITTEN, Example, examples_of, read_cases
from benchmarks.recipes.editor_network import Block, Columns, Job, Model, Recipe, fit
from benchmarks.remembered import remember_the_judge, remembering
from reorder_summary.editor.network import ALWAYS, EDITOR_FOLDER, Network, Table
from reorder_summary.editor.order_features import NEXT, THIS
from reorder_summary.editor.ordering import Odds, best_order
from reorder_summary.eval.metrics import kendall_tau

# The file, the text model that it is fitted with, and whether the judge reads without articles.
EDITORS = {"order": ("joint-open", True), "order-fast": ("joint-fast", False)}
GATES = (ALWAYS, "articles", "dated", "few", "timeline", "judged", "sureness", "flow", "length")
OUTPUTS = ("precedence", "next")
RECIPE = Recipe(epochs=6, decay=0.5, dropout=0.2, vector_dropout=0.5)
IMPORTANCE = {EDITOR: 1.0, EXTRACT: 1.0, WRITTEN: 1.5}
FOR_STEPS = 0.4
# Bare text is often someone's own prose, which the text model knows far more of than the labels do.
MORE_FOR_THE_TEXT_MODEL = 0.35
BATCH = 48


@dataclass(frozen=True)
class Batch:
    """Sets of one size, each in its known order."""

    of_set: Tensor
    of_sentences: Tensor
    of_pairs: Tensor
    importance: Tensor


def loss_of(model: Model, batch: Batch) -> Tensor:
    of_set, this, following, of_pairs = model.blocks
    count, state = batch.of_sentences.shape[1], batch.of_set[:, None, None]
    later = following(batch.of_sentences)[:, None]
    sums = of_set(state) + this(batch.of_sentences)[:, :, None] + later + of_pairs(batch.of_pairs)
    scores, steps = model.finish(sums, state).unbind(-1)
    precedence = scores - scores.mT
    is_ahead = torch.ones(count, count, dtype=torch.bool).triu(1)
    pairs = torch.nn.functional.softplus(-precedence)[:, is_ahead].mean(-1)

    start = state.clone()
    start[..., cast(Block, of_set).names.index("opening")] = 1
    nothing = this(0 * batch.of_sentences[:1, :1]) + of_pairs(0 * batch.of_pairs[:1, 0, :1])
    opening = model.finish(of_set(start) + later + nothing, start)[:, 0, :, 1]
    steps = steps.masked_fill(torch.eye(count, dtype=torch.bool), -1e4).log_softmax(-1)
    steps = -steps.diagonal(1, -2, -1).mean(-1) - opening.log_softmax(-1)[:, 0]
    return ((pairs + FOR_STEPS * steps / 2) * batch.importance).sum() / BATCH


def fit_weights(examples: Sequence[Example], recipe: Recipe = RECIPE) -> Network:
    of_set = Columns([*(e.features.of_set for e in examples), Table.of({"opening": 0})])
    of_sentences = Columns(each.features.of_sentences for each in examples)
    of_pairs = Columns(each.features.of_pairs for each in examples)
    by_size: defaultdict[int, list[Example]] = defaultdict(list)
    for number in np.random.default_rng(0).permutation(len(examples)):
        by_size[len(examples[number].ranks)].append(examples[number])

    def batch_of(members: list[Example]) -> Batch:
        known = [(each.features, np.argsort(each.ranks)) for each in members]
        return Batch(
            torch.stack([of_set(each.of_set) for each, _ in known]),
            torch.stack([of_sentences(each.of_sentences[order]) for each, order in known]),
            torch.stack([of_pairs(each.of_pairs[np.ix_(order, order)]) for each, order in known]),
            torch.tensor([IMPORTANCE[each.case.kind] for each in members]),
        )

    batches = [
        batch_of(own[n : n + BATCH]) for own in by_size.values() for n in range(0, len(own), BATCH)
    ]
    sentences = torch.cat([batch.of_sentences[:, -1] for batch in batches])
    blocks = [
        (of_set.names, torch.cat([batch.of_set for batch in batches])),
        ([THIS + name for name in of_sentences.names], sentences),
        ([NEXT + name for name in of_sentences.names], sentences),
        (of_pairs.names, torch.cat([batch.of_pairs[:4].flatten(0, 2) for batch in batches])),
    ]
    network = fit(Job(lambda: Model(blocks, GATES, OUTPUTS, recipe), batches, loss_of), recipe)
    for output, (name, share) in enumerate((("text.model", 0.5), ("text.flow", 1))):
        for gate, sign in ((ALWAYS, 1), ("articles", -1)):
            place = network.inputs.index(name), GATES.index(gate), output
            network.linear[place] += sign * share * MORE_FOR_THE_TEXT_MODEL
    return replace(network)


def ordered(network: Network, example: Example) -> list[int]:
    return example.as_written or best_order(Odds.of(network, example.features))


def tau_of(network: Network, example: Example) -> float:
    return kendall_tau([example.ranks[index] for index in ordered(network, example)])


def steps_of(network: Network, example: Example) -> list[tuple[float, bool]]:
    """The log-odds that each sentence precedes the next one printed, and whether it does."""
    odds = Odds.of(network, example.features)
    steps = pairwise(best_order(odds))
    return [(odds.precedence[a, b], example.ranks[a] < example.ranks[b]) for a, b in steps]


def settled(network: Network, examples: Sequence[Example]) -> tuple[dict[str, float], float]:
    """The search's settings, and the factor that makes the confidence honest."""
    usual = [e for e in examples if e.view in ("articles", "text") and not e.as_written]
    choices = [
        {"flow": flow, "opening": opening} for flow, opening in product((0.2, 0.3), (0.1, 0.3))
    ]
    settings = max(
        choices, key=lambda own: fmean(tau_of(replace(network, settings=own), e) for e in usual)
    )
    network = replace(network, settings=settings)
    logits, right = np.array(
        [s for e in usual if e.case.kind == EDITOR for s in steps_of(network, e)]
    ).T
    margins = logits * (2 * right - 1)
    scale = minimize_scalar(lambda x: np.logaddexp(0, -x * margins).mean(), bounds=(0.3, 2)).x
    return settings, float(scale)


def fit_editor(examples: Sequence[Example], judges_without_articles: bool) -> Network:
    is_aside = [int(key_of(each.case.cluster), 16) % 5 == 0 for each in examples]
    parts = [[e for e, own in zip(examples, is_aside, strict=True) if own == x] for x in (0, 1)]
    settings, scale = settled(fit_weights(parts[0]), parts[1])
    kept = [
        each.ranks[a] < each.ranks[b]
        for each in examples
        if each.as_written and each.case.kind == EDITOR
        for a, b in pairwise(each.as_written)
    ]
    settings |= {"one_article": fmean(kept), "judges_without_articles": judges_without_articles}
    print(settings, f"scale {scale:.2f}", flush=True)
    network, factors = fit_weights(examples), np.array([scale, 1])
    scaled = {"linear": network.linear * factors, "from_hidden": network.from_hidden * factors}
    return replace(network, settings=settings, **scaled)


def read_examples(data: Path, work: Path, name: str) -> list[Example]:
    logging.disable(logging.WARNING)
    remember_the_judge(work)
    model, judges = EDITORS[name]
    read = remembering(model, work).read
    return [each for case in read_cases(data) for each in examples_of(case, read, judges)]


def main(data: Path, work: Path) -> None:
    for name, (_, judges) in EDITORS.items():
        examples = [e for e in read_examples(data, work, name) if not e.case.is_held_out]
        fit_editor(examples, judges).save(EDITOR_FOLDER / f"{name}.npz")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
