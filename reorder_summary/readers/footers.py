"""Set aside what a publisher puts under each of its articles, which would seem to be agreed on."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from dataclasses import replace

from reorder_summary.languages.known import find_language
from reorder_summary.types import Document, Sentence

logger = logging.getLogger(__name__)

_FEWEST_ARTICLES = 3


def without_footers(documents: list[Document]) -> list[Document]:
    users = Counter(text for each in documents for text in {s.text for s in each.sentences})
    footers = _shared_endings(documents, users)
    kept = [_cut(document, footers, users) for document in documents]
    cut = (new.furniture[-1] for new, old in zip(kept, documents, strict=True) if new is not old)
    if first := next(cut, None):
        logger.warning("What stands beside several articles alike is left out: %.60r", first)
    return kept


def _shared_endings(documents: list[Document], users: Counter[str]) -> set[str]:
    """The sentences of last paragraphs that are all that several articles have in common."""
    openings: defaultdict[str, set[str]] = defaultdict(set)
    in_bodies: set[str] = set()
    for document in documents:
        body, tail = list(document.paragraphs), list[Sentence]()
        while len(body) > 1 and all(users[s.text] >= _FEWEST_ARTICLES for s in body[-1]):
            tail += body.pop()
        texts = [sentence.text for paragraph in body for sentence in paragraph]
        in_bodies.update(texts)
        # An agency's updates of one report share their last paragraphs too, and others besides.
        if all(users[text] == 1 for text in texts):
            reporting = find_language(document.language).wording.reporting
            for sentence in (each for each in tail if not reporting.search(each.text)):
                openings[sentence.text].add(texts[0])
    return {text for text, own in openings.items() if len(own) >= _FEWEST_ARTICLES} - in_bodies


def _cut(document: Document, footers: set[str], users: Counter[str]) -> Document:
    language, sentences = find_language(document.language), document.sentences

    def is_promotion(sentence: Sentence) -> bool:
        return (
            users[sentence.text] > 1
            and bool(language.conventions.promotion.search(sentence.text))
            and not language.wording.reporting.search(sentence.text)
        )

    start, end = 0, len(sentences)
    while end > 1 and (sentences[end - 1].text in footers or is_promotion(sentences[end - 1])):
        end -= 1
    first = document.paragraphs[0] if sentences else ()
    if 0 < len(first) < end and all(users[s.text] >= _FEWEST_ARTICLES for s in first):
        start = len(first) * any(map(is_promotion, first))
    if (start, end) == (0, len(sentences)):
        return document
    aside = tuple(sentence.text for sentence in (*sentences[:start], *sentences[end:]))
    sections = (
        replace(each, start=max(each.start - start, 0), end=max(min(each.end, end) - start, 0))
        for each in document.sections
        if each.start <= end
    )
    return replace(
        document,
        sentences=tuple(replace(s, position=n) for n, s in enumerate(sentences[start:end]))
        if start
        else sentences[:end],
        sections=tuple(sections),
        headings=document.headings + aside,
        furniture=document.furniture + aside,
    )
