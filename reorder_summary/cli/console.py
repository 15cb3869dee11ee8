"""Results on standard output; notices and progress on standard error."""

from __future__ import annotations

import io
import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import simplejson

from reorder_summary.text.terminal import show_controls

Item = TypeVar("Item")


class _NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time, because a progress bar stands in for it while it runs.
        print(show_controls(record.getMessage()), file=sys.stderr, flush=True)


def set_up_streams() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger = logging.getLogger("reorder_summary")
    logger.setLevel(logging.INFO)
    logger.handlers = [_NoticeHandler()]


def as_json(value: object, indent: int | None = None) -> str:
    # Some readers of JSON Lines break lines at Unicode's separators.
    text = simplejson.dumps(value, ensure_ascii=False, indent=indent, ignore_nan=True)
    return show_controls(text).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def format_score(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"


@contextmanager
def progress_bars(*, hidden: bool = False) -> Iterator[Callable[..., None]]:
    """Yields `report(stage, share_done, detail="")`. Bars show only on a terminal."""
    if hidden or not sys.stderr.isatty():
        yield lambda *progress: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress, TaskID

    tasks: dict[str, TaskID] = {}
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def report(stage: str, done: float | None, detail: str = "") -> None:
            label = escape(show_controls(f"{stage} {detail}"))
            if stage not in tasks:
                tasks[stage] = bars.add_task(label, total=None if done is None else 1)
            bars.update(tasks[stage], completed=done, description=label)

        yield report


def tracked(
    items: Sequence[Item], stage: str, report: Callable[[str, float], None]
) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(stage, done / len(items))
        yield item
    report(stage, 1)
