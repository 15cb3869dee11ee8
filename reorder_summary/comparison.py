"""Compare reorderers by the coherence metric."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from reorder_summary.errors import InputError
from reorder_summary.eval.coherence import Coherence
from reorder_summary.eval.lambdas import TABLE_LAMBDAS, check_lambda
from reorder_summary.eval.table import CoherenceTable, OrderAt, tabulate
from reorder_summary.registry import (
    DEFAULT_MAX_SENTENCES,
    TABLE_REORDERERS,
    ReordererSpec,
    load_reorderer,
)
from reorder_summary.reorder.base import Reorderer
from reorder_summary.scoring import OrderScorer
from reorder_summary.types import Sentence, as_sentences


def coherence_table(
    summaries: Iterable[Iterable[object]],
    reorderers: Sequence[ReordererSpec] = TABLE_REORDERERS,
    lambdas: Sequence[float] = TABLE_LAMBDAS,
    *,
    metric: Coherence | None = None,
    max_sentences: int = DEFAULT_MAX_SENTENCES,
    order: bool = True,
) -> CoherenceTable:
    """Score each reorderer's order of each summary. The first row is always `original`.

    `order` adds the learned order score.
    """
    if isinstance(reorderers, str):
        reorderers = [reorderers]
    lambdas = list(dict.fromkeys(check_lambda(float(lambda_)) for lambda_ in lambdas))
    metric = metric or Coherence()
    orderers: dict[str, OrderAt] = {"original": partial(_same_order, load_reorderer("original"))}
    for spec in reorderers:
        loaded = load_reorderer(spec, metric=metric, max_sentences=max_sentences)
        if loaded.name != "original" and loaded.name in orderers:
            raise InputError(f"two reorderers are called {loaded.name!r}; give each its own `name`")
        is_ceiling = spec == "similarity"
        orderers[loaded.name] = (
            partial(_best, metric, max_sentences) if is_ceiling else partial(_same_order, loaded)
        )
    scorer = OrderScorer() if order else None
    return tabulate(map(as_sentences, summaries), orderers, lambdas, metric, scorer)


def _same_order(
    reorderer: Reorderer, summary: list[Sentence], lambdas: Sequence[float]
) -> list[list[int]]:
    return [reorderer.order(summary)] * len(lambdas)


def _best(
    metric: Coherence, max_sentences: int, summary: list[Sentence], lambdas: Sequence[float]
) -> list[list[int]]:
    """Each column gets its own ceiling."""
    return [
        load_reorderer("similarity", metric=metric, lambda_=at, max_sentences=max_sentences).order(
            summary
        )
        for at in lambdas
    ]
