"""Tell a PDF's running text from its headings, footnotes, captions and code, by size and place."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from reorder_summary.readers.formats.pdf_lines import Line
from reorder_summary.text.endings import is_finished

_SMALLER, _LARGER = 0.94, 1.08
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

Block = list[Line]


@dataclass(frozen=True)
class _Body:
    """How most of the text is set."""

    size: float
    spacing: float
    width: float
    """Of a full line, in characters."""
    is_bold: bool
    is_code: bool


def running_text(pages: Sequence[list[Line]]) -> tuple[list[str], list[str]]:
    """Each page's text, with "#" before a heading, and the text that was set aside."""
    body = _body_of(pages)
    blocks, aside = _without_margins([list(_blocks(page, body)) for page in pages])
    if len(blocks) > 2 and _is_title_page(blocks[0], body):
        # What is large below the title is an author's name, and heads no section.
        title = max(blocks[0], key=lambda block: block[0].size)
        aside += [_text(block) for block in blocks[0] if block is not title]
        blocks[0] = [title]
    sizes = {block[0].size for page in blocks for block in page if _is_heading(block, body)}
    levels = {size: level for level, size in enumerate(sorted(sizes, reverse=True), start=1)}
    texts, last = [], ""
    for page in blocks:
        lines: list[str] = []
        for number, block in enumerate(page):
            if _is_aside(block, page[number + 1 :], last, body):
                aside.append(_text(block))
                # Code is often a part of the sentence around it, whose halves must not be joined.
                last = "" if block[0].is_code else last
            elif _is_heading(block, body):
                depth = _DEPTH.match(block[0].text)
                level = max(levels[block[0].size], 1 + (depth[1].count(".") if depth else 0))
                lines += ["", f"{'#' * min(level, 6)} {_text(block)}", ""]
                last = ""
            else:
                lines += [""] * (not _runs_on(last, block[0].text, body))
                first = _RUN_IN_ABSTRACT.sub(r"## \1\n", block[0].text)
                if run_in := block[0].run_in:
                    lines += ["", f"###### {run_in.rstrip('.')}"]
                    first = block[0].text.removeprefix(run_in)
                lines.append(first)
                lines += [line.text for line in block[1:]]
                last = block[-1].text
        texts.append("\n".join(lines))
    return texts, list(dict.fromkeys(aside))


def _text(block: Block) -> str:
    return " ".join(line.text for line in block)


def _without_margins(pages: list[list[Block]]) -> tuple[list[list[Block]], list[str]]:
    """A running head may be set like a heading, and is known by its repeats."""

    def at_the_edges(page: list[Block]) -> list[Block]:
        ends = page if len(page) < 2 else [page[0], page[-1]]
        return [block for block in ends if len(block) == 1 and not is_finished(block[0].text)]

    edges = [block for page in pages for block in at_the_edges(page)]
    forms = [re.sub(r"(?<!^chapter )\b\d+", "0", _text(block).lower()) for block in edges]
    counts = Counter(forms)
    found = [b for b, form in zip(edges, forms, strict=True) if counts[form] > 2 or form == "0"]
    known = set(map(id, found))
    return [[b for b in page if id(b) not in known] for page in pages], list(map(_text, found))


def _is_title_page(page: list[Block], body: _Body) -> bool:
    has_prose = any(
        len(b) > 3 or (is_finished(_text(b)) and not _is_heading(b, body)) for b in page
    )
    return not has_prose and any(_is_heading(block, body) for block in page)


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


def _blocks(page: list[Line], body: _Body) -> Iterator[Block]:
    block: Block = []
    for line in page:
        if block and _starts_block(block, line, body):
            yield block
            block = []
        block.append(line)
    yield from [block] * bool(block)


def _starts_block(block: Block, line: Line, body: _Body) -> bool:
    above = block[-1]
    step = abs(above.y - line.y)
    if abs(above.size - line.size) > 0.04 * line.size or above.is_upright != line.is_upright:
        return True
    if step > _NEW_PARAGRAPH * body.spacing * max(line.size / (body.size or 1), 1):
        return True
    is_short = len(above.text) < 0.8 * body.width
    if _CAPTION.match(block[0].text) and is_finished(above.text) and line.text[:1].islower():
        return True
    if (above.is_bold, above.is_code) != (line.is_bold, line.is_code):
        return is_short or is_finished(above.text)
    is_indented = line.x - above.x > line.size / 2
    is_item = len(block) == 1 and re.match(
        r"\[?\d+[\].)] |\W ", above.text
    )  # with a hanging indent
    return is_finished(above.text) and is_indented and not (is_item or line.text[:1].islower())


def _is_heading(block: Block, body: _Body) -> bool:
    first, text = block[0], _text(block)
    if len(block) > 3 or len(text) > _LONGEST_HEADING or not re.search(r"[^\W\d]{3}", text):
        return False
    if text[0].islower() or text.endswith((",", ";")):
        return False
    if _NOT_A_TITLE.search(text):
        return False
    if first.size > _LARGER * body.size:
        return not text.endswith(".") or len(text.split()) < 5
    is_bold = all(line.is_bold for line in block) and not body.is_bold
    return is_bold and len(block) < 3 and (not is_finished(text) or len(text.split()) < 5)


def _is_aside(block: Block, below: list[Block], last: str, body: _Body) -> bool:
    first = block[0]
    if not first.is_upright and len(block) == 1:
        return True  # a stamp in the margin
    if all(line.is_code for line in block) and not body.is_code:
        return not _PROSE.search(_text(block)) or bool(_SYMBOL.search(_text(block)))
    if first.size > _LARGER * body.size and _NOT_A_TITLE.search(_text(block)):
        return True  # an author's address, or a function's prototype
    is_small = first.size < _SMALLER * body.size
    if caption := _CAPTION.match(first.text):
        return is_small or first.is_bold or bool(re.search(r"[:.|\u2014\u2013A-Z]$", caption[0]))
    if not is_small or _is_heading(block, body):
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
    is_note = first.opens_with_mark or bool(_NOTE.match(first.text))
    is_prose = len(block) > 1 and is_finished(block[-1].text)
    interrupts = bool(last) and not (is_finished(last) or last.endswith(":"))
    runs_over = first.text[:1].islower() or interrupts
    return is_note or not is_prose or (is_at_foot and runs_over and len(block) < 8)


def _runs_on(last: str, following: str, body: _Body) -> bool:
    """Over a column's end, a page's end, or a figure."""
    if not last or is_finished(last):
        return False
    return following[:1].islower() or (len(last) > 0.7 * body.width and not last.endswith(":"))
