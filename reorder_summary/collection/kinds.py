"""Tell what kind of text a collection is, since each kind is summarised in its own way."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from statistics import fmean, median

from reorder_summary.languages.language import Language
from reorder_summary.text.quotations import mask_quotations
from reorder_summary.types import Document

# In words.
_LONG_WITH_SECTIONS, _LONG, _LONGEST_NEWS = 250, 1800, 4000
# The share of sentences with a word such as "said".
_REPORTED = 0.1
_FEWEST_SECTIONS = 2
_SHORT_TEXT, _LONGEST_REMARK = 150, 400
_MANY_TEXTS, _FEWEST_REMARKS = 8, 5
_OFTEN = 0.3
_SAMPLED_TEXTS, _SAMPLED_SENTENCES = 200, 6


class Kind(Enum):
    NEWS = auto()
    DOCUMENT = auto()
    SPEECH = auto()
    REMARKS = auto()
    """Reviews, tickets and other short texts by many people."""


def kind_of(documents: Sequence[Document], language: Language) -> Kind:
    lengths = [sum(s.text.count(" ") + 1 for s in each.sentences) for each in documents]
    if 2 * sum(each.is_speech for each in documents) > len(documents):
        return Kind.SPEECH
    if len(documents) >= _FEWEST_REMARKS and _are_remarks(documents, median(lengths), language):
        return Kind.REMARKS
    long = sum(_is_document(each, n, language) for each, n in zip(documents, lengths, strict=True))
    return Kind.DOCUMENT if 2 * long > len(documents) else Kind.NEWS


def _is_document(document: Document, words: int, language: Language) -> bool:
    texts = [sentence.text for sentence in document.sentences]
    reported = fmean(bool(language.patterns.reporting.search(text)) for text in texts or [""])
    is_reported = reported > _REPORTED
    if words >= _LONG:
        return words >= _LONGEST_NEWS or reported < 2 * _REPORTED
    if len(document.sections) >= _FEWEST_SECTIONS and not (is_reported and document.date):
        return words >= _LONG_WITH_SECTIONS or not is_reported
    return not is_reported and bool(texts and language.patterns.definition.match(texts[0]))


def _are_remarks(documents: Sequence[Document], usual_length: float, language: Language) -> bool:
    if usual_length > _LONGEST_REMARK:
        return False
    # By their words, so that the order in which they are given makes no difference.
    openings = sorted(
        " ".join(sentence.text for sentence in each.sentences[:_SAMPLED_SENTENCES])
        for each in documents
    )
    sample = list(map(mask_quotations, openings[:: len(openings) // _SAMPLED_TEXTS + 1]))
    personal, reported = (
        fmean(bool(pattern.search(text)) for text in sample)
        for pattern in (language.patterns.personal, language.patterns.reporting)
    )
    if personal >= _OFTEN and personal > 2 * reported:
        return True
    is_bare = not any(each.title or (each.date and not language.is_english) for each in documents)
    is_news = reported >= _OFTEN / 2 and reported > personal
    return is_bare and not is_news and len(documents) >= _MANY_TEXTS and usual_length < _SHORT_TEXT
