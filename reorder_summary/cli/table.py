"""`reorder-summary table`"""

from __future__ import annotations

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import progress_bars
from reorder_summary.cli.files import check_destinations
from reorder_summary.cli.output import emit, replace_whole
from reorder_summary.cli.table_input import Grouping, TableInput
from reorder_summary.errors import InputError
from reorder_summary.eval.lambdas import TABLE_LAMBDAS
from reorder_summary.eval.rouge import INSTALL
from reorder_summary.extras import require
from reorder_summary.licensing import OPEN_MODEL, is_commercial
from reorder_summary.readers.files import display_name
from reorder_summary.registry import SHIPPED_MODELS, TABLE_REORDERERS, reorderer_for

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


@click.command()
@click.argument("clusters")
@options.several_reorderers(TABLE_REORDERERS)
@options.several_lambdas(TABLE_LAMBDAS)
@click.option(
    "--grid",
    type=click.IntRange(2, 1001),
    metavar="N",
    help="Use N evenly spaced values from 0 to 1, in place of --lambda.",
)
@click.option(
    "--by", metavar="FIELD", help="Give rows for each value of this field, such as system."
)
@click.option(
    "--cluster-field",
    metavar="NAME",
    help="What pairs the groups' summaries.  [default: cluster or id]",
)
@click.option("--correct", is_flag=True, help="Correct the stars for multiple comparisons (Holm).")
@click.option("--references", metavar="FILE", help="Reference summaries, by cluster, for ROUGE.")
@click.option("--rouge", type=click.Choice(["recall", "precision", "f1"]), default="recall")
@options.summary_settings("textrank", several=True)
@options.reorderer_settings
@options.metric_settings
@options.order_score
@options.rating
@options.formats("text", "markdown", "csv", "latex", "json")
@click.option(
    "--plot", type=options.destination, metavar="FILE", help="Draw the curves as PNG, SVG or PDF."
)
@options.output
@options.commercial
@options.all_notices
def table(
    clusters: str,
    names: tuple[str, ...],
    summarizers: tuple[str, ...],
    lambdas: tuple[float, ...],
    grid: int | None,
    order: bool,
    rating: bool,
    by: str | None,
    cluster_field: str | None,
    correct: bool,
    references: str | None,
    rouge: str,
    output_format: str,
    plot: Path | None,
    output: Path | None,
    **given: Any,
) -> None:
    """Print the coherence of each reorderer over λ.

    CLUSTERS is a folder with a folder of articles for each cluster, or a file with a summary on
    each line, plain or in a row's `sentences` or `text`. Rows with only `documents`, and raw
    Multi-News rows, are clusters. With --by, only the reorderers that you name are run.
    """
    from reorder_summary.eval.coherence import metric_for
    from reorder_summary.report.tables import FORMATS
    from reorder_summary.scores.comparison import coherence_table

    if grid and options.was_given("lambdas"):
        raise InputError("give --grid or --lambda, not both")
    summarizers = tuple(dict.fromkeys(summarizers))
    if by and len(summarizers) > 1:
        raise InputError("--by and a repeated --summarizer both make groups of rows; give one")
    check_destinations()
    if plot and plot.suffix.lower() not in _PLOT_SUFFIXES:
        raise InputError(f"{plot}: --plot needs a .png, .svg or .pdf")
    if plot:
        require("matplotlib", "--plot")
    if grid:
        lambdas = tuple(round(step / (grid - 1), 6) for step in range(grid))
    if references and find_spec("rouge_score") is None:
        raise InputError(INSTALL)
    chosen = options.take_options(given)
    metric = metric_for(chosen)
    if not options.was_given("names"):
        names = () if by else _usual_reorderers()
    # Left as a name, `similarity` is solved again for each column.
    reorderers = [
        name if name == "similarity" else reorderer_for(replace(chosen, reorderer=name))
        for name in dict.fromkeys(names)
    ]
    with progress_bars() as report:
        source = TableInput(clusters, Grouping(by, cluster_field, references), chosen, summarizers)
        result = coherence_table(
            source.entries(report),
            reorderers,
            lambdas,
            metric=metric,
            max_sentences=chosen.max_sentences,
            order=order,
            rating=rating,
            rouge=rouge,
            correct=correct,
        )
    made = {
        "data": f"{Path(display_name(clusters)).resolve().name}@{result.signature.fields['data']}",
        **source.how_summarised(),
        "seed": chosen.seed,
        "decoder": chosen.decoder or "own",
        "device": chosen.device,
    }
    result = replace(result, signature=result.signature.extended(made))
    if result.skipped:
        click.echo(f"Left out {result.skipped} summaries of fewer than two sentences.", err=True)
    emit(FORMATS[output_format](result), output)
    if plot:
        from reorder_summary.report.plot import plot_table

        replace_whole(plot, [plot_table(result, plot.suffix[1:].lower())])


def _usual_reorderers() -> tuple[str, ...]:
    if not is_commercial():
        return TABLE_REORDERERS
    return (*(name for name in TABLE_REORDERERS if name not in SHIPPED_MODELS), OPEN_MODEL)
