"""Read the text layer of a PDF into lines, from the letters that pdfminer.six places."""

from __future__ import annotations

import io
import logging
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice, takewhile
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

from reorder_summary.errors import InputError
from reorder_summary.limits import LARGEST_FILE, LARGEST_PACKAGE, MOST_PAGES
from reorder_summary.readers.assembly import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.formats.pdf_layout import Line, page_blocks
from reorder_summary.text.characters import superscript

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
