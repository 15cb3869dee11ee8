"""`reorder-summary table`"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import progress_bars, tracked
from reorder_summary.cli.output import emit
from reorder_summary.errors import InputError, located
from reorder_summary.eval.lambdas import TABLE_LAMBDAS
from reorder_summary.readers.article import name_documents, split_articles
from reorder_summary.readers.documents import read_documents
from reorder_summary.readers.files import STDIN, open_input
from reorder_summary.readers.folders import find_clusters
from reorder_summary.readers.row_articles import row_articles
from reorder_summary.readers.rows import SUMMARY_FIELDS, Row, read_rows
from reorder_summary.registry import TABLE_REORDERERS, load_reorderer
from reorder_summary.types import Document, Sentence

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
@options.summary_settings
@options.reorderer_settings
@options.metric_settings
@options.order_score
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "markdown", "csv", "latex", "json"]),
    default="text",
)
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
    on each row, in `sentences` or `text`. Raw Multi-News rows are clusters.
    """
    from reorder_summary.comparison import coherence_table
    from reorder_summary.eval.coherence import Coherence
    from reorder_summary.report.tables import FORMATS

    if grid and _was_given("lambdas"):
        raise InputError("give --grid or --lambda, not both")
    if plot and (plot.suffix.lower() not in _PLOT_SUFFIXES or not plot.parent.is_dir()):
        raise InputError(f"{plot}: --plot needs a .png, .svg or .pdf in a folder that exists")
    if grid:
        lambdas = tuple(round(step / (grid - 1), 6) for step in range(grid))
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
        summaries = _summaries(clusters, summary_settings, report)
        result = coherence_table(
            summaries, reorderers, lambdas, metric=metric, max_sentences=max_sentences, order=order
        )
    if result.skipped:
        click.echo(f"Left out {result.skipped} summaries of fewer than two sentences.", err=True)
    emit(FORMATS[output_format](result), output)
    if plot:
        from reorder_summary.report.plot import plot_table

        plot_table(result, plot)


def _was_given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not click.core.ParameterSource.DEFAULT


def _summaries(
    path: str, settings: dict[str, Any], report: Callable[[str, float], None]
) -> Iterator[list[Sentence]]:
    from reorder_summary.pipeline import summarize_documents

    reading = {name: settings.pop(name) for name in ("strict", "text_field")}

    def summarize(documents: list[Document]) -> list[Sentence]:
        return summarize_documents(documents, reorderer="original", **settings).sentences

    if path != STDIN and Path(path).is_dir():
        for cluster in tracked(find_clusters(Path(path)), "Clusters", report):
            yield summarize(read_documents(cluster, **reading))
        return
    fields = (reading["text_field"],) if reading["text_field"] else SUMMARY_FIELDS
    with open_input(path) as file:
        rows = list(read_rows(file, (*fields, "document")))
    if not reading["text_field"] and rows and all(map(_is_cluster, rows)):
        for row in tracked(rows, "Clusters", report):
            documents = name_documents(
                split_articles(row_articles(row), row.location), row.location
            )
            with located(row.location):
                summary = summarize(documents)
            yield summary
        return
    if unused := [f"--{name}" for name in settings if _was_given(name)]:
        raise InputError(f"{file.name}: it holds summaries, so {unused[0]} does not apply")
    summaries = [row.sentences(fields) for row in rows]
    if not any(len(summary) > 1 for summary in summaries):
        raise InputError(f"{file.name}: no summary has two or more sentences")
    yield from tracked(summaries, "Summaries", report)


def _is_cluster(row: Row) -> bool:
    return "document" in row.fields and not row.fields.keys() & {"sentences", "text"}
