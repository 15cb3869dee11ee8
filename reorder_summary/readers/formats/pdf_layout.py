"""Tell a PDF's running text from its headings, footnotes, captions and code, by size and place."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from reorder_summary.readers.boilerplate import running_lines
from reorder_summary.text.blocks import Block, BlockType, notes
from reorder_summary.text.conventions import is_finished

_SMALLER, _LARGER = 0.94, 1.08
# Text recognition makes lines of one paragraph differ in size by as much as this.
_MISJUDGED = 0.25
_MOST_INITIALS = 5
# In line spacings.
_NEW_PARAGRAPH = 1.25
_LONGEST_HEADING = 200
_CAPTION = re.compile(
    r"(?:fig\w*|tab\w*|abb\w*|chart|exhibit)\.? ?[A-Z]?\d[\d.-]*(?:[:.|]| \W| [A-Z]|$)",
    re.IGNORECASE,
)
_NOTE = re.compile(r"[\d*\u2217\u2020\u2021\xb9\xb2\xb3]|(?:Sources?|Notes?|Photo):")
_NOT_A_TITLE = re.compile(r"\w@\w|\w_\w+ ?\(|\([^()]*\*")
_PROSE = re.compile(r"(?:[a-z]+,? ){6}[a-z]")
_SYMBOL = re.compile(r"[=_{}\\<>#%]|\w\(")
_DEPTH = re.compile(r"\d+((?:\.\d+)*)\.? ")
_RUN_IN_ABSTRACT = re.compile(r"^(Abstract|ABSTRACT) ?[.:\u2014\u2013] ?(?=\w)")


@dataclass(frozen=True)
class Line:
    """One line of a page, with its place and its type."""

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


_Group = list[Line]


@dataclass(frozen=True)
class _Body:
    """How most of the text is set."""

    size: float
    spacing: float
    width: float
    """Of a full line, in characters."""
    is_bold: bool
    is_code: bool


def page_blocks(pages: Sequence[list[Line]]) -> tuple[list[Block], str]:
    """The blocks, and the running text with a form feed between pages."""
    running = running_lines([[line.text for line in page] for page in pages])
    aside = notes(
        page[n].text for page, own in zip(pages, running, strict=True) for n in sorted(own)
    )
    body = _body_of(pages)
    rest = (
        [line for n, line in enumerate(p) if n not in own and line.text]
        for p, own in zip(pages, running, strict=True)
    )
    groups = [list(_groups(_with_initials_joined(page), body)) for page in rest]
    if len(groups) > 2 and _is_title_page(groups[0], body):
        # What is large below the title is an author's name, and heads no section.
        title = max(groups[0], key=_size)
        aside += notes(_text(group) for group in groups[0] if group is not title)
        groups[0] = [title]
    sizes = {_size(group) for page in groups for group in page if _is_heading(group, body)}
    levels = {size: level for level, size in enumerate(sorted(sizes, reverse=True), start=1)}
    blocks: list[Block] = []
    texts, last = [""] * len(pages), ""
    for place, page in enumerate(groups):
        for number, group in enumerate(page):
            text = "\n".join(line.text for line in group)
            if kind := _set_aside_as(group, page[number + 1 :], last, body):
                aside.append(Block(text, kind))
                # Code is often a part of the sentence around it, whose halves must not be joined.
                last = "" if kind is BlockType.CODE else last
                continue
            texts[place] += f"{text}\n\n"
            if _is_heading(group, body):
                depth = _DEPTH.match(text)
                level = max(levels[_size(group)], 1 + (depth[1].count(".") if depth else 0))
                blocks.append(Block(_text(group), BlockType.HEADING, min(level, 6)))
                last = ""
                continue
            abstract = _RUN_IN_ABSTRACT.match(text)
            if run_in := abstract[0] if abstract else group[0].run_in:
                heading = Block(
                    run_in.rstrip(" .:\u2014\u2013"), BlockType.HEADING, 2 if abstract else 6
                )
                blocks += [heading, Block(text.removeprefix(run_in))]
            elif _runs_on(last, text, body):
                blocks[-1] = Block(f"{blocks[-1].text}\n{text}")
            else:
                blocks.append(Block(text))
            last = group[-1].text
    return blocks + aside, "\f".join(texts)


def _text(group: _Group) -> str:
    return " ".join(line.text for line in group)


def _size(group: _Group) -> float:
    return median(line.size for line in group)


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


def _is_title_page(page: list[_Group], body: _Body) -> bool:
    has_prose = any(
        len(b) > 3 or (is_finished(_text(b)) and not _is_heading(b, body)) for b in page
    )
    return not has_prose and any(_is_heading(group, body) for group in page)


def _body_of(pages: Sequence[list[Line]]) -> _Body:
    lines = [line for page in pages for line in page]
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    # Notes and references in small type may outweigh a short text.
    most = max(sizes.values())
    size = max(size for size, count in sizes.items() if count >= 0.6 * most)
    usual = [line for line in lines if line.size == size]
    steps = [a.y - b.y for page in pages for a, b in pairwise(page) if a.size == b.size == size]
    steps = sorted(abs(step) for step in steps if size / 2 < abs(step) < 3 * size)
    lengths = sorted(len(line.text) for line in usual)
    return _Body(
        size,
        steps[len(steps) // 4] if steps else 1.2 * size,
        lengths[3 * len(lengths) // 4],
        median(line.is_bold for line in usual) > 0.5,
        sum(line.is_code for line in usual) > 0.8 * len(usual),
    )


def _groups(page: list[Line], body: _Body) -> Iterator[_Group]:
    group: _Group = []
    for line in page:
        if group and _starts_group(group, line, body):
            yield group
            group = []
        group.append(line)
    yield from [group] * bool(group)


def _starts_group(group: _Group, line: Line, body: _Body) -> bool:
    above = group[-1]
    step = abs(above.y - line.y)
    is_short = len(above.text) < 0.8 * body.width
    if step > _NEW_PARAGRAPH * body.spacing * max(line.size / (body.size or 1), 1):
        return True
    change = abs(above.size - line.size) / (max(above.size, line.size) or 1)
    # A sentence that runs from a full line into the next is one, whatever their sizes.
    runs_on = not (is_short or is_finished(above.text) or line.opens_with_mark)
    if change > (_MISJUDGED if runs_on else 0.04) or above.is_upright != line.is_upright:
        return True
    if _CAPTION.match(group[0].text) and is_finished(above.text) and line.text[:1].islower():
        return True
    if (above.is_bold, above.is_code) != (line.is_bold, line.is_code):
        return is_short or is_finished(above.text)
    is_indented = line.x - above.x > line.size / 2
    is_item = len(group) == 1 and re.match(
        r"\[?\d+[\].)] |\W ", above.text
    )  # with a hanging indent
    return is_finished(above.text) and is_indented and not (is_item or line.text[:1].islower())


def _is_heading(group: _Group, body: _Body) -> bool:
    text = _text(group)
    if len(group) > 3 or len(text) > _LONGEST_HEADING or not re.search(r"[^\W\d]{3}", text):
        return False
    if text[0].islower() or text.endswith((",", ";")):
        return False
    if _NOT_A_TITLE.search(text):
        return False
    if _size(group) > _LARGER * body.size:
        return not text.endswith(".") or len(text.split()) < 5
    is_bold = all(line.is_bold for line in group) and not body.is_bold
    return is_bold and len(group) < 3 and (not is_finished(text) or len(text.split()) < 5)


def _set_aside_as(group: _Group, below: list[_Group], last: str, body: _Body) -> BlockType | None:
    if all(line.is_code for line in group) and not body.is_code:
        is_code = not _PROSE.search(_text(group)) or _SYMBOL.search(_text(group))
        return BlockType.CODE if is_code else None
    return BlockType.NOTE if _is_note(group, below, last, body) else None


def _is_note(group: _Group, below: list[_Group], last: str, body: _Body) -> bool:
    first = group[0]
    if not first.is_upright and len(group) == 1:
        return True  # a stamp in the margin
    if first.size > _LARGER * body.size and _NOT_A_TITLE.search(_text(group)):
        return True  # an author's address, or a function's prototype
    is_small = _size(group) < _SMALLER * body.size
    if caption := _CAPTION.match(first.text):
        return is_small or first.is_bold or bool(re.search(r"[:.|\u2014\u2013A-Z]$", caption[0]))
    if not is_small or _is_heading(group, body):
        return False
    # An abstract or a long quotation may be in small type too, but the text goes on below it.
    is_at_foot = not any(
        line.size >= _SMALLER * body.size
        and line.y < first.y
        and abs(line.x - first.x) < 100
        and len(line.text) > body.width / 2
        for each in below
        for line in each
    )
    if first.opens_with_mark or (is_at_foot and _NOTE.match(first.text)):
        return True
    # A note may run over from the page before, and so break into a sentence of the text.
    interrupts = bool(last) and not (is_finished(last) or last.endswith(":"))
    if is_at_foot and len(group) < 8 and first.text[:1].islower() != interrupts:
        return True
    # The labels of a figure or a table are no sentences, and no part of one.
    is_prose = is_finished(group[-1].text) or _PROSE.search(_text(group))
    return not is_prose


def _runs_on(last: str, following: str, body: _Body) -> bool:
    """Over a column's end, a page's end, or a figure."""
    if not last or is_finished(last):
        return False
    return following[:1].islower() or (len(last) > 0.7 * body.width and not last.endswith(":"))
