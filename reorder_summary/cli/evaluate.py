"""`reorder-summary evaluate`: measure how well reorderers restore shuffled texts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reorder_summary import __version__
from reorder_summary.cli import options
from reorder_summary.cli.console import as_json, progress_bars, tracked
from reorder_summary.cli.files import check_destinations, emit
from reorder_summary.errors import InputError
from reorder_summary.licensing import DEFAULT_MODEL
from reorder_summary.readers.files import display_name
from reorder_summary.reorder.registry import describe_exactly, reorderer_for
from reorder_summary.types import Signature

if TYPE_CHECKING:
    from reorder_summary.eval.inputs import Text
    from reorder_summary.eval.ordering import Evaluation


@click.command()
@click.argument("data")
@options.several_reorderers([DEFAULT_MODEL])
@click.option(
    "--predictions",
    metavar="FILE",
    multiple=True,
    help="Score another system's orders. May be repeated.",
)
@click.option("--limit", type=options.POSITIVE, help="Use only the first N texts.")
@click.option(
    "--seed",
    "seeds",
    type=int,
    multiple=True,
    default=[0],
    help="Seed for shuffles. May be repeated.",
)
@click.option(
    "--articles/--no-articles", default=True, help="Pass on the `documents` that DATA has."
)
@options.model_settings
@options.formats("text", "markdown", "csv", "latex", "json")
@click.option(
    "--per-text",
    type=options.destination,
    metavar="FILE",
    help="Also write each text's prediction and figures.",
)
@options.output
@options.commercial
@options.all_notices
def evaluate(
    data: str,
    names: tuple[str, ...],
    predictions: tuple[str, ...],
    limit: int | None,
    seeds: tuple[int, ...],
    articles: bool,
    output_format: str,
    per_text: Path | None,
    output: Path | None,
    **given: Any,
) -> None:
    """Measure how well reorderers restore shuffled texts.

    DATA holds texts in their right order, in any form that `train` reads, or clusters with
    `documents` and `extracts`. Each later row is tested against the first.
    """
    check_destinations()
    from reorder_summary.eval.inputs import DataDigest, read_test_set
    from reorder_summary.eval.ordering import restore, score_predictions, with_documents
    from reorder_summary.report.tables import Evaluations

    seeds = tuple(dict.fromkeys(seeds))
    if not options.was_given("names"):
        names = () if predictions else (DEFAULT_MODEL,)
    chosen = replace(options.take_options(given), seed=seeds[0])
    reorderers = {name: reorderer_for(replace(chosen, reorderer=name)) for name in names}
    texts = read_test_set(data, limit, articles)
    others = {
        path: score_predictions(path, texts, len(seeds), limit is not None) for path in predictions
    }
    try:
        with progress_bars() as report:
            results = {
                name: restore(
                    with_documents(each.order),
                    tracked(texts, name, report),
                    seeds,
                    each.is_thread_safe,
                )
                for name, each in reorderers.items()
            }
    except InputError as error:
        raise InputError(f"{display_name(data)}, {error}") from None
    digest = DataDigest()
    for text in texts:
        digest.add(text.sentences, text.documents)
    parts = {
        "data": f"{Path(display_name(data)).name}@{digest}",
        "limit": limit or "none",
        "articles": "yes" if any(text.documents for text in texts) else "no",
        "seeds": ",".join(map(str, seeds)),
        "reorderers": ",".join(
            [*map(describe_exactly, reorderers), *(Path(p).name for p in others)]
        ),
        "decoder": chosen.decoder or "own",
        "device": chosen.device,
        "version": __version__,
    }
    signature = Signature.of(parts)
    found = Evaluations(
        results | others, seeds, any(t.cluster is not None for t in texts), signature
    )
    if found.first.skipped:
        click.echo(f"Left out {found.first.skipped} texts of fewer than two sentences.", err=True)
    if per_text:
        rows = (row for item in found.results.items() for row in _per_text(*item, texts, seeds))
        emit("\n".join(map(as_json, rows)), per_text)
    emit(
        as_json(found.to_dict(), indent=2)
        if output_format == "json"
        else found.write(output_format),
        output,
    )


def _per_text(
    name: str, result: Evaluation, texts: Sequence[Text], seeds: Sequence[int]
) -> Iterator[dict[str, Any]]:
    from reorder_summary.eval.metrics import tallies

    runs = ((n, t, seed) for n, t in enumerate(texts, 1) if len(t.sentences) > 1 for seed in seeds)
    for (number, text, seed), order in zip(runs, result.orders, strict=True):
        figures = {metric: total / count for metric, (total, count) in tallies(order).items()}
        yield {
            "id": text.id,
            "number": number,
            "reorderer": name,
            "seed": seed,
            "order": order,
            **figures,
        }
