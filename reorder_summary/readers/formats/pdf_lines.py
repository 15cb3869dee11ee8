"""Gather the runs of text on a PDF's page into lines, without their citation marks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from reorder_summary.readers.formats.fragments import as_power

_BOLD = re.compile(r"bold|black|demi|medi\b|-medi|cmbx|sfbx|cmb\d", re.IGNORECASE)
_FIXED_WIDTH = re.compile(
    r"courier|mono(?!type)|consol|menlo|cm\w?\w?tt|sftt|nimbusmon", re.IGNORECASE
)
_MARK = re.compile(r"[\d,\u2013\s*\u2217\u2020\u2021\xa7\[\]-]+")
_RAISED = 0.85


@dataclass(frozen=True)
class Run:
    text: str
    x: float
    y: float
    size: float
    font: str
    is_upright: bool = True


@dataclass(frozen=True)
class Line:
    text: str
    x: float
    y: float
    size: float
    is_bold: bool
    is_code: bool
    is_upright: bool
    opens_with_mark: bool
    """As a footnote does."""


def lines_of(runs: Iterable[Run]) -> list[Line]:
    """In the order in which they were written."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        for number, text in enumerate(run.text.split("\n")):
            first = lines[-1][0] if lines[-1] else run
            # pypdf starts no new line where the text moves up the page.
            has_moved = text.strip() and abs(run.y - first.y) > max(run.size, first.size)
            if lines[-1] and (number or has_moved):
                lines.append([])
            if text.strip() or (text and lines[-1]):
                lines[-1].append(replace(run, text=text))
    return [_line(each) for each in lines if each]


def _line(runs: list[Run]) -> Line:
    sizes = Counter[float]()
    for run in runs:
        sizes[run.size] += len(run.text.strip())
    size = sizes.most_common(1)[0][0]

    def is_mark(run: Run) -> bool:
        return run.size < _RAISED * size and bool(_MARK.fullmatch(run.text) and run.text.strip())

    text = ""
    for run in runs:
        if not is_mark(run) or re.search(r"(?:\b|\d)[A-Z][A-Za-z]?[A-Z]?$", text):
            text += run.text
        else:
            text += as_power(run.text.strip(), text[-6:]) + " " * run.text.endswith(" ")
    worded = [run for run in runs if any(map(str.isalpha, run.text))] or runs
    return Line(
        " ".join(text.split()),
        runs[0].x,
        next(run.y for run in runs if run.size == size),
        size,
        all(_BOLD.search(run.font) for run in worded),
        all(_FIXED_WIDTH.search(run.font) for run in worded),
        runs[0].is_upright,
        is_mark(runs[0]),
    )
