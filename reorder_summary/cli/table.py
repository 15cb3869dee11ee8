"""`reorder-summary table`: score each reorderer on clusters, or on summaries made already."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import progress_bars, tracked
from reorder_summary.cli.files import check_destinations, emit, replace_whole
from reorder_summary.collection.articles import Collection
from reorder_summary.errors import InputError, located, require
from reorder_summary.licensing import DEFAULT_MODEL, is_commercial
from reorder_summary.options import TABLE_LAMBDAS, Options
from reorder_summary.readers.documents import (
    cluster_documents,
    is_cluster,
    read_chosen,
    reference_texts,
    usable_documents,
)
from reorder_summary.readers.files import display_name, find_clusters, is_folder, open_input
from reorder_summary.readers.formats.corpora import clean_summary
from reorder_summary.readers.rows import SUMMARY_FIELDS, Row, read_rows, read_summary_rows
from reorder_summary.reorder.registry import (
    SHIPPED_MODELS,
    TABLE_REORDERERS,
)
from reorder_summary.types import Document

logger = logging.getLogger(__name__)

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")

Report = Callable[[str, float], None]

_PICKING_OPTIONS = ("words", "sentences", "characters", "ratio", "query", "standalone")
# DUC's d30001t is the cluster of the reference D30001.M.100.T.A.
_DUC_ID = re.compile(r"(d\d{4,5})t?(?:\..*)?", re.IGNORECASE)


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
    from reorder_summary.coherence import metric_for
    from reorder_summary.eval.metrics import INSTALL_ROUGE
    from reorder_summary.eval.table import coherence_table
    from reorder_summary.report.tables import plot_table, write_table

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
        raise InputError(INSTALL_ROUGE)
    chosen = options.take_options(given)
    metric = metric_for(chosen)
    if not options.was_given("names"):
        names = () if by else _usual_reorderers()
    with progress_bars() as report:
        source = _TableInput(
            clusters, _Grouping(by, cluster_field, references), chosen, summarizers
        )
        result = coherence_table(
            source.entries(report),
            list(dict.fromkeys(names)),
            lambdas,
            metric=metric,
            max_sentences=chosen.max_sentences,
            order=order,
            rating=rating,
            rouge=rouge,
            correct=correct,
            seed=chosen.seed,
            decoder=chosen.decoder,
            device=chosen.device,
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
    emit(write_table(result, output_format), output)
    if plot:
        replace_whole(plot, [plot_table(result, plot.suffix[1:].lower())])


def _usual_reorderers() -> tuple[str, ...]:
    if not is_commercial():
        return TABLE_REORDERERS
    return (*(name for name in TABLE_REORDERERS if name not in SHIPPED_MODELS), DEFAULT_MODEL)


@dataclass(frozen=True)
class _Grouping:
    """Finds the group, the cluster and the references of a row."""

    by: str | None
    cluster_field: str | None
    references: str | None

    def fields(self, row: Row, *reference_fields: str) -> dict[str, Any]:
        cluster = self._cluster(row)
        with located(row.location):
            if self.by and row.get(self.by) is None:
                raise InputError(f"--by {self.by}: the row has {', '.join(row.fields):.200}")
            own = row.get("references", "reference", *reference_fields)
            references = self._listed.get(_joined_by(cluster), []) or reference_texts(own)
        return {
            "group": row.get(self.by) if self.by else None,
            "cluster": cluster if self.by or self.cluster_field else None,
            "references": list(map(clean_summary, references)),
        }

    def _cluster(self, row: Row) -> object:
        if self.cluster_field and row.get(self.cluster_field) is None:
            raise InputError(f"{row.location}: it has no `{self.cluster_field}`")
        return row.get(self.cluster_field or "cluster", "cluster_id", "doc_id", "id")

    @cached_property
    def _listed(self) -> dict[str, list[str]]:
        listed: defaultdict[str, list[str]] = defaultdict(list)
        if self.references:
            with open_input(self.references) as file:
                for row in read_rows(file, (*SUMMARY_FIELDS, "reference"), clusters=True):
                    if (
                        cluster := row.get(self.cluster_field or "cluster", "cluster", "id")
                    ) is None:
                        raise InputError(
                            f"{row.location}: a reference needs a `cluster` or an `id`"
                        )
                    several = reference_texts(row.get("references", "reference"))
                    listed[_joined_by(cluster)] += several or [" ".join(map(str, row.sentences()))]
        return listed


def _joined_by(cluster: object) -> str:
    duc = _DUC_ID.fullmatch(str(cluster))
    return duc[1].lower() if duc else str(cluster)


class _TableInput:
    """Reads summaries, or reads clusters and summarises them."""

    def __init__(
        self, path: str, grouping: _Grouping, chosen: Options, summarizers: Sequence[str]
    ) -> None:
        self._summarizers = summarizers
        self._path = path
        self._grouping = grouping
        self._chosen = replace(chosen, reorderer="original")
        self._has_summarised = False

    def entries(self, report: Report) -> Iterator[dict[str, Any]]:
        total = referenced = 0
        read = self._from_folders if is_folder(self._path) else self._from_rows
        for entry in read(report):
            total += 1
            referenced += bool(entry["references"])
            yield entry
        if referenced < total and (referenced or self._grouping.references):
            logger.warning(
                "Only %d of %d summaries have references; ROUGE is their mean.", referenced, total
            )

    def how_summarised(self) -> dict[str, object]:
        """For the signature, once the entries have been read."""
        if not self._has_summarised:
            return {"summarizer": "none"}
        return {
            "summarizer": ",".join(self._summarizers),
            "budget": self._chosen.budget,
            "query": self._chosen.query,
            "standalone": "yes" if self._chosen.standalone else None,
        }

    def _from_folders(self, report: Report) -> Iterator[dict[str, Any]]:
        for folder in tracked(find_clusters(Path(self._path)), "Clusters", report):
            fields = self._grouping.fields(Row({"id": folder.resolve().name}, str(folder)))
            yield from self._summarised(fields, read_chosen(folder, self._chosen), str(folder))

    def _from_rows(self, report: Report) -> Iterator[dict[str, Any]]:
        names, fields = self._chosen.text_fields(SUMMARY_FIELDS), self._grouping.fields
        abbreviations = self._chosen.abbreviations
        with open_input(self._path) as file:
            rows = list(read_summary_rows(file, names))
        if not self._chosen.text_field and rows and all(map(is_cluster, rows)):
            for row in tracked(rows, "Clusters", report):
                documents = cluster_documents(row, self._chosen)
                yield from self._summarised(fields(row, "summary"), documents, row.location)
            return
        unused = ["--summarizer"] * options.was_given("summarizers")
        if unused := unused + [f"--{name}" for name in _PICKING_OPTIONS if options.was_given(name)]:
            raise InputError(f"{file.name}: it holds summaries, so {unused[0]} does not apply")
        entries = [fields(row) | {"sentences": row.sentences(names, abbreviations)} for row in rows]
        if not any(len(entry["sentences"]) > 1 for entry in entries):
            raise InputError(f"{file.name}: no summary has two or more sentences")
        for row, entry in zip(tracked(rows, "Summaries", report), entries, strict=True):
            yield entry | {"documents": usable_documents(row, self._chosen)}

    def _summarised(
        self, fields: dict[str, Any], documents: list[Document], location: str
    ) -> list[dict[str, Any]]:
        """An entry for each summariser. Several are groups, and their cluster pairs them."""
        from reorder_summary.pipeline import summarize

        self._has_summarised = True
        cluster, entries = fields["cluster"], []
        with located(location):
            collection = Collection(documents)
            for name in self._summarizers:
                sentences = summarize(collection, replace(self._chosen, summarizer=name)).sentences
                entry = fields | {"sentences": sentences, "documents": collection}
                if len(self._summarizers) > 1:
                    entry |= {"group": name, "cluster": location if cluster is None else cluster}
                entries.append(entry)
        return entries
