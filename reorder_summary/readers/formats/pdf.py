"""Read the text layer of a PDF, with pypdf."""

from __future__ import annotations

import io
import logging
import math
from typing import Any

import pypdf
from pypdf import mult

from reorder_summary.errors import InputError
from reorder_summary.limits import LARGEST_FILE, LARGEST_PACKAGE, MOST_PAGES
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.formats.pdf_layout import running_text
from reorder_summary.readers.formats.pdf_lines import Line, Run, lines_of

logger = logging.getLogger(__name__)

_USE_OCR = "recognise its text first, for example with OCRmyPDF"


def read(file: InputFile) -> list[Article]:
    """A PDF's own date says when the file was made, so it is not taken for the article's."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages, language = _pages(file.data(LARGEST_PACKAGE))
    except InputError:
        raise
    except pypdf.errors.LimitReachedError as error:
        raise InputError(f"the PDF is over a limit on its unpacked size ({error!s:.120})") from None
    except Exception as error:  # a damaged file fails in many ways
        raise InputError(f"the PDF is damaged ({error!s:.120})") from None
    empty = sum(not page for page in pages)
    if empty == len(pages):
        raise InputError(f"the PDF has no text layer, so it is probably scanned; {_USE_OCR}")
    if empty:
        logger.warning(
            "%s: %d of its pages have no text layer, and are not read.", file.name, empty
        )
    texts, aside = running_text(pages)
    numbers = range(1, len(pages) + 1)
    return [
        Article("\n\f".join(texts), None, tuple(aside), language=language, page_numbers=numbers)
    ]


def _pages(data: bytes) -> tuple[list[list[Line]], str | None]:
    reader = pypdf.PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError("the PDF is locked with a password; save a copy without one")
    if len(reader.pages) > MOST_PAGES:
        raise InputError(f"the PDF is over the limit of {MOST_PAGES:,} pages")
    size = 0
    for page in reader.pages:
        contents = page.get_contents()
        size += 0 if contents is None else len(contents.get_data())
        if size > LARGEST_FILE:
            raise InputError(f"its unpacked pages are over the limit of {LARGEST_FILE >> 20} MB")
    language = reader.root_object.get("/Lang")
    return list(map(_lines, reader.pages)), language if isinstance(language, str) else None


def _lines(page: pypdf.PageObject) -> list[Line]:
    runs: list[Run] = []

    def note(text: str, placed: Any, matrix: Any, font: Any, size: float) -> None:
        _, _, across, up, x, y = mult(matrix, placed)
        name = str(font.get("/BaseFont", "")) if font else ""
        scaled = round(abs(size) * math.hypot(across, up), 1)
        runs.append(Run(text, x, y, scaled, name, is_upright=abs(up) >= abs(across)))

    page.extract_text(visitor_text=note)
    return lines_of(runs)
