"""`reorder-summary models`"""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path

import click

from reorder_summary.cli import options
from reorder_summary.cli.console import as_json
from reorder_summary.licensing import default_model
from reorder_summary.registry import list_reorderers
from reorder_summary.report.columns import align_columns
from reorder_summary.runtime.folder import CARD_FILE


@click.command()
@options.commercial
@options.formats("text", "json")
def models(output_format: str) -> None:
    """List the reorderers: shipped models, baselines and plug-ins."""
    found = list_reorderers()
    if output_format == "json":
        click.echo(as_json([asdict(info) for info in found], indent=2))
        return
    rows = [[info.name, info.kind, info.description] for info in found]
    click.echo(align_columns([["Name", "Kind", "Description"], *rows]))
    click.echo(f"\nDefault: {default_model()}")
    for info in found:
        if info.path:
            click.echo(f"Card of {info.name}: {Path(info.path) / CARD_FILE}")
