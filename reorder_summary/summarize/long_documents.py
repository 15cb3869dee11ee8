"""Pick from a paper, a report, a manual or a book."""

from __future__ import annotations

import re

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.concepts import Concepts
from reorder_summary.editor.judge import Judge
from reorder_summary.options import Budget
from reorder_summary.summarize.filling import Filling
from reorder_summary.text.conventions import Conventions
from reorder_summary.text.headings import unnumbered
from reorder_summary.types import Document

# How much more a sentence is worth for where it stands, and for what it says of the whole.
ABSTRACT, OPENING, CLOSING, ASIDE = 2.5, 1.6, 1.6, 0.4
FINDING, POINTER, HEADS_A_PARAGRAPH = 1.5, 0.2, 1.15
# A document sets out its subject at the top, whether or not a heading says so.
_AT_THE_TOP, _TOP_SHARE = 1.5, 0.12
_PARTS = 8
_FOR_SPREAD = 0.5
_OPENINGS, _LATE, _MOST_BEFORE_A_DEFINITION = 12, 4, 25
_SYMBOL = re.compile(
    r"[=_{}\[\]<>|\\^*+@#\u0370-\u03ff\u2190-\u22ff]|\w\(|[a-z]{22}|\b(?:19|20)\d\d[a-z]?[);]"
)
_SYMBOLS_IN_CODE = 0.25


def pick_from_document(
    candidates: Candidates, judge: Judge, concepts: Concepts, wanted: Floats, budget: Budget
) -> list[int]:
    """`wanted` is 0 for a sentence that is not on offer, and above 1 if it answers a query."""
    standing, prose = _standing(candidates), _as_prose(candidates)
    appeal = wanted * (prose if (prose * wanted).any() else 1) * np.sqrt(standing)
    content = concepts.recurring(standing * wanted.clip(1) * (prose > 0))
    filling = Filling(candidates, judge, content, appeal, budget)
    filling.keep_to_the_subject()
    # With a query, the summary is an answer, and need not say what the document is.
    opening = _opening(candidates, filling, appeal) if wanted.max() == 1 else None
    if opening is not None:
        filling.take(opening)
        # A document is read in its own order, so nothing may stand above the opening.
        own = candidates.articles == candidates.articles[opening]
        filling.rule_out(own & (np.arange(len(own)) < opening))
    parts = _PARTS * np.arange(len(appeal)) // len(appeal)
    while filling.is_open:
        used = np.bincount(parts[filling.chosen], minlength=_PARTS) / max(len(filling.chosen), 4)
        if (best := filling.best(1 - _FOR_SPREAD * used[parts])) is None:
            break
        filling.take(best)
    return filling.finished()


def _standing(candidates: Candidates) -> Floats:
    sentences, language = candidates.sentences, candidates.language
    weights = [_by_section(each, language.conventions) for each in candidates.collection.articles]
    places = zip(candidates.articles, candidates.positions, strict=True)
    by_section = np.array([weights[article][position] for article, position in places])
    titles = {sentence.section for sentence in sentences}
    depth = candidates.positions / np.bincount(candidates.articles)[candidates.articles]
    # What stands above an encyclopaedia's first heading is its summary.
    is_lead = np.array([sentence.section is None for sentence in sentences]) & (len(titles) > 2)
    at_top = np.where(is_lead, OPENING, 1) * (1 + _AT_THE_TOP * np.exp(-depth / _TOP_SHARE))
    is_first = [
        a.paragraph != b.paragraph
        for a, b in zip(sentences, [sentences[-1], *sentences], strict=False)
    ]
    is_finding = [bool(language.patterns.finding.search(text)) for text in candidates.plain]
    return np.asarray(
        by_section
        * at_top
        * np.where(is_first, HEADS_A_PARAGRAPH, 1)
        * np.where(is_finding, FINDING, 1)
    )


def _by_section(document: Document, rules: Conventions) -> Floats:
    """A section with no telling title takes the weight of the one that it is a part of."""
    weights = np.ones(len(document.sentences))
    above: dict[int, float] = {}
    for section in document.sections:
        above = {level: weight for level, weight in above.items() if level < section.level}
        own = _weight_of(section.title, rules)
        above[section.level] = own if own != 1 or not above else above[max(above)]
        weights[section.start : section.end] = above[section.level]
    return weights


def _weight_of(title: str, rules: Conventions) -> float:
    kinds = (
        (rules.abstract_heading, ABSTRACT),
        (rules.aside_heading, ASIDE),
        (rules.opening_heading, OPENING),
        (rules.closing_heading, CLOSING),
    )
    name = unnumbered(title)
    return next((weight for pattern, weight in kinds if pattern.fullmatch(name)), 1.0)


def _as_prose(candidates: Candidates) -> Floats:
    """1 for a plain, whole sentence, down to 0 for code, a formula, a notice or a fragment."""
    texts, language = candidates.plain, candidates.language
    symbols = np.array([len(_SYMBOL.findall(text)) for text in texts])
    points = np.array([bool(language.patterns.pointer.search(text)) for text in texts])
    is_apparatus = np.array(
        [
            signs.broken or bool(language.conventions.notice.search(text))
            for signs, text in zip(candidates.signs, texts, strict=True)
        ]
    ) | (symbols > _SYMBOLS_IN_CODE * candidates.lengths)
    is_poor = np.array([signs.fragment or signs.quotation for signs in candidates.signs])
    # Notes and slides have few finished sentences, and must be summarised from the rest.
    least = 0.1 * (is_apparatus.mean() > 0.5)
    found = np.where(points, POINTER, 1) * np.where(is_poor, 0.2, 1) * 0.8**symbols
    return np.asarray(found * np.where(is_apparatus, least, 1))


def _definition(candidates: Candidates, filling: Filling) -> int | None:
    """The sentence near the top that says what the document's subject is."""
    language, of_itself = candidates.language, None
    for index in np.flatnonzero(candidates.positions < _MOST_BEFORE_A_DEFINITION).tolist():
        if not filling.fits(index):
            continue
        text, is_first = candidates.plain[index], candidates.positions[index] == 0
        article = candidates.collection.articles[candidates.articles[index]]
        title = set(language.content_stems(article.title or ""))
        found = language.patterns.definition.match(text)
        subject = set(language.content_stems(found["subject"] or "" if found else text))
        names_it = title and title <= subject
        is_of_the_title = subject and subject <= title and 2 * len(subject) >= len(title)
        if found and found["own"]:
            of_itself = index if of_itself is None else of_itself
        elif (is_first and (found or names_it)) or (found and is_of_the_title):
            return int(index)
    return of_itself


def _opening(candidates: Candidates, filling: Filling, appeal: Floats) -> int | None:
    if (definition := _definition(candidates, filling)) is not None:
        return definition
    near_the_top = np.flatnonzero(appeal > 0)[:_OPENINGS].tolist()
    lateness = np.maximum(np.cumsum(appeal > 0) - 1, 0)
    return filling.best(filling.standing_alone(near_the_top) / (1 + lateness / _LATE))
