"""Results on standard output; notices and progress on standard error."""

from __future__ import annotations

import io
import json
import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import click

Item = TypeVar("Item")


class _NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time, because a progress bar stands in for it while it runs.
        print(record.getMessage(), file=sys.stderr, flush=True)


def set_up_streams() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger = logging.getLogger("reorder_summary")
    logger.setLevel(logging.INFO)
    logger.handlers = [_NoticeHandler()]


def print_json(value: object, indent: int | None = None) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=indent))


def format_score(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"


@contextmanager
def progress_bars() -> Iterator[Callable[[str, float], None]]:
    """Yields `report(stage, share_done)`. Bars show only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress, TaskID

    tasks: dict[str, TaskID] = {}
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def report(stage: str, done: float) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(escape(stage), total=1)
            bars.update(tasks[stage], completed=done)

        yield report


def tracked(
    items: Sequence[Item], stage: str, report: Callable[[str, float], None]
) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(stage, done / len(items))
        yield item
    report(stage, 1)
