"""Make the HTML page of a summary, or of a brief."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import chain
from textwrap import shorten

import jinja2

from reorder_summary.brief import Story
from reorder_summary.coherence import Coherence, CoherenceScore
from reorder_summary.collection.articles import Articles, Collection, Kind
from reorder_summary.collection.matching import Mismatch
from reorder_summary.editing import Dropped, EditedSummary, sentences_in
from reorder_summary.errors import LONGEST_SENTENCE, InputError, check_report_size
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.licensing import is_commercial
from reorder_summary.options import DEFAULT_LAMBDA, ReordererSpec
from reorder_summary.reorder.base import Placement, Task, make_task
from reorder_summary.reorder.registry import load_reorderer
from reorder_summary.report.prose import (
    brief_sources,
    cite,
    marks_of,
    place_of,
    sources_of,
    support_of,
)
from reorder_summary.text.characters import show_controls
from reorder_summary.text.paragraphs import as_shown, paragraph_runs
from reorder_summary.types import Document, Sentence

_TITLE_CHARACTERS = 80
_AXIS_STEP = 0.2

_SENTENCES_OF_CONTEXT = 2


@dataclass(frozen=True)
class Line:
    """One sentence of the summary, with all that the page says of it."""

    number: int
    """Its place in reading order, from 1."""
    sentence: Sentence
    text: str
    citation: int | None
    """The number of its article, from 1. With a `mismatch`, that of the closest one."""
    mismatch: Mismatch | None
    place: str
    support: str
    passage: tuple[str, str, str] | None
    """What stands before it in its article, the sentence there, and what follows."""
    edits: list[tuple[str, str]]
    """Runs of words, each `equal`, `delete` or `insert`."""
    placement: Placement | None
    dropped: str | None = None
    """Why editing cut it. It then has no place, and its `number` is 0."""

    @property
    def is_added(self) -> bool:
        return self.placement is not None and self.placement.index is None


@dataclass(frozen=True)
class _Entry:
    line: Line
    pieces: list[tuple[str, bool]]
    """Its text, and whether each piece is an entity that a neighbour shares."""


def render_report(
    sentences: Iterable[object],
    reorderer: ReordererSpec | None = None,
    *,
    indices: Sequence[int] | None = None,
    edited: EditedSummary | None = None,
    metric: Coherence | None = None,
    lambda_: float = DEFAULT_LAMBDA,
    documents: Articles = None,
    revised: Sequence[str | None] | None = None,
    explanation: Sequence[Placement] | None = None,
    score: bool | None = None,
    query: str | None = None,
    notices: Sequence[str] = (),
) -> str:
    """One self-contained HTML page. Give `indices` if the sentences have been ordered already.

    With the `documents`, each sentence is shown in its passage. `revised` and `explanation` are
    in reading order. `score` says whether the page shows the coherence score. By default it does,
    except in commercial use with no `metric` of your own. `query` and `notices` are only shown.
    `edited` is what `edit_summary` made of the sentences, and takes the place of `indices`,
    `revised` and `explanation`.
    """
    before = sentences_in(sentences)
    check_report_size(len(before))
    task = make_task(before, documents)
    language = task.cluster.language if task.cluster else DEFAULT_LANGUAGE
    if score is None:
        score = metric is not None or not is_commercial()
    score = score and language.is_english
    metric = metric or (Coherence() if score else None)
    loaded = load_reorderer(reorderer, metric=metric, lambda_=lambda_).for_language(language.code)
    metric = metric if score else None
    before = task.sentences
    if indices is None and edited is None:
        ordering = loaded.reorder(before, documents=task.cluster)
        indices, explanation = ordering.indices, ordering.explanation
    if edited:
        order, revised, explanation = edited.indices, edited.revised, edited.explanation
        ordered = make_task(_after_editing(before, edited), task.cluster)
    else:
        ordered, order = _permuted(task, list(indices or ())), list(indices or ())
    after = ordered.sentences
    scores = [metric.score(before), metric.score(after)] if metric else []
    preferences = _stated_preferences(explanation or [])
    if preferences is None and (edited or not explanation):
        matrix = loaded.preferences(after, documents=task.cluster)
        preferences = None if matrix is None else matrix.tolist()
    pairs = preferences or (metric.similarities(after, lambda_).tolist() if metric else [])
    mismatches = ordered.mismatches()
    cited = cite(list(map(_as_in_source, after, mismatches)), task.cluster)
    paragraphs = _paragraphs(ordered, cited.numbers, mismatches, revised, explanation)
    lines = list(chain.from_iterable(paragraphs))
    kept = {index: line for index, line in zip(order, lines, strict=True) if index is not None}
    cut = {each.index: _cut_line(before, each) for each in (edited.dropped if edited else [])}
    as_given = [kept.get(index) or cut[index] for index in range(len(before))]
    sources = sources_of(cited.articles, task.documents)
    return _fill(
        "page.html",
        title=_title(cited.articles, lines, task.cluster),
        query=query,
        notices=notices,
        language=language.code,
        reorderer=loaded.name,
        columns=[_entries(as_given, metric), _entries(lines, metric)],
        paragraphs=paragraphs,
        lines=lines,
        sources=sources,
        cited={each.citation: each for each in sources if each.citation},
        marks=marks_of(sources),
        is_edited=edited is not None,
        dropped=list(cut.values()),
        moved=order != list(range(len(before))),
        scores=scores,
        ticks=_ticks(scores),
        lambda_=lambda_,
        pairs=pairs,
        has_preferences=preferences is not None,
    )


def _permuted(task: Task, order: list[int]) -> Task:
    if sorted(order) != list(range(len(task.sentences))):
        raise InputError(f"indices must be a permutation of the sentences, but got {order!r:.60}")
    return task.permuted(order)


def _after_editing(before: list[Sentence], edited: EditedSummary) -> list[Sentence]:
    texts = (each.text for each in sentences_in(edited.sentences))
    given = dict(zip(edited.indices, texts, strict=True))
    given.pop(None, None)
    given.update((each.index, each.text) for each in edited.dropped)
    if given != {index: each.text for index, each in enumerate(before)}:
        raise InputError("`edited` was made from other sentences; give those that were edited")
    added = iter(edited.added)
    return [next(added) if index is None else before[index] for index in edited.indices]


def _cut_line(before: list[Sentence], cut: Dropped) -> Line:
    return Line(0, before[cut.index], cut.text, None, None, "", "", None, [], None, cut.reason)


def _stated_preferences(explanation: Sequence[Placement]) -> list[list[float | None]] | None:
    """Those of the very run that is explained. Sentences of different stories have none."""
    matrix: list[list[float | None]] = [[None] * len(explanation) for _ in explanation]
    for row, placement in enumerate(explanation):
        for column, chance in enumerate(placement.precedes, start=row + 1):
            if chance is not None and column < len(matrix):
                matrix[row][column], matrix[column][row] = chance, 1 - chance
    return matrix if any(chance is not None for row in matrix for chance in row) else None


def _title(cited: list[Document], lines: list[Line], collection: Collection | None) -> str:
    if collection and collection.kind is Kind.REMARKS:
        return f"What {len(collection.documents):,} texts say"
    # A title carries no mark, so it must not be a sentence that needs one.
    opening = next((line.sentence.text for line in lines if not line.mismatch), "")
    fallback = shorten(opening, _TITLE_CHARACTERS, placeholder="\u2026")
    titles = (each.title for each in cited if each.title)
    return next(titles, fallback or ("A summary" if lines else "An empty summary"))


def _entries(lines: list[Line], metric: Coherence | None) -> list[_Entry]:
    none = frozenset[str]()
    entities = [none, *(metric.entities(each.sentence) if metric else none for each in lines), none]
    return [
        _Entry(line, _mark(line.sentence.text, own & (above | below)))
        for line, above, own, below in zip(
            lines, entities, entities[1:], entities[2:], strict=False
        )
    ]


def _mark(text: str, entities: frozenset[str]) -> list[tuple[str, bool]]:
    if not entities:
        return [(text, False)]
    longest_first = sorted(entities, key=lambda entity: (-len(entity), entity))
    names = "|".join(r"\s+".join(map(re.escape, entity.split())) for entity in longest_first)
    pieces = re.split(rf"(?<!\w)({names})(?!\w)", text, flags=re.IGNORECASE)
    return [(piece, number % 2 == 1) for number, piece in enumerate(pieces)]


def _ticks(scores: list[CoherenceScore]) -> list[float]:
    lowest = min([0.0, *(score.embedding or 0 for score in scores)])
    steps = range(math.floor(lowest / _AXIS_STEP), round(1 / _AXIS_STEP) + 1)
    return [step * _AXIS_STEP for step in steps]


def render_brief(
    stories: Sequence[Story], query: str | None = None, *, notices: Sequence[str] = ()
) -> str:
    """One self-contained HTML page, from what `summarize_stories` gives. It shows the `notices`."""
    sections = [
        {
            "headline": story.headline,
            "language": story.language,
            "paragraphs": _story_paragraphs(story),
            "sources": sources,
        }
        for story, sources in zip(stories, brief_sources(stories), strict=True)
    ]
    title = f"Brief: {len(stories)} {'story' if len(stories) == 1 else 'stories'}"
    return _fill("brief.html", title=title, stories=sections, query=query, notices=notices)


def _story_paragraphs(story: Story) -> list[list[Line]]:
    task = make_task(story.sentences, Collection(story.articles))
    return _paragraphs(task, story.citations, task.mismatches())


def _paragraphs(
    task: Task,
    citations: Sequence[int | None],
    mismatches: Sequence[Mismatch | None],
    revised: Sequence[str | None] | None = None,
    explanation: Sequence[Placement] | None = None,
) -> list[list[Line]]:
    """The paragraphs. `task` has the sentences in reading order."""
    sentences = task.sentences
    if revised:
        sentences = [replace(s, revised=text) for s, text in zip(sentences, revised, strict=True)]
    texts = len(task.documents)
    lines = [
        Line(
            n + 1,
            sentence,
            shown,
            None if citation is None else citation + 1,
            mismatches[n],
            place_of(sentence),
            support_of(sentence, texts) if texts else "",
            _passage(task.cluster, _as_in_source(task.sentences[n], mismatches[n])),
            _edits(sentence.text, sentence.revised or sentence.text),
            explanation[n] if explanation else None,
        )
        for n, (sentence, shown, citation) in enumerate(
            zip(sentences, as_shown(sentences), citations, strict=True)
        )
    ]
    return [lines[run.start : run.stop] for run in paragraph_runs(sentences)]


def _as_in_source(sentence: Sentence, mismatch: Mismatch | None) -> Sentence:
    """What to look up in the articles: itself, the original that it alters, or an empty text."""
    if mismatch is None:
        return sentence
    original = (mismatch.original or "")[:LONGEST_SENTENCE]
    return Sentence(original, mismatch.source, mismatch.position, mismatch.date)


def _passage(collection: Collection | None, sentence: Sentence) -> tuple[str, str, str] | None:
    if not (collection and (places := collection.find(sentence))):
        return None
    articles, home = collection.articles, collection.home_of(sentence)
    place = min(places, key=lambda place: articles[place.article] is not home)
    start, end = place.first, place.last + 1
    own = articles[place.article].sentences
    parts = (
        own[max(start - _SENTENCES_OF_CONTEXT, 0) : start],
        own[start:end],
        own[end : end + _SENTENCES_OF_CONTEXT],
    )
    before, within, after = (" ".join(as_shown(part)) for part in parts)
    return before, within, after


def _edits(text: str, revised: str) -> list[tuple[str, str]]:
    old, new = text.split(), revised.split()
    runs = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        runs += (
            [("equal", old[a:b])]
            if kind == "equal"
            else [("delete", old[a:b]), ("insert", new[c:d])]
        )
    return [(kind, " ".join(words)) for kind, words in runs if words] if old != new else []


def _fill(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reorder_summary.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template(template).render(**values)
    return show_controls(page).encode(errors="replace").decode()
