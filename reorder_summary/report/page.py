"""Gather what the report shows, and fill its template."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from textwrap import shorten

from reorder_summary.collection.articles import Articles, Collection
from reorder_summary.collection.kinds import Kind
from reorder_summary.errors import InputError
from reorder_summary.eval.coherence import Coherence, CoherenceScore
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.licensing import is_commercial
from reorder_summary.limits import check_report_size
from reorder_summary.options import DEFAULT_LAMBDA, ReordererSpec
from reorder_summary.readers.sentences import as_sentences
from reorder_summary.registry import load_reorderer
from reorder_summary.reorder.explanation import Placement
from reorder_summary.reorder.tracing import make_task
from reorder_summary.report.citations import cite
from reorder_summary.report.story import Line, as_in_source, tell
from reorder_summary.report.templates import fill
from reorder_summary.report.timeline import marks_of, sources_of
from reorder_summary.types import Document

_TITLE_CHARACTERS = 80
_AXIS_STEP = 0.2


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
    """
    before = as_sentences(sentences)
    check_report_size(len(before))
    task = make_task(before, documents)
    language = task.cluster.language if task.cluster else DEFAULT_LANGUAGE
    if score is None:
        score = metric is not None or not is_commercial()
    score = score and language is DEFAULT_LANGUAGE
    metric = metric or (Coherence() if score else None)
    loaded = load_reorderer(reorderer, metric=metric, lambda_=lambda_).for_language(language.code)
    metric = metric if score else None
    before = task.sentences
    if indices is None:
        ordering = loaded.reorder(before, documents=task.cluster)
        indices, explanation = ordering.indices, ordering.explanation
    order = list(indices)
    if sorted(order) != list(range(len(before))):
        raise InputError(f"indices must be a permutation of the sentences, but got {order!r:.60}")
    after = [before[index] for index in order]
    scores = [metric.score(before), metric.score(after)] if metric else []
    if explanation:
        preferences = _stated_preferences(explanation)
    else:
        matrix = loaded.preferences(after, documents=task.cluster)
        preferences = None if matrix is None else matrix.tolist()
    pairs = preferences or (metric.similarities(after, lambda_).tolist() if metric else [])
    ordered = task.permuted(order)
    mismatches = ordered.mismatches()
    cited = cite(list(map(as_in_source, after, mismatches)), task.cluster)
    paragraphs = tell(ordered, cited.numbers, mismatches, revised, explanation)
    lines = list(chain.from_iterable(paragraphs))
    as_given = sorted(lines, key=lambda line: order[line.number - 1])
    sources = sources_of(cited.articles, task.documents)
    return fill(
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
        moved=order != sorted(order),
        scores=scores,
        ticks=_ticks(scores),
        lambda_=lambda_,
        pairs=pairs,
        has_preferences=preferences is not None,
    )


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
