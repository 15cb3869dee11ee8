"""Gather the runs of text on a PDF's page into lines, without their citation marks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from reorder_summary.readers.formats.fragments import as_power
from reorder_summary.text.endings import is_finished

_BOLD = re.compile(r"bold|black|demi|medi\b|-medi|cmbx|sfbx|cmb\d", re.IGNORECASE)
_FIXED_WIDTH = re.compile(
    r"courier|mono(?!type)|consol|menlo|cm\w?\w?tt|sftt|nimbusmon", re.IGNORECASE
)
_MARK = re.compile(r"[\d,\u2212\u2013\s*\u2217\u2020\u2021\xa7\[\]-]+")
_LETTER_MARK = re.compile(r"[a-z](?:,[a-z])*|[ivx]{2,4}")
# As in CO2.
_FORMULA = re.compile(r"(?:\b|\d)[A-Z][A-Z]?$|\b[A-Z][a-z][A-Z]$")
_RUN_IN = re.compile(r"[A-Z][^.]{2,50}\.")
_MOST_INITIALS = 5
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
    run_in: str
    """A heading in bold that opens it."""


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
    return _with_initials_joined([_line(each) for each in lines if each])


def _with_initials_joined(lines: list[Line]) -> list[Line]:
    """A chapter may open with a large letter, which is drawn apart from the rest of its word."""
    initials = [line for line in lines if len(line.text) == 1 and line.text.isupper()]
    for initial in initials[:_MOST_INITIALS]:
        beside = (
            line
            for line in lines
            if 0 < line.x - initial.x < 1.5 * initial.size > 2 * line.size
            and 0 <= line.y - initial.y < initial.size
        )
        if (first := max(beside, key=lambda line: line.y, default=None)) is not None:
            whole = replace(first, text=initial.text + first.text)
            lines = [whole if line is first else line for line in lines if line is not initial]
    return lines


def _line(runs: list[Run]) -> Line:
    sizes = Counter[float]()
    for run in runs:
        sizes[run.size] += len(run.text.strip())
    size = sizes.most_common(1)[0][0]

    def is_mark(run: Run) -> bool:
        return run.size < _RAISED * size and bool(_MARK.fullmatch(run.text) and run.text.strip())

    text = ""
    for run in runs:
        is_raised, mark = run.size < _RAISED * size, run.text.strip().replace("\u2212", "-")
        if is_raised and _LETTER_MARK.fullmatch(mark) and is_finished(text):
            continue
        if not is_mark(run) or _FORMULA.search(text[-5:]):
            text += run.text
        elif text.endswith(" ") and not is_finished(text) and mark.isdigit():  # an isotope
            text += as_power(mark, "0")
        else:
            text += as_power(mark, text[-6:]) + " " * run.text.endswith(" ")
    opening = " ".join("".join(run.text for run in takewhile(_is_bold, runs)).split())
    worded = [run for run in runs if any(map(str.isalpha, run.text))] or runs
    return Line(
        " ".join(text.split()),
        runs[0].x,
        next(run.y for run in runs if run.size == size),
        size,
        all(map(_is_bold, worded)),
        all(_FIXED_WIDTH.search(run.font) for run in worded),
        runs[0].is_upright,
        is_mark(runs[0]),
        opening if _RUN_IN.fullmatch(opening) and not all(map(_is_bold, worded)) else "",
    )


def _is_bold(run: Run) -> bool:
    return bool(_BOLD.search(run.font))
