"""Read a PDF: lines from the letters that pdfminer.six places, and blocks from the lines.

Size and place tell the running text from headings, footnotes, captions and code.
"""

from __future__ import annotations

import io
import logging
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise, takewhile
from statistics import fmean, median
from typing import Any, NamedTuple

from pdfminer.ascii85 import ascii85decode
from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdffont import PDFType3Font, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import LITERALS_ASCII85_DECODE, LITERALS_FLATE_DECODE, PDFStream, resolve1
from pdfminer.psexceptions import PSException
from pdfminer.utils import decode_text

from reorder_summary.errors import LARGEST_FILE, LARGEST_PACKAGE, MOST_PAGES, InputError
from reorder_summary.readers.assembly import Article
from reorder_summary.readers.boilerplate import running_lines
from reorder_summary.readers.files import InputFile
from reorder_summary.text.blocks import Block, BlockType, notes
from reorder_summary.text.characters import superscript
from reorder_summary.text.conventions import is_finished

logger = logging.getLogger(__name__)

_USE_OCR = "recognise its text first, for example with OCRmyPDF"
_BOLD = re.compile(r"bold|black|demi|medi\b|-medi|cmbx|sfbx|cmb\d", re.IGNORECASE)
_FIXED_WIDTH = re.compile(
    r"courier|mono(?!type)|consol|menlo|cm\w?\w?tt|sftt|nimbusmon", re.IGNORECASE
)
_RUN_IN = re.compile(r"[A-Z][^.]{2,50}\.")
_UNKNOWN = "\ufffd"
# In shares of the type's size.
_SPACE, _COLUMN_GAP, _NEW_LINE, _RAISED = 0.14, 2.5, 0.75, 0.2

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


class _Letter(NamedTuple):
    text: str
    x: float
    y: float
    width: float
    size: float
    angle: float
    font: str


class _Letters(PDFTextDevice):
    """Notes each letter in the order in which it is drawn, which is mostly that of reading."""

    def __init__(self, fonts: PDFResourceManager) -> None:
        super().__init__(fonts)
        self.found: list[_Letter] = []
        self._outer: list[Any] = []
        self._count = 0

    def begin_figure(self, *_: Any) -> None:
        self._outer.append(self.ctm)

    def end_figure(self, *_: Any) -> None:
        self.ctm = self._outer.pop()  # pdfminer would leave a form's scale in force after it

    def render_char(self, matrix: Any, font: Any, size: float, *rest: Any) -> float:
        (a, b, c, d, x, y), (scaling, rise, cid) = matrix, rest[:3]
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            text = _UNKNOWN
        advance = font.char_width(cid) * size * scaling
        if isinstance(font, PDFType3Font):  # its unit need not be the height of its letters
            size *= 2 * font.hscale * fmean([w for w in font.widths.values() if w] or [500])
        width, height = abs(advance) * math.hypot(a, b), abs(size) * math.hypot(c, d)
        place = (x + rise * c, y + rise * d, width, round(height, 1), math.atan2(b, a))
        self.found.append(_Letter(text, *place, str(font.fontname)))
        self._count += 1
        if self._count > LARGEST_FILE:  # a form may be drawn any number of times
            raise InputError(f"its text is over the limit of {LARGEST_FILE >> 20} MB")
        return float(advance)


def read(file: InputFile) -> list[Article]:
    """A PDF's own date says when the file was made, so it is not taken for the article's."""
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    try:
        document = PDFDocument(PDFParser(io.BytesIO(file.data(LARGEST_PACKAGE))))
        pages, language = list(_pages(document)), resolve1(document.catalog.get("Lang"))
    except InputError:
        raise
    except PDFEncryptionError:
        raise InputError("the PDF is locked with a password; save a copy without one") from None
    except Exception as error:  # a damaged file fails in many ways
        raise InputError(f"the PDF is damaged ({error!s:.120})") from None
    text = "".join(line.text for page in pages for line in page)
    if not text:
        raise InputError(f"the PDF has no text layer, so it is probably scanned; {_USE_OCR}")
    if 4 * text.count(_UNKNOWN) > len(text):
        raise InputError(f"the PDF's fonts do not say which letters they draw; {_USE_OCR}")
    if empty := sum(not page for page in pages):
        logger.warning(
            "%s: %d of its pages have no text layer, and are not read.", file.name, empty
        )
    blocks, original = page_blocks(pages)
    code = decode_text(language) if isinstance(language, bytes) else None
    return [
        Article(blocks, language=code, original=original, page_numbers=range(1, len(pages) + 1))
    ]


def _pages(document: PDFDocument) -> Iterator[list[Line]]:
    _check_unpacked_size(document)
    pages = list(islice(PDFPage.create_pages(document), MOST_PAGES + 1))
    if len(pages) > MOST_PAGES:
        raise InputError(f"the PDF is over the limit of {MOST_PAGES:,} pages")
    device = _Letters(fonts := PDFResourceManager())
    for page in pages:
        device.found = []
        PDFPageInterpreter(fonts, device).process_page(page)
        yield [_line(own) for own in _in_lines(device.found) if any(c.text.strip() for c in own)]


def _check_unpacked_size(document: PDFDocument) -> None:
    """pdfminer has no limit of its own. It never unpacks a picture."""
    left = LARGEST_FILE
    for number in sorted({n for table in document.xrefs for n in table.get_objids()}):
        with suppress(PSException, zlib.error):
            stream = document.getobj(number)
            if not isinstance(stream, PDFStream) or "Width" in stream or "Params" in stream:
                continue
            data = stream.data or stream.rawdata or b""
            if stream.decipher and stream.rawdata:
                data = stream.decipher(number, stream.genno or 0, data, stream.attrs)
            for name, _ in stream.get_filters() if stream.rawdata else ():
                if name in LITERALS_FLATE_DECODE:
                    data = zlib.decompressobj().decompress(data, left + 1)
                elif name in LITERALS_ASCII85_DECODE:
                    data = ascii85decode(data)
            # Fonts are large, and do not add up to a large text.
            left -= len(data) * ("Length1" not in stream or len(data) > left)
        if left < 0:
            raise InputError(f"its unpacked pages are over the limit of {LARGEST_FILE >> 20} MB")


def _in_lines(letters: list[_Letter]) -> Iterator[list[_Letter]]:
    """Places are measured along and across each letter's own line, however the page is turned."""
    usual = median(letter.angle for letter in letters) if letters else 0
    line: list[_Letter] = []
    for text, x, y, width, size, angle, font in letters:
        is_turned = math.cos(angle - usual) < 0.9
        cos, sin = math.cos(turn := angle if is_turned else usual), math.sin(turn)
        own = _Letter(text, x * cos + y * sin, y * cos - x * sin, width, size, is_turned, font)
        last = line[-1] if line else own
        gap, em = own.x - last.x - last.width, max(size, last.size)
        if line and (
            abs(own.y - last.y) > _NEW_LINE * em
            or gap < -_COLUMN_GAP * em
            or is_turned != last.angle
        ):
            yield line
            line = []
        elif line and gap > _SPACE * em:
            line.append(last._replace(text="\t" if gap > _COLUMN_GAP * em else " "))
        line.append(own)
    yield line


def _line(letters: list[_Letter]) -> Line:
    inked = [letter for letter in letters if letter.text.strip()]
    size = Counter(letter.size for letter in inked).most_common(1)[0][0]
    base = first = next(letter for letter in inked if letter.size == size)

    def is_raised(letter: _Letter) -> bool:
        nonlocal base  # which follows the line, as that of a scan may slope
        is_above = letter.y - base.y > _RAISED * size and letter.size <= size
        base = letter if letter.size >= size and not is_above and letter.size < 1.5 * size else base
        return is_above

    runs = [(up, "".join(each.text for each in run)) for up, run in groupby(letters, is_raised)]
    text = ""
    for (up, run), (_, after) in zip(runs, [*runs[1:], (False, "")], strict=True):
        text += superscript(run, text or ".", after) if up else run
    bold = "".join(each.text for each in takewhile(lambda c: _BOLD.search(c.font), letters)).strip()
    fonts = {each.font for each in inked if each.text.isalpha()} or {first.font}
    is_bold = all(map(_BOLD.search, fonts))
    return Line(
        re.sub(" +", " ", text).strip(),
        inked[0].x,
        first.y,
        size,
        is_bold,
        is_code=all(map(_FIXED_WIDTH.search, fonts)),
        is_upright=not first.angle,
        opens_with_mark=runs[0][0],
        run_in=bold if _RUN_IN.fullmatch(bold) and not is_bold else "",
    )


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
