"""Reorder what another summariser returned, in one call, and keep its layout."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import Any, TypeVar

from markdown_it import MarkdownIt

from reorder_summary.collection.articles import Articles, as_collection
from reorder_summary.languages.known import split_sentences
from reorder_summary.options import ReordererSpec
from reorder_summary.reorder.registry import load_reorderer
from reorder_summary.text.words import find_spans
from reorder_summary.types import as_list

Result = TypeVar("Result", str, list[Any], tuple[Any, ...])
Order = Callable[[Sequence[object]], list[int]]

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
_BULLET = r"[-*+\u2013\u2022\u2023\u2043\u25a0-\u25ff\xb7]"
# "A." may be an initial, so a capital needs a bracket.
_NUMBER = r"\d{1,3}(?:\.\d{1,2})*\.|(?:[a-z]|[ivx]+)\.|[(\[]?(?:\d{1,3}|[A-Za-z]|[ivx]+)[)\]]"
_MARKER = re.compile(rf"(?P<indent>\s*)(?:(?P<bullet>{_BULLET})|\**(?:{_NUMBER})\**)\s+(?=\S)")
_NUMBERED_INLINE = re.compile(r"[.:!?] \(?1[.)] .* \(?2[.)] ", re.DOTALL)
_HEADING = re.compile(r"\s*(?:#{1,6}\s.*|\*\*[^*]+\*\*:?|__[^_]+__:?|.*:\**|)\s*")
_LABEL = re.compile(r"(\*\*|__)[^*_]+(?:[:.]\1|\1:)|[A-Z][\w;]*(?: [A-Z\d]\w*){0,2}:\s")
_ENDED = re.compile(r"[.!?\u2026\u3002](?:[\s\"'\u201d\u2019)*_]|\[[^\[\]]*\]|\([^()]*\))*$")
_OPENS = re.compile(r"[(\[\u201c]|(?<![\w*_])[*_`]+(?=[\w\"])")
_CLOSES = re.compile(r"[)\]\u201d]|(?<=[^\s*_`])[*_`]+(?![\w*_`])")
_NOT_PROSE = ("heading_open", "fence", "table_open", "html_block", "hr", "blockquote_open")
_WRAPPED_CHARACTERS = 60
_LONGEST_BARE_HEADING = 4


def in_reading_order(
    result: Result,
    reorderer: ReordererSpec | None = None,
    *,
    documents: Articles = None,
    cautious: bool | None = None,
) -> Result:
    """Give back a summariser's result in the form that it came in.

    That is a string, sumy's tuple, or summa's list of sentences or of (sentence, score). Sentences
    move only within their paragraph, and items within their list. `documents` are the articles
    that it summarised. Without them it is `cautious` by default, and keeps a plausible order.
    """
    collection = as_collection(documents)
    cautious = collection is None if cautious is None else cautious
    order = partial(load_reorderer(reorderer).order, documents=collection, cautious=cautious)
    if isinstance(result, str):
        return _reordered_text(result, order)
    runs = groupby(as_list(result), key=_role)
    items = [item for role, run in runs for item in _reordered_items(list(run), role, order)]
    return tuple(items) if isinstance(result, tuple) else items


def _role(item: Any) -> str:
    sentence = item[0] if isinstance(item, tuple) else item
    is_text = isinstance(sentence, str)
    if _HEADING.fullmatch(sentence) if is_text else getattr(sentence, "is_heading", False):
        return "heading"
    marker = _MARKER.match(item) if isinstance(item, str) else None
    return f"item at {len(marker['indent'])}" if marker else "sentence"


def _reordered_items(items: list[Any], role: str, order: Order) -> list[Any]:
    if role == "heading":
        return items
    if role == "sentence":
        sentences = [item[0] if isinstance(item, tuple) else item for item in items]
        return [items[index] for index in order(sentences)]
    texts = [_MARKER.sub("", item, count=1) for item in items]
    markers = (item.removesuffix(text) for item, text in zip(items, texts, strict=True))
    return [marker + texts[index] for marker, index in zip(markers, order(texts), strict=True)]


def _reordered_text(text: str, order: Order) -> str:
    """Slices trade places within their run, and every character between them stays."""
    pieces, done = [], 0
    for run in _runs(text):
        indices = order([" ".join(text[place].split()) for place in run])
        for place, index in zip(run, indices, strict=True):
            pieces += [text[done : place.start], text[run[index]]]
            done = place.stop
    return "".join([*pieces, text[done:]])


def _runs(text: str) -> Iterator[list[slice]]:
    """The items of each list, and the sentences of each paragraph."""
    blocks = list(_blocks(text))
    markers = [_MARKER.match(text[block]) for block in blocks]
    items: list[slice] = []
    kind = None
    for block, marker, following in zip(blocks, markers, [*blocks[1:], None], strict=False):
        # An item must not be parted from what is indented under it.
        has_more = following and _indent(text[following]) > _indent(text[block])
        is_movable = marker and not has_more and not text[block].rstrip("*").endswith(":")
        own = (marker["indent"], marker["bullet"]) if marker and is_movable else None
        if items and (own != kind or text[items[-1].stop : block.start].strip()):
            yield items
            items = []
        kind = own
        if marker is None:
            yield from _sentence_runs(text, block)
        elif is_movable:
            items.append(slice(block.start + marker.end(), block.stop))
    yield items


def _blocks(text: str) -> Iterator[slice]:
    """Paragraphs and list items. Headings, code, tables and quotations are passed over."""
    tokens = MarkdownIt("commonmark").enable("table").disable("code").parse(text)
    fixed = {n for each in tokens if each.type in _NOT_PROSE and each.map for n in range(*each.map)}
    start = end = None
    is_item, previous = False, ""
    for number, found in enumerate(_LINE.finditer(text)):
        line = found[1].rstrip()
        is_wrapped = len(previous) > _WRAPPED_CHARACTERS and not _ENDED.search(previous)
        is_marked = bool(_MARKER.match(line)) and (is_item or not is_wrapped or start is None)
        is_prose = number not in fixed and (is_marked or not _HEADING.fullmatch(line))
        ends_item = is_item and not (is_wrapped or line[:1].isspace() or line[:1].islower())
        if start is not None and (not is_prose or is_marked or ends_item):
            yield slice(start, end)
            start = None
        if is_prose:
            if start is None:
                start, is_item = found.start(), is_marked
            end = found.start() + len(line)
        previous = line
    if start is not None:
        yield slice(start, end)


def _indent(block: str) -> int:
    return len(block) - len(block.lstrip())


def _sentence_runs(text: str, block: slice) -> Iterator[list[slice]]:
    if _NUMBERED_INLINE.search(text[block]):
        return
    sentences = _sentences(text, block)
    by_line = groupby(sentences, key=lambda each: text.count("\n", block.start, each.start))
    lines = [list(own) for _, own in by_line]
    if any("\n" in text[each] for each in sentences):
        paragraphs = [sentences]
    elif 2 * sum(len(own) > 1 for own in lines) >= len(lines):
        paragraphs = lines
    else:  # summa puts each sentence on a line of its own
        paragraphs = [[slice(own[0].start, own[-1].stop) for own in lines]]
    has_stops = any(_ENDED.search(text[each]) for each in sentences)

    def can_move(place: slice) -> bool:
        """A line with no stop is a heading, and a label belongs to all that follows it."""
        own = text[place]
        is_whole = _ENDED.search(own) if has_stops else own.split()[_LONGEST_BARE_HEADING:]
        return bool(is_whole) and not _LABEL.match(own)

    for paragraph in paragraphs:
        yield from (list(run) for moves, run in groupby(paragraph, key=can_move) if moves)


def _sentences(text: str, block: slice) -> list[slice]:
    """Sentences that share a bracket, a quotation or an emphasis count as one."""
    paragraph = text[block]
    starts = [_indent(paragraph)]
    for span in list(find_spans(split_sentences(paragraph, quiet=True), paragraph))[1:]:
        before = paragraph[starts[-1] : span[0]] if span else ""
        is_open = (
            len(_OPENS.findall(before)) > len(_CLOSES.findall(before)) or before.count('"') % 2
        )
        if span and before[-1:].isspace() and not is_open:
            starts.append(span[0])
    return [
        slice(block.start + start, block.start + start + len(paragraph[start:end].rstrip()))
        for start, end in pairwise([*starts, len(paragraph)])
    ]
