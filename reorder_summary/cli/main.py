"""The `reorder-summary` entry point."""

from __future__ import annotations

import gc
import os
import sys
from typing import Any

import click
from click_default_group import DefaultGroup

from reorder_summary import __version__
from reorder_summary.cli.console import notices
from reorder_summary.cli.evaluate import evaluate
from reorder_summary.cli.models import models
from reorder_summary.cli.reorder import reorder
from reorder_summary.cli.score import score
from reorder_summary.cli.summarize import summarize
from reorder_summary.cli.table import table
from reorder_summary.cli.train import train
from reorder_summary.errors import InputError
from reorder_summary.text.terminal import show_controls

_INTERRUPTED = 130
# At Python's own threshold, a cold start spends much of its time collecting no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class _SummarizeByDefault(DefaultGroup):  # type: ignore[misc]
    def parse_args(self, ctx: click.Context, args: list[str]) -> Any:
        self.default_if_no_args = not sys.stdin.isatty()
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        summarize.format_options(ctx, formatter)
        click.Group.format_commands(self, ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        try:
            with notices():
                return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(show_controls(str(error))) from None
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            # Python flushes standard output as it exits, and would complain of the pipe again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(1)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(show_controls(f"{where}{error.strerror or error}")) from None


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
