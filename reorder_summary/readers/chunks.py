"""Put a file together again from LangChain's pages and chunks, which may overlap or have gaps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from numbers import Real
from typing import Any

from reorder_summary.readers.boilerplate import GAP

# In characters. Two chunks may end and begin with the same short word by chance.
_SHORTEST_OVERLAP, _LONGEST_OVERLAP = 10, 5000
_MOST_COMPARED = 50
# A splitter drops the spaces at which it cuts.
_MOST_DROPPED = 2
# These say where a chunk stands in its text. Any other metadata may say which text that is.
_PLACES = ("page", "page_number", "page_label", "start_index", "end_index")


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
        yield from [item] if pieces is None else _articles(pieces)


def as_place(value: Any) -> int | None:
    """A page or an offset. Some vector stores give back every number as a float."""
    is_whole = isinstance(value, Real) and float(value).is_integer()
    return int(value) if is_whole and int(value) >= 0 else None


def _offsets_clash(pieces: list[_Piece]) -> bool:
    """Different words at one place show that the offsets are into more texts than one."""
    placed = sorted((p.page or 0, p.start, p.text) for p in pieces if p.start is not None)
    return any(a[:2] == b[:2] and not b[2].startswith(a[2]) for a, b in pairwise(placed))


def _articles(pieces: list[_Piece]) -> Iterator[Chunks]:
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
