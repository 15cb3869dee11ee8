"""Give a document the title and the sections that its headings mark."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from reorder_summary.text.spans import find_spans
from reorder_summary.types import Document, Section


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    paragraph: int
    """How many of the article's paragraphs stand above it."""


def with_outline(
    document: Document, paragraphs: Sequence[str], outline: Sequence[Heading]
) -> Document:
    """`paragraphs` are those that the document was split from, before they were cleaned."""
    outline = [heading for heading in outline if heading.text.strip()]
    if outline and _is_title(outline[0], outline[1:]):
        document = replace(document, title=document.title or outline[0].text)
        outline = outline[1:]
    if not outline:
        return document
    offsets = [0, *accumulate(len(paragraph) + 1 for paragraph in paragraphs)]
    spans = find_spans([sentence.text for sentence in document.sentences], "\n".join(paragraphs))
    # A sentence that is not found stays with the one before it.
    starts = list(accumulate((span[0] if span else 0 for span in spans), max))
    bounds = [*(bisect_left(starts, offsets[each.paragraph]) for each in outline), len(starts)]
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


def _is_title(first: Heading, others: Sequence[Heading]) -> bool:
    """It stands above all the text, and is larger than every other heading."""
    return first.paragraph == 0 and all(first.level < other.level for other in others)
