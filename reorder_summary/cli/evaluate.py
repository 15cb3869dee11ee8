"""`reorder-summary evaluate`"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, astuple
from typing import TYPE_CHECKING

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import as_json, progress_bars, tracked
from reorder_summary.cli.output import emit
from reorder_summary.errors import InputError
from reorder_summary.readers.corpus import read_ordered_texts
from reorder_summary.readers.files import display_name
from reorder_summary.registry import DEFAULT_REORDERER, load_reorderer
from reorder_summary.report.columns import align_columns

if TYPE_CHECKING:
    from reorder_summary.eval.evaluate import Evaluation

_HEADINGS = {
    "tau": "τ",
    "pmr": "PMR %",
    "accuracy": "Accuracy %",
    "lcs": "LCS %",
    "first": "First %",
    "last": "Last %",
}


@click.command()
@click.argument("data")
@options.several_reorderers([DEFAULT_REORDERER])
@click.option("--limit", type=options.POSITIVE, help="Use only the first N texts.")
@options.reorderer_settings
@options.output_format
def evaluate(
    data: str,
    names: tuple[str, ...],
    limit: int | None,
    decoder: str | None,
    max_sentences: int,
    seed: int,
    device: str,
    output_format: str,
) -> None:
    """Measure how well reorderers restore shuffled texts.

    DATA holds texts in their right order, in any form that `train` reads. Each later
    reorderer is tested against the first.
    """
    from reorder_summary.eval.evaluate import evaluate_ordering

    reorderers = [
        load_reorderer(name, seed=seed, decoder=decoder, max_sentences=max_sentences, device=device)
        for name in dict.fromkeys(names)
    ]
    texts = read_ordered_texts(data, limit)
    try:
        with progress_bars() as report:
            results = {
                each.name: evaluate_ordering(
                    each.order, tracked(texts, each.name, report), seed=seed
                )
                for each in reorderers
            }
    except InputError as error:
        raise InputError(f"{display_name(data)}, {error}") from None
    first = next(iter(results.values()))
    if first.skipped:
        click.echo(f"Left out {first.skipped} texts of fewer than two sentences.", err=True)
    if output_format == "json":
        rows = [
            {"reorderer": name, **{m: asdict(found) for m, found in result.metrics.items()}}
            | {"p_values": _p_values(result, first)}
            for name, result in results.items()
        ]
        counts = {"texts": len(first.orders), "skipped": first.skipped}
        click.echo(as_json({**counts, "seed": seed, "rows": rows}, indent=2))
        return
    lines = [[name, *_cells(result, first)] for name, result in results.items()]
    emit(align_columns([["Reorderer", *_HEADINGS.values()], *lines]))
    click.echo(f"\n{len(first.orders)} texts, shuffled with seed {seed}; 95% bootstrap intervals.")
    if len(results) > 1:
        emit(f"* differs from {names[0]} at p < 0.05 (paired bootstrap; 10 texts or more).")


def _p_values(result: Evaluation, first: Evaluation) -> dict[str, float | None]:
    return dict.fromkeys(result.metrics) if result is first else result.p_values(first)


def _cells(result: Evaluation, first: Evaluation) -> Iterator[str]:
    from reorder_summary.eval.bootstrap import is_significant

    p_values = _p_values(result, first)
    for metric in _HEADINGS:
        scale, digits = (1, 3) if metric == "tau" else (100, 1)
        value, low, high = (f"{scale * x:.{digits}f}" for x in astuple(result.metrics[metric]))
        yield f"{value} [{low}, {high}]{'*' if is_significant(p_values[metric]) else ''}"
