"""The `reorder-summary` entry point, and the small `models` command."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from click_default_group import DefaultGroup

from reorder_summary import __version__
from reorder_summary.cli import options
from reorder_summary.cli.console import as_json, notices
from reorder_summary.cli.evaluate import evaluate
from reorder_summary.cli.reorder import reorder
from reorder_summary.cli.score import score
from reorder_summary.cli.summarize import summarize
from reorder_summary.cli.table import table
from reorder_summary.cli.train import train
from reorder_summary.errors import InputError
from reorder_summary.licensing import DEFAULT_MODEL
from reorder_summary.reorder.registry import list_reorderers
from reorder_summary.runtime.folder import CARD_FILE
from reorder_summary.text.characters import show_controls

_INTERRUPTED = 130


class _SummarizeByDefault(DefaultGroup):  # type: ignore[misc]
    def parse_args(self, ctx: click.Context, args: list[str]) -> Any:
        self.default_if_no_args = not sys.stdin.isatty()
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        summarize.format_options(ctx, formatter)
        click.Group.format_commands(self, ctx, formatter)

    def make_context(self, *args: Any, **settings: Any) -> Any:
        """`--help` is printed from here, before any command runs."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        with _plain_endings():
            return super().make_context(*args, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        with _plain_endings(), notices():
            return super().invoke(ctx)


@contextmanager
def _plain_endings() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise click.ClickException(show_controls(str(error))) from None
    except KeyboardInterrupt:
        raise click.exceptions.Exit(_INTERRUPTED) from None
    except OSError as error:
        # On Windows, writing to a closed pipe is an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(show_controls(f"{where}{error.strerror or error}")) from None
        # Python flushes standard output as it exits, and would complain of the pipe again.
        with suppress(io.UnsupportedOperation):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.exceptions.Exit(1) from None


@click.command()
@options.commercial
@options.formats("text", "json")
def models(output_format: str) -> None:
    """List the reorderers: shipped models, baselines and plug-ins."""
    from reorder_summary.report.tables import align_columns

    found = list_reorderers()
    if output_format == "json":
        click.echo(as_json([asdict(info) for info in found], indent=2))
        return
    rows = [[info.name, info.kind, info.description] for info in found]
    click.echo(align_columns([["Name", "Kind", "Description"], *rows]))
    click.echo(f"\nDefault: {DEFAULT_MODEL}")
    for info in found:
        if info.path:
            click.echo(f"Card of {info.name}: {Path(info.path) / CARD_FILE}")


@click.group(
    cls=_SummarizeByDefault,
    default="summarize",
    commands=[summarize, reorder, score, table, evaluate, train, models],
    subcommand_metavar="PATH... | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__)
def main() -> None:
    """Summarise the articles in PATH, and put the summary's sentences in reading order.

    \b
        reorder-summary docs/
        reorder-summary reorder summary.txt
    """
