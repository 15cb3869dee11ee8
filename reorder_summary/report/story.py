"""The top of the report: the summary, with each sentence in its passage."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from reorder_summary.collection.articles import Collection
from reorder_summary.collection.differences import Mismatch
from reorder_summary.limits import LONGEST_SENTENCE
from reorder_summary.reorder.explanation import Placement
from reorder_summary.reorder.task import Task
from reorder_summary.report.citations import place_of, support_of
from reorder_summary.text.paragraphs import as_shown, paragraph_runs
from reorder_summary.types import Sentence

_CONTEXT = 2


@dataclass(frozen=True)
class Line:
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


def tell(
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
            _passage(task.cluster, as_in_source(task.sentences[n], mismatches[n])),
            _edits(sentence.text, sentence.revised or sentence.text),
            explanation[n] if explanation else None,
        )
        for n, (sentence, shown, citation) in enumerate(
            zip(sentences, as_shown(sentences), citations, strict=True)
        )
    ]
    return [lines[run.start : run.stop] for run in paragraph_runs(sentences)]


def as_in_source(sentence: Sentence, mismatch: Mismatch | None) -> Sentence:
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
    parts = own[max(start - _CONTEXT, 0) : start], own[start:end], own[end : end + _CONTEXT]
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
