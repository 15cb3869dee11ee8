"""Results on standard output; notices and progress on standard error."""

from __future__ import annotations

import logging
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn, TypeVar

import simplejson

from reorder_summary.text.characters import show_controls

Item = TypeVar("Item")

_MOST_OF_A_KIND = 5
_FOLDERS = re.compile(r"(?<![^\s'\"(])(?:[A-Za-z]:)?[/\\](?:[^\s/\\]+[/\\])+")
_logger = logging.getLogger("reorder_summary")


class _NoticeHandler(logging.Handler):
    """Shows the first notice of each kind at once, and the rest or their count at the end."""

    def __init__(self) -> None:
        super().__init__()
        self.shows_all = False
        self._counts = Counter[str]()
        self.warnings: defaultdict[str, list[str]] = defaultdict(list)
        """The first few of each kind."""
        self.totals = Counter[str]()
        self._held: defaultdict[str, list[str]] = defaultdict(list)

    def emit(self, record: logging.LogRecord) -> None:
        kind, text = str(record.msg), show_controls(record.getMessage())
        if record.levelno >= logging.WARNING:
            self.totals[kind] += 1
            if self.totals[kind] <= _MOST_OF_A_KIND:
                self.warnings[kind].append(text)
        self._counts[kind] += record.levelno >= logging.WARNING and not self.shows_all
        if self._counts[kind] <= 1:
            _tell(text)
        elif self._counts[kind] <= _MOST_OF_A_KIND:
            self._held[kind].append(text)

    def finish(self) -> None:
        for kind, held in self._held.items():
            if (count := self._counts[kind]) <= _MOST_OF_A_KIND:
                _tell("\n".join(held))
            else:
                _tell(f"{held[0]} (There were {count:,} such notices; --all-notices shows each.)")
        self._held.clear()


def _tell(text: str) -> None:
    from tqdm import tqdm

    tqdm.write(text, file=sys.stderr)  # above any progress bar


@contextmanager
def notices() -> Iterator[None]:
    """Show the notices of one command."""
    _logger.setLevel(logging.INFO)
    _logger.handlers = [handler := _NoticeHandler()]
    try:
        yield
    finally:
        handler.finish()
        handler.shows_all = True


def show_all_notices() -> None:
    for handler in _logger.handlers:
        if isinstance(handler, _NoticeHandler):
            handler.shows_all = True


def notices_so_far() -> list[str]:
    """For a page, which may be passed on, and so does not name this computer's folders."""
    found = []
    for handler in _logger.handlers:
        if isinstance(handler, _NoticeHandler):
            for kind, texts in handler.warnings.items():
                more = handler.totals[kind] - len(texts)
                found += [
                    "\n".join([*texts, *[f"There were {more:,} more such notices."] * bool(more)])
                ]
    return [_FOLDERS.sub("", text) for text in found]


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
    from tqdm import tqdm

    bars: dict[str, tqdm[NoReturn]] = {}

    def report(stage: str, done: float | None, detail: str = "") -> None:
        if stage not in bars:
            shape = (
                "{desc} {elapsed}"
                if done is None
                else "{desc} {percentage:3.0f}%|{bar}| {remaining}"
            )
            bars[stage] = tqdm(total=1, leave=False, miniters=0, bar_format=shape)
        bars[stage].set_description_str(show_controls(f"{stage} {detail}"), refresh=False)
        bars[stage].update((done or 0) - bars[stage].n)

    try:
        yield report
    finally:
        for bar in reversed(bars.values()):
            bar.close()


def tracked(
    items: Sequence[Item], stage: str, report: Callable[[str, float], None]
) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(stage, done / len(items))
        yield item
    report(stage, 1)
