"""Compare reorderers: by how much of an order they restore, and by the scores of their output."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from reorder_summary import __version__
from reorder_summary.collection.articles import as_collection
from reorder_summary.errors import InputError
from reorder_summary.eval.coherence import Coherence
from reorder_summary.eval.digest import DataDigest
from reorder_summary.eval.evaluate import Evaluation, Text, restore
from reorder_summary.eval.lambdas import TABLE_LAMBDAS, check_lambda
from reorder_summary.eval.rouge import Rouge
from reorder_summary.eval.table import CoherenceTable
from reorder_summary.eval.tabulation import Entry, OrderAt, Scorer, Scorers, tabulate
from reorder_summary.options import DEFAULT_MAX_SENTENCES, ReordererSpec
from reorder_summary.readers.clusters import reference_texts
from reorder_summary.readers.sentences import as_sentences, records_of
from reorder_summary.registry import TABLE_REORDERERS, describe_exactly, load_reorderer
from reorder_summary.reorder.adapting import takes_documents
from reorder_summary.reorder.base import Reorderer
from reorder_summary.scores.order import OrderScorer
from reorder_summary.scores.rating import Rater
from reorder_summary.signature import Signature
from reorder_summary.types import Sentence

logger = logging.getLogger(__name__)

_WEIGHTS_HASH = re.compile(r"@[0-9a-f]{8}")


def evaluate_ordering(
    order: Callable[[list[Sentence]], Sequence[int]] | ReordererSpec,
    texts: Iterable[Iterable[object]],
    *,
    seed: int = 0,
) -> Evaluation:
    """Evaluate a reorderer, or its `order` method. One seed gives every one the same shuffles.

    A text is its sentences, or a mapping with `sentences` and perhaps `documents`.
    """
    owner = getattr(order, "__self__", None)
    if hasattr(order, "order") or not callable(order):
        owner = load_reorderer(order)
        order = owner.order
    name = _describe(owner) if isinstance(owner, Reorderer) else getattr(order, "__name__", None)
    digest = DataDigest()

    def as_text(given: object) -> Text:
        entry = _entry(given)
        digest.add(entry.sentences, entry.documents)
        return Text(entry.sentences, entry.documents)

    found = restore(
        with_documents(order),
        map(as_text, records_of(texts)),
        [seed],
        parallel=isinstance(owner, Reorderer) and owner.is_thread_safe,
    )
    made = {"data": digest, "seeds": seed, "reorderers": name, "version": __version__}
    return replace(found, signature=Signature.of(made))


def with_documents(
    order: Callable[..., Sequence[int]],
) -> Callable[[list[Sentence], Any], Sequence[int]]:
    """A caller's own function need not take the articles."""
    if takes_documents(order) or isinstance(getattr(order, "__self__", None), Reorderer):
        return lambda texts, found: order(texts, documents=found) if found else order(texts)
    return lambda texts, found: order(texts)


def _describe(loaded: Reorderer) -> str:
    return describe_exactly(loaded.name) if loaded.reload else loaded.name


def coherence_table(
    summaries: Iterable[Iterable[object]],
    reorderers: Sequence[ReordererSpec] = TABLE_REORDERERS,
    lambdas: Sequence[float] = TABLE_LAMBDAS,
    *,
    metric: Coherence | None = None,
    max_sentences: int = DEFAULT_MAX_SENTENCES,
    order: bool = True,
    rating: bool = True,
    rouge: str = "recall",
    correct: bool = False,
) -> CoherenceTable:
    """Score each reorderer's order of each summary. A group's first row is always `original`.

    A summary is its sentences, or a mapping with `sentences` and any of `documents`, `group`,
    `cluster` and `references`. `order` and `rating` add those scores. `correct` adjusts the
    p-values by Holm's method.
    """
    if isinstance(reorderers, str):
        reorderers = [reorderers]
    lambdas = list(dict.fromkeys(check_lambda(float(lambda_)) for lambda_ in lambdas))
    if not lambdas:
        raise InputError("a table needs at least one lambda")
    metric = metric or Coherence()
    orderers: dict[str, OrderAt] = {"original": partial(_same_order, load_reorderer("original"))}
    parallel, described = True, {}
    for spec in reorderers:
        loaded = load_reorderer(spec, metric=metric, max_sentences=max_sentences)
        if loaded.name != "original" and loaded.name in orderers:
            raise InputError(f"two reorderers are called {loaded.name!r}; give each its own `name`")
        parallel &= loaded.is_thread_safe
        described[loaded.name] = _describe(loaded)
        is_ceiling = spec == "similarity"
        orderers[loaded.name] = (
            partial(_best, metric, max_sentences) if is_ceiling else partial(_same_order, loaded)
        )
    wanted: dict[str, Callable[[], Scorer]] = {"order": OrderScorer, "rating": Rater}
    learned = {
        name: make() for (name, make), on in zip(wanted.items(), (order, rating), strict=True) if on
    }
    scorers = Scorers(metric, lambdas, learned, cache(partial(_rouge, rouge)))
    table = tabulate(map(_entry, records_of(summaries)), orderers, scorers, correct, parallel)
    made = {"reorderers": ",".join(described.values()) or "original", "release": __version__}
    rows = [
        replace(row, own_model=_judged_by_itself(described.get(row.reorderer, ""), learned))
        for row in table.rows
    ]
    return replace(table, rows=rows, signature=table.signature.extended(made))


def _judged_by_itself(described: str, scorers: Mapping[str, Scorer]) -> tuple[str, ...]:
    """The scores that run a reorderer's weights. Their hash tells, whatever they are called."""
    weights = set(_WEIGHTS_HASH.findall(described))
    return tuple(
        name
        for name, scorer in scorers.items()
        if weights.intersection(_WEIGHTS_HASH.findall(scorer.signature))
    )


def _entry(summary: Any) -> Entry:
    if not (isinstance(summary, Mapping) and "sentences" in summary):
        return Entry(as_sentences(summary))
    group, cluster = (
        None if (v := summary.get(n)) is None else str(v) for n in ("group", "cluster")
    )
    documents, references = (
        as_collection(summary.get("documents")),
        reference_texts(summary.get("references")),
    )
    return Entry(as_sentences(summary["sentences"]), documents, group, cluster, references)


def _rouge(kind: str) -> Rouge | None:
    try:
        return Rouge(kind)
    except ImportError as error:
        logger.warning("The references are not used. %s", error)
        return None


def _same_order(
    reorderer: Reorderer, entry: Entry, lambdas: Sequence[float]
) -> list[Sequence[int]]:
    return [reorderer.order(entry.sentences, documents=entry.documents)] * len(lambdas)


def _best(
    metric: Coherence, max_sentences: int, entry: Entry, lambdas: Sequence[float]
) -> list[list[int]]:
    """Each column gets its own ceiling."""
    ceiling = partial(load_reorderer, "similarity", metric=metric, max_sentences=max_sentences)
    return [ceiling(lambda_=at).order(entry.sentences) for at in lambdas]
