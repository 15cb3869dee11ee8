"""`reorder-summary evaluate`"""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import print_columns, print_json, progress_bars, tracked
from reorder_summary.errors import InputError
from reorder_summary.registry import DEFAULT_REORDERER, load_reorderer
from reorder_summary.text.corpus import read_ordered_texts
from reorder_summary.text.files import display_name

if TYPE_CHECKING:
    from reorder_summary.eval.bootstrap import Estimate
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
@click.option(
    "--reorderer",
    "names",
    metavar="NAME|DIR",
    multiple=True,
    default=[DEFAULT_REORDERER],
    help=f"{options.REORDERER_HELP} May be repeated.",
)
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
    output_format: str,
) -> None:
    """Measure how well reorderers restore shuffled texts.

    DATA holds texts in their right order, in any form that `train` reads.
    """
    from reorder_summary.eval.evaluate import evaluate_ordering

    reorderers = [
        load_reorderer(name, seed=seed, decoder=decoder, max_sentences=max_sentences)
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
    skipped = next(iter(results.values())).skipped
    if skipped:
        click.echo(f"Left out {skipped} texts of fewer than two sentences.", err=True)
    evaluated = len(texts) - skipped
    if output_format == "json":
        rows = [
            {"reorderer": name} | {key: asdict(value) for key, value in result.metrics.items()}
            for name, result in results.items()
        ]
        print_json({"texts": evaluated, "skipped": skipped, "seed": seed, "rows": rows}, indent=2)
    else:
        _print_table(results)
        click.echo(f"\n{evaluated} texts, shuffled with seed {seed}; 95% bootstrap intervals.")


def _print_table(results: dict[str, Evaluation]) -> None:
    rows = [
        [name, *(_cell(metric, result.metrics[metric]) for metric in _HEADINGS)]
        for name, result in results.items()
    ]
    print_columns([["Reorderer", *_HEADINGS.values()], *rows])


def _cell(metric: str, found: Estimate) -> str:
    scale, digits = (1, 3) if metric == "tau" else (100, 1)
    value, low, high = (f"{scale * x:.{digits}f}" for x in (found.value, found.low, found.high))
    return f"{value} [{low}, {high}]"
