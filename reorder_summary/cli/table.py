"""`reorder-summary table`"""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import progress_bars
from reorder_summary.cli.output import emit
from reorder_summary.cli.table_input import Grouping, read_entries
from reorder_summary.errors import InputError
from reorder_summary.eval.lambdas import TABLE_LAMBDAS
from reorder_summary.eval.rouge import INSTALL
from reorder_summary.registry import TABLE_REORDERERS, load_reorderer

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
@options.summary_settings("textrank")
@options.reorderer_settings
@options.metric_settings
@options.order_score
@options.rating
@options.formats("text", "markdown", "csv", "latex", "json")
@click.option("--plot", type=Path, metavar="FILE", help="Draw the curves as PNG, SVG or PDF.")
@options.output
def table(
    clusters: str,
    names: tuple[str, ...],
    lambdas: tuple[float, ...],
    grid: int | None,
    decoder: str | None,
    max_sentences: int,
    seed: int,
    device: str,
    order: bool,
    rating: bool,
    by: str | None,
    cluster_field: str | None,
    correct: bool,
    references: str | None,
    rouge: str,
    spacy_model: str | None,
    vectors: str | None,
    drop_stop_words: bool,
    output_format: str,
    plot: Path | None,
    output: Path | None,
    **summary_settings: Any,
) -> None:
    """Print the coherence of each reorderer over λ.

    CLUSTERS is a folder with a folder of articles for each cluster, or JSON Lines with a summary
    on each row, in `sentences` or `text`. Rows with only `documents`, and raw Multi-News rows,
    are clusters. With --by, only the reorderers that you name are run.
    """
    from reorder_summary.comparison import coherence_table
    from reorder_summary.eval.coherence import Coherence
    from reorder_summary.report.tables import FORMATS

    if grid and options.was_given("lambdas"):
        raise InputError("give --grid or --lambda, not both")
    if plot and (plot.suffix.lower() not in _PLOT_SUFFIXES or not plot.parent.is_dir()):
        raise InputError(f"{plot}: --plot needs a .png, .svg or .pdf in a folder that exists")
    if grid:
        lambdas = tuple(round(step / (grid - 1), 6) for step in range(grid))
    if references and find_spec("rouge_score") is None:
        raise InputError(INSTALL)
    if by and not options.was_given("names"):
        names = ()
    # Left as a name, `similarity` is solved again for each column.
    reorderers = [
        name
        if name == "similarity"
        else load_reorderer(
            name, seed=seed, decoder=decoder, max_sentences=max_sentences, device=device
        )
        for name in dict.fromkeys(names)
    ]
    metric = Coherence(spacy_model, vectors, drop_stop_words=drop_stop_words)
    with progress_bars() as report:
        summaries = read_entries(
            clusters, Grouping(by, cluster_field, references), summary_settings, report
        )
        result = coherence_table(
            summaries,
            reorderers,
            lambdas,
            metric=metric,
            max_sentences=max_sentences,
            order=order,
            rating=rating,
            rouge=rouge,
            correct=correct,
        )
    if result.skipped:
        click.echo(f"Left out {result.skipped} summaries of fewer than two sentences.", err=True)
    emit(FORMATS[output_format](result), output)
    if plot:
        from reorder_summary.report.plot import plot_table

        plot_table(result, plot)
