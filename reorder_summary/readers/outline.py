"""Tell each sentence its section, its speaker and its page."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from reorder_summary.text.characters import without_ligatures
from reorder_summary.text.headings import Heading
from reorder_summary.text.spans import find_spans
from reorder_summary.types import Document, Section


def with_outline(
    document: Document, paragraphs: Sequence[str], outline: Sequence[Heading]
) -> Document:
    """`paragraphs` are those that the document was split from, before they were cleaned."""
    titles = (" ".join(without_ligatures(heading.text).split()) for heading in outline)
    outline = [replace(h, text=title) for h, title in zip(outline, titles, strict=True) if title]
    if outline and _is_title(outline[0], outline[1:]):
        document = replace(document, title=document.title or outline[0].text)
        outline = outline[1:]
    if not outline:
        return document
    owners = _owners(document, paragraphs)
    bounds = [*(bisect_left(owners, each.paragraph) for each in outline), len(owners)]
    sections = tuple(
        Section(heading.text, heading.level, start, end)
        for heading, (start, end) in zip(outline, pairwise(bounds), strict=True)
    )
    within = (
        replace(sentence, section=section.title)
        for section in sections
        for sentence in document.sentences[section.start : section.end]
    )
    sentences = (*document.sentences[: bounds[0]], *within)
    return replace(document, sentences=sentences, sections=sections)


def with_speakers(
    document: Document, paragraphs: Sequence[str], speakers: Sequence[str | None]
) -> Document:
    """Each paragraph is one speaker's turn."""
    owned = zip(document.sentences, _owners(document, paragraphs), strict=True)
    sentences = tuple(replace(sentence, speaker=speakers[turn]) for sentence, turn in owned)
    return replace(document, sentences=sentences, is_speech=True)


def with_pages(document: Document, text: str, numbers: Sequence[int] = ()) -> Document:
    """`text` has a form feed after each page. `numbers` are the pages', if not 1, 2, 3."""
    pages = re.split("\f", text)
    numbers = numbers or range(1, len(pages) + 1)
    owned = zip(document.sentences, _owners(document, pages), strict=True)
    return replace(document, sentences=tuple(replace(s, page=numbers[n]) for s, n in owned))


def _owners(document: Document, parts: Sequence[str]) -> list[int]:
    """The part in which each sentence starts. One that is not found stays with the one before."""
    ends = list(accumulate(len(part) + 1 for part in parts))
    spans = find_spans([sentence.text for sentence in document.sentences], "\n".join(parts))
    starts = accumulate((span[0] if span else 0 for span in spans), max)
    return [bisect_right(ends, start) for start in starts]


def _is_title(first: Heading, others: Sequence[Heading]) -> bool:
    """It stands above all the text, and is larger than every other heading."""
    return first.paragraph == 0 and all(first.level < other.level for other in others)
