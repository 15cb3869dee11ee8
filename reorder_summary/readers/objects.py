"""Take articles as Python programs hold them, without importing the libraries that they use.

LangChain's pages and chunks, which may overlap or have gaps, are put together again.
"""

from __future__ import annotations

import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from numbers import Real
from typing import Any

from reorder_summary.dates import is_missing
from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import find_language
from reorder_summary.options import DEFAULTS, Options
from reorder_summary.readers.assembly import Article, completed, split_articles
from reorder_summary.readers.boilerplate import GAP, without_footers
from reorder_summary.readers.formats.tables import only_long_field
from reorder_summary.readers.row_articles import listed_article, row_articles
from reorder_summary.readers.rows import ARTICLE_FIELDS, SAMPLED_ROWS, Row, as_listed, rows_in
from reorder_summary.text.blocks import Block
from reorder_summary.types import Document, as_sentences, records_of

logger = logging.getLogger(__name__)

_ADVICE = "use read_documents(path) for files, or [text] for one article"
_PATH = re.compile(r"[\w.~:*-]*[/\\][\w./\\*?=&%-]*|[\w-]+\.[a-z][a-z\d]{1,5}")
_LONGEST_PATH = 260

# In characters. Two chunks may end and begin with the same short word by chance.
_SHORTEST_OVERLAP, _LONGEST_OVERLAP = 10, 5000
_MOST_COMPARED = 50
# A splitter drops the spaces at which it cuts.
_MOST_DROPPED = 2
# These say where a chunk stands in its text. Any other metadata may say which text that is.
_PLACES = ("page", "page_number", "page_label", "start_index", "end_index")


def as_documents(documents: object, options: Options = DEFAULTS) -> list[Document]:
    """From Documents, strings, lists, mappings, a data frame, or another library's objects.

    One that has no source is called by its place in the list, from 0.
    """
    fields = options.text_fields(ARTICLE_FIELDS)
    code = None if options.language is None else find_language(options.language).code
    if isinstance(documents, Mapping):
        documents = [row.fields for row in rows_in(documents, "the documents", fields)]
    elif isinstance(documents, Document) or _is_sumy_document(documents):
        documents = [documents]
    if not isinstance(documents, Iterable) or isinstance(documents, str | bytes):
        raise InputError(f"expected a list of documents, but got {documents!r:.60}; {_ADVICE}")
    documents = list(records_of(documents)) if isinstance(documents, Sized) else documents
    if isinstance(documents, list) and documents and all(map(_is_a_path, documents)):
        raise InputError(
            f"expected a list of documents, but got the path {documents[0]!r:.60}; {_ADVICE}"
        )
    if isinstance(documents, list) and not options.text_field:
        records = (each for each in documents[:SAMPLED_ROWS] if isinstance(each, Mapping))
        sample = [Row.of(each, "") for each in records]
        if not any(row.name_of(name) for row in sample for name in fields):
            fields = (*fields, *filter(None, [only_long_field([row.fields for row in sample])]))
    slots: list[tuple[int, Document | None]] = []

    def unsplit(items: Iterable[object]) -> Iterator[Article]:
        for number, item in enumerate(items):
            if isinstance(item, Document):
                is_other = code not in (None, item.language)
                slots.append((number, replace(item, language=code) if is_other else item))
                continue
            if not (articles := _articles(item, f"document {number}", fields)):
                if options.strict:
                    raise InputError(f"document {number}: it holds no text")
                logger.warning("Skipped document %d: it holds no text", number)
            slots.extend((number, None) for _ in articles)
            yield from articles

    items = with_chunks_joined(documents)
    split = iter(split_articles(unsplit(items), "the documents", options))
    found = [ready or completed(next(split), str(number)) for number, ready in slots]
    return found if all(ready for _, ready in slots) else without_footers(found)


def _is_a_path(item: object) -> bool:
    if not isinstance(item, str) or len(item) > _LONGEST_PATH or not item.strip(". "):
        return False
    return os.path.exists(item) or bool(_PATH.fullmatch(item))


def _is_sumy_document(item: object) -> bool:
    return hasattr(getattr(item, "document", item), "paragraphs") and hasattr(
        getattr(item, "document", item), "sentences"
    )


def _articles(item: Any, location: str, fields: Sequence[str]) -> list[Article]:
    if isinstance(item, Chunks):
        row = Row({**item.metadata, fields[0]: item.text}, location)
        return [replace(each, page_numbers=item.pages) for each in row_articles(row, fields)]
    if _is_sumy_document(item):
        sentences = getattr(item, "document", item).sentences
        return [Article(location=location, sentences=as_sentences(sentences))]
    if hasattr(item, "page_content"):
        item = {**item.metadata, fields[0]: item.page_content}
    if isinstance(item, Mapping):
        return row_articles(Row.of(item, location), fields)
    if isinstance(text := getattr(item, "text", item), str):
        return (
            [Article([Block(text)], location=location, has_headline=False)] if text.strip() else []
        )
    if isinstance(listed := as_listed(item), list):
        with located(location):
            return listed_article(listed, Article(location=location, has_headline=False))
    if is_missing(item):
        return []
    advice = "; use read_documents(paths) for files" * isinstance(item, os.PathLike)
    raise InputError(
        f"{location}: a document is a Document, a string, a list or a mapping, "
        f"but got {item!r:.60}{advice}"
    )


@dataclass(frozen=True)
class Chunks:
    """One article, with a form feed after each page."""

    text: str
    pages: list[int]
    metadata: dict[str, Any]


@dataclass(frozen=True)
class _Piece:
    text: str
    page: int | None
    start: int | None
    arrivals: tuple[int, int]
    """The places in the caller's list of its first and its last chunk."""
    metadata: dict[str, Any]


def with_chunks_joined(items: Iterable[Any]) -> Iterator[object]:
    """Each text stands where its first chunk did. Any other item is passed on as it is.

    Chunks are of one text only if all their metadata agree, but for their places in it. The rows
    of a CSV file share a `source`, and differ in `row`.
    """
    files: defaultdict[str, list[_Piece]] = defaultdict(list)
    slots: list[Any] = []
    for number, item in enumerate(items):
        if not hasattr(item, "page_content"):
            slots.append((item, None))
            continue
        known = item.metadata
        page, start = (as_place(known.get(name)) for name in ("page", "start_index"))
        page = as_place(known.get("page_number")) if page is None else page + 1
        if known.get("source") is None:
            page = start = None  # they may be places in different files
        identity = (f"{name!r}: {value!r}" for name, value in known.items() if name not in _PLACES)
        pieces = files["\n".join(sorted(identity))]
        slots += [] if pieces else [(None, pieces)]
        pieces.append(_Piece(item.page_content.strip(), page, start, (number, number), known))
    for item, pieces in slots:
        yield from [item] if pieces is None else _whole_texts(pieces)


def as_place(value: Any) -> int | None:
    """A page or an offset. Some vector stores give back every number as a float."""
    is_whole = isinstance(value, Real) and float(value).is_integer()
    return int(value) if is_whole and int(value) >= 0 else None


def _offsets_clash(pieces: list[_Piece]) -> bool:
    """Different words at one place show that the offsets are into more texts than one."""
    placed = sorted((p.page or 0, p.start, p.text) for p in pieces if p.start is not None)
    return any(a[:2] == b[:2] and not b[2].startswith(a[2]) for a, b in pairwise(placed))


def _whole_texts(pieces: list[_Piece]) -> Iterator[Chunks]:
    if _offsets_clash(pieces):
        pieces = [replace(piece, start=None) for piece in pieces]
    in_order = sorted(pieces, key=lambda piece: (piece.page or 0, piece.start or 0))
    pages = [_stitched(list(own)) for _, own in groupby(in_order, key=lambda piece: piece.page)]
    if all(piece.page is None and piece.start is None for piece in pieces):
        # A source may be a newspaper's name, so only an overlap shows that two are one text.
        yield from (Chunks(piece.text, [], piece.metadata) for piece in pages[0])
        return
    texts = ["\n\n".join(piece.text for piece in page) for page in pages]
    are_whole = len(pieces) == len(pages) == (pieces[-1].page or 0) > 2
    for number, (page, following) in enumerate(pairwise(pages)):
        is_next = in_order == pieces and _is_next(page[-1], following[0], are_whole)
        texts[number] += "\n" if is_next else f"\n{GAP}"
    numbers = [page[0].page or 1 for page in pages]
    has_pages = len(pages) > 1 or pages[0][0].page is not None
    yield Chunks("\f".join(texts), numbers if has_pages else [], pieces[0].metadata)


def _is_next(last: _Piece, first: _Piece, are_whole: bool) -> bool:
    is_adjacent = first.arrivals[0] == last.arrivals[1] + 1
    # The end of the last page may be missing, unless these are plainly whole pages.
    goes_on = first.text[:1].islower() or (are_whole and first.start is None)
    return is_adjacent and goes_on and first.page == (last.page or 0) + 1 and not first.start


def _stitched(pieces: list[_Piece]) -> list[_Piece]:
    """The runs of text in one page's chunks."""
    runs: list[_Piece] = []
    for piece in pieces:
        for place in reversed(range(max(len(runs) - _MOST_COMPARED, 0), len(runs))):
            if whole := _joined(runs[place], piece) or _joined(piece, runs[place]):
                piece = whole
                del runs[place]
        runs.append(piece)
    return sorted(runs, key=lambda run: (run.start or 0, min(run.arrivals)))


def _joined(first: _Piece, second: _Piece) -> _Piece | None:
    """None unless the second is known to go on from the first."""
    is_placed = first.start is not None and second.start is not None
    is_located = is_placed or first.page is not None
    if not is_located and (first.metadata != second.metadata or first.text == second.text):
        return None
    if is_located and len(second.text) >= _SHORTEST_OVERLAP and second.text in first.text:
        return first
    gap = (second.start or 0) - (first.start or 0) - len(first.text)
    is_neighbour = is_located and second.arrivals[0] == first.arrivals[1] + 1
    shared = _overlap(first.text, second.text, 1 if is_neighbour else _SHORTEST_OVERLAP)
    if not is_located and shared in (len(first.text), len(second.text)):
        return None  # one review may end as another is worded
    if shared and not (is_placed and gap >= 0):
        text = first.text + second.text[shared:]
    elif is_placed and 0 <= gap <= _MOST_DROPPED:
        text = first.text + ("", " ", "\n\n")[gap] + second.text
    else:
        return None
    return replace(first, text=text, arrivals=(first.arrivals[0], second.arrivals[1]))


def _overlap(first: str, second: str, shortest: int) -> int:
    """The length of the longest end of the first that opens the second."""
    tail = first[-min(_LONGEST_OVERLAP, len(second) or 1) - 1 :]
    at = tail.find(second[:shortest])
    while second and at >= 0:
        size = len(tail) - at
        are_words = not tail[at - 1 : at].strip() and not second[size : size + 1].strip()
        if second.startswith(tail[at:]) and (size >= _SHORTEST_OVERLAP or are_words):
            return size
        at = tail.find(second[:shortest], at + 1)
    return 0
