"""Set aside a footer that stands under several articles, and would look like what they agree on."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from dataclasses import replace

from reorder_summary.types import Document

logger = logging.getLogger(__name__)

_FEWEST_ARTICLES = 3

_Paragraph = tuple[str, ...]


def without_footers(documents: list[Document]) -> list[Document]:
    if len(documents) < _FEWEST_ARTICLES:
        return documents
    texts = [[tuple(s.text for s in p) for p in each.paragraphs] for each in documents]
    users = Counter(paragraph for text in texts for paragraph in set(text))
    kept = [len(text) for text in texts]
    bodies: defaultdict[_Paragraph, set[_Paragraph]] = defaultdict(set)
    in_bodies: set[_Paragraph] = set()
    for number, text in enumerate(texts):
        while kept[number] > 1 and users[text[kept[number] - 1]] >= _FEWEST_ARTICLES:
            kept[number] -= 1
        body, tail = text[: kept[number]], text[kept[number] :]
        in_bodies.update(body)
        # An agency's updates of one report share their last paragraphs too, and others besides.
        if tail and all(users[paragraph] == 1 for paragraph in body):
            for paragraph in tail:
                bodies[paragraph].add(body[0])
    footers = {p for p, found in bodies.items() if len(found) >= _FEWEST_ARTICLES} - in_bodies
    if footers:
        logger.warning(
            "A footer that stands under several articles is left out: %.60r",
            max(sorted(footers), key=users.__getitem__)[0],
        )
    return [_cut(document, text, footers) for document, text in zip(documents, texts, strict=True)]


def _cut(document: Document, text: list[_Paragraph], footers: set[_Paragraph]) -> Document:
    count = len(text)
    while count > 1 and text[count - 1] in footers:
        count -= 1
    if count == len(text):
        return document
    end, aside = sum(map(len, text[:count])), tuple(map(" ".join, text[count:]))
    sections = (replace(s, end=min(s.end, end)) for s in document.sections if s.start <= end)
    return replace(
        document,
        sentences=document.sentences[:end],
        sections=tuple(sections),
        headings=document.headings + aside,
        furniture=document.furniture + aside,
    )
