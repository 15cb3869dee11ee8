"""The first, quick reading of a document, a meeting or a pile of reviews, without the judge.

It weighs every sentence and concept by a linear model, so that the judge reads only the best.
`benchmarks/recipes/skim.py` fits the weights.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from scipy import sparse

from reorder_summary.arrays import Floats
from reorder_summary.collection.articles import Kind
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.network import ALWAYS, Features, Table, shipped_network
from reorder_summary.text.blocks import unnumbered
from reorder_summary.text.conventions import Conventions, Pattern
from reorder_summary.types import Document

ACRONYM = re.compile(r"\b[A-Z][A-Z&]{1,7}(?=s?\b)")
SPELT_OUT = re.compile(r"\(([A-Z][A-Z&]{1,7})s?\)")
_SYMBOL = re.compile(r"[=_{}\[\]<>|\\^*+@#\u0370-\u03ff\u2190-\u22ff]|\w\(|[a-z]{22}")
_CITATION = re.compile(r"\b(?:19|20)\d\d[a-z]?[);]|\[\d")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][^\W_]+")
# A word said twice, or begun and then said whole: "ex extract".
_STUTTER = re.compile(
    r"\b(\w+(?:'\w+)?(?: \w+)?),? \1\b| [b-hj-z] |\b(\w{2,3}) (?=\2\w{3})", re.IGNORECASE
)
_UNTIDY = re.compile(r"\b[A-Z]{4}|[!?.,]{2}|[a-z][.,]?[A-Z][a-z]| [.,!]|[*+/&~]|\bi\b|^[a-z]")
_ASIDE = re.compile(r"[(:;\u2013\u2014]|- ")
_PLAIN_WORD = re.compile(r"(?<![\w'\u2019])[a-z]{3,}(?![\w'\u2019])")
_PARTS = ("abstract", "aside", "opening", "closing")
_NEARBY = 8


def skim_name(kind: Kind) -> str:
    return f"skim-{kind.name.lower()}"


def skim(candidates: Candidates, cues: Table) -> Floats:
    """For each sentence, the log-odds that it says what a person's summary would."""
    name = skim_name(candidates.collection.kind)
    terms, marks = word_marks(candidates)
    by_words = marks @ np.array([_weights(name).get(term, 0.0) for term in terms])
    return np.asarray(shipped_network(name)(cues)["sentence"] + by_words).round(9)


def word_marks(candidates: Candidates) -> tuple[list[str], sparse.csr_array]:
    """The names of the stems and of the first words, and which sentences have each."""
    terms, count = candidates.collection.terms, len(candidates.texts)
    words, stems = terms.words(candidates.texts), terms.stems
    is_first = np.diff(words.rows, prepend=-1) > 0
    rows = np.append(words.rows, words.rows[is_first])
    columns = np.append(words.stems, words.stems[is_first] + len(stems))
    marks = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(count, 2 * len(stems)))
    sizes = np.diff(marks.indptr)
    marks.data = np.repeat((sizes + 4.0) ** -0.5, sizes)
    code = candidates.language.code
    return [f"{code}.{place}.{stem}" for place in ("has", "opens") for stem in stems], marks


def common_cues(candidates: Candidates, ranks: Floats) -> Features:
    """`ranks` are TextRank's scores."""
    surfaces, lengths, terms = candidates.surfaces, candidates.lengths, candidates.collection.terms
    depth = _depths(candidates)
    central = terms.weighted(candidates.texts) @ terms.centre
    return {
        ALWAYS: 1,
        "size": np.log(lengths.clip(1, 100) / 20),
        "short": np.clip(1 - lengths / 10, 0, 1),
        "lengthy": np.clip(lengths / 35 - 1, 0, 2),
        "rank": np.log(ranks / ranks.mean()),
        "central": central / (central.max() or 1),
        "unfinished": [each.broken for each in surfaces],
        "quoted": [each.quotation for each in surfaces],
        "question": [text.endswith("?") for text in candidates.texts],
        "numbers": np.log1p(_counts(re.compile(r"\d+"), candidates)),
        "capitals": np.log1p(_counts(_NAME, candidates)),
        "deep": depth,
        "near_the_top": np.exp(-depth / 0.12),
        "near_the_end": np.exp((depth - 1) / 0.08),
        "among_the_first": 1 / (1 + candidates.positions / 2),
        "few_sentences": 1 / np.sqrt(len(lengths)),
    }


def document_cues(candidates: Candidates) -> Features:
    """Where each sentence stands in its document, and what it says of the whole."""
    language, articles = candidates.language, candidates.collection.articles
    patterns, places = language.patterns, (candidates.articles, candidates.positions)
    starts = candidates.collection.index.starts
    layout = np.vstack([_layout(each, language.conventions) for each in articles])
    *parts, above_headings, into_section = layout[starts[places[0]] + places[1]].T
    paragraphs = np.array([each.paragraph or 0 for each in candidates.sentences])
    has_paragraphs, depth = np.ptp(paragraphs) > 2, _depths(candidates)
    defines = np.array([bool(patterns.definition.match(text)) for text in candidates.plain])
    titles = [each.title or "" for each in articles]
    headings = [section.title for each in articles for section in each.sections]
    texts = np.array(candidates.texts, object)
    like_title = _likeness(candidates, titles)
    return {
        **{f"in_{name}": part for name, part in zip(_PARTS, parts, strict=True)},
        "above_headings": above_headings,
        "opens_section": np.exp(-into_section),
        "opens_closing": np.exp(-into_section / 3) * parts[-1],
        "has_headings": bool(headings),
        "near_the_top_unheaded": np.exp(-depth / 0.12) * (not headings),
        "near_the_end_unheaded": np.exp((depth - 1) / 0.08) * (not headings),
        "opens_paragraph": has_paragraphs & (np.diff(paragraphs, prepend=-1) != 0),
        "like_title": like_title,
        "like_headings": _likeness(candidates, headings),
        "like_the_top": _likeness(candidates, texts[depth < 0.1].tolist()) * (depth >= 0.1),
        "like_the_end": _likeness(candidates, texts[depth > 0.9].tolist()) * (depth <= 0.9),
        "defines": defines,
        "defines_first": defines / (1 + candidates.positions),
        "defines_title": defines * like_title,
        "first_mentions": _first_mentions(candidates),
        "spells_out": _counts(SPELT_OUT, candidates) > 0,
        "finding": _counts(patterns.finding, candidates) > 0,
        "pointer": _counts(patterns.pointer, candidates) > 0,
        "notice": _counts(language.conventions.notice, candidates) > 0,
        "symbols": np.log1p(_counts(_SYMBOL, candidates)),
        "cites": _counts(_CITATION, candidates) > 0,
    }


def speech_cues(candidates: Candidates, corrections: Mapping[int, int]) -> Features:
    """Who speaks, how fluently, and whether the others take it up."""
    patterns, lengths = candidates.language.patterns, candidates.lengths
    names = [each.speaker or "" for each in candidates.sentences]
    speakers = np.unique(names, return_inverse=True)[1]
    opens_turn = np.diff(speakers, prepend=-1) != 0
    turns = np.cumsum(opens_turn) - 1
    is_question = np.array([text.endswith("?") for text in candidates.texts])
    decides = (_counts(patterns.decision, candidates) > 0) & ~is_question
    purpose = _counts(patterns.purpose, candidates) > 0
    places = np.arange(len(names))
    is_correction = np.isin(places, list(corrections.values()))
    hesitations = _counts(patterns.hesitation, candidates)
    stutters = _counts(_STUTTER, candidates)
    vectors = candidates.collection.terms.weighted(candidates.texts)
    shape = (len(names), len(names))
    steps = range(1, min(_NEARBY, len(names)) + 1)
    following = sparse.diags_array([1.0] * len(steps), offsets=steps, shape=shape) @ vectors
    return {
        "decides": decides,
        "plans": list(map(candidates.language.is_forecast, candidates.plain)),
        "procedure": _counts(patterns.procedure, candidates) > 0,
        "retracts": is_correction & (_counts(patterns.retraction, candidates) > 0),
        "is_correction": is_correction,
        "taken_back": np.isin(places, list(corrections)),
        "particular": _counts(patterns.particular, candidates) > 0,
        "decisions_nearby": _nearby(decides),
        "purpose": purpose,
        "purpose_early": purpose * np.exp(-_depths(candidates) / 0.12),
        "hesitations": np.log1p(10 * hesitations / lengths),
        "stutters": np.log1p(stutters),
        "chatter": np.log1p(10 * _counts(patterns.chatter, candidates) / lengths),
        "pointing": np.log1p(10 * _counts(patterns.conversational, candidates) / lengths),
        "verbatim": np.mean(hesitations > 0),
        "breaks_off": [
            text.endswith((",", "-", "\u2014")) or text[-1].isalpha() for text in candidates.texts
        ],
        "content_words": np.log1p(np.diff(candidates.counts.indptr)),
        "first_mentions": _first_mentions(candidates),
        "taken_up": np.log1p(vectors.multiply(following).sum(axis=1)),
        "chair": speakers == speakers[0],
        "speakers_share": np.bincount(speakers, lengths)[speakers] / lengths.sum(),
        "opens_turn": opens_turn,
        "answers": opens_turn & np.roll(is_question, 1),
        "turn_length": np.log(np.bincount(turns, lengths)[turns] / 50),
    }


def review_cues(candidates: Candidates) -> Features:
    """Whether each is tidily written, and tells of the thing or only of its writer."""
    language, patterns = candidates.language, candidates.language.patterns
    words = map(_PLAIN_WORD.findall, candidates.plain)
    is_word = language.conventions.is_word
    return {
        "personal": np.log1p(_counts(patterns.personal, candidates)),
        "loose": _counts(patterns.loose, candidates) > 0,
        "occasion": _counts(patterns.occasion, candidates) > 0,
        "misspelt": [language.is_english and not all(map(is_word, own)) for own in words],
        "untidy": np.log1p(_counts(_UNTIDY, candidates)),
        "asides": np.log1p(_counts(_ASIDE, candidates)),
        "commas": np.log1p([text.count(",") for text in candidates.texts]),
        "exclaims": [text.endswith("!") for text in candidates.texts],
        "rambles": np.clip(candidates.lengths / 16 - 1, 0, 2),
        "opens_text": candidates.positions == 0,
    }


def _counts(pattern: Pattern, candidates: Candidates) -> Floats:
    return np.array([len(pattern.findall(text)) for text in candidates.plain], float)


def _depths(candidates: Candidates) -> Floats:
    """From 0 at the top of its text to nearly 1 at the end."""
    lengths = candidates.collection.index.lengths
    return np.asarray(candidates.positions / lengths[candidates.articles])


def _nearby(values: object) -> Floats:
    window = np.ones(2 * _NEARBY + 1) / _NEARBY
    return np.convolve(np.asarray(values, float), window)[_NEARBY:-_NEARBY]


def _likeness(candidates: Candidates, texts: Sequence[str]) -> Floats:
    """Of each sentence to these texts together, where the likest has about 1."""
    terms = candidates.collection.terms
    found = terms.weighted(candidates.texts) @ terms.weighted(texts).sum(axis=0)
    return np.asarray(found / (found.max() or 1))


def _first_mentions(candidates: Candidates) -> Floats:
    """High for a sentence that brings in the words which the rest of the text keeps using."""
    by_stem = candidates.counts.tocsc()
    users = np.diff(by_stem.indptr)
    firsts = by_stem.indices[by_stem.indptr[:-1][users > 0]]
    found = np.bincount(firsts, np.log(users[users > 0]) ** 2, len(candidates.texts))
    return np.asarray(np.sqrt(found / (found.max() or 1)))


def _layout(document: Document, rules: Conventions) -> Floats:
    """For each sentence: which of `_PARTS` it is in, if it is above all headings, and its place.

    A section with no telling title belongs to the same part as the section that it is within.
    """
    found = np.zeros((len(document.sentences), len(_PARTS) + 2))
    found[:, -1] = np.arange(len(found))
    found[: document.sections[0].start if document.sections else 0, -2] = 1
    above: dict[int, int | None] = {}
    for section in document.sections:
        above = {level: part for level, part in above.items() if level < section.level}
        title = unnumbered(section.title)
        named = (n for n, p in enumerate(_PARTS) if getattr(rules, f"{p}_heading").fullmatch(title))
        above[section.level] = part = next(named, above[max(above)] if above else None)
        found[section.start : section.end, -1] -= section.start
        if part is not None:
            found[section.start : section.end, part] = 1
    return found


@cache
def _weights(name: str) -> dict[str, float]:
    network = shipped_network(name)
    column = network.linear[:, 0, network.outputs.index("sentence")]
    return dict(zip(network.inputs, column.tolist(), strict=True))
