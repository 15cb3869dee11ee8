"""Summarise, then reorder."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.readers.objects import as_documents
from reorder_summary.registry import DEFAULT_REORDERER, ReordererSpec, shared_reorderer
from reorder_summary.reorder.base import with_options
from reorder_summary.reorder.explanation import Placement
from reorder_summary.reorder.tracing import Articles, as_cluster
from reorder_summary.summarize.picking import pick
from reorder_summary.summarize.polish.editor import revise
from reorder_summary.summarize.pool import Pool
from reorder_summary.summarize.rankers import COVERAGE, find_summarizer
from reorder_summary.summarize.selection import Budget
from reorder_summary.text.language import warn_if_not_english
from reorder_summary.text.matching import Cluster
from reorder_summary.text.spans import find_spans
from reorder_summary.types import Document, Sentence, as_sentences, records_of


@dataclass(frozen=True)
class Summary:
    """`sentences` are in reading order; `sentences[k]` is `extracted[indices[k]]`."""

    sentences: list[Sentence]
    extracted: list[Sentence]
    """The same sentences in source order."""
    indices: list[int]
    summarizer: str
    reorderer: str
    explanation: list[Placement] = field(default_factory=list, repr=False, compare=False)

    @property
    def text(self) -> str:
        """The prose, polished if that was asked for."""
        return " ".join(sentence.revised or sentence.text for sentence in self.sentences)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "indices": self.indices,
            "summarizer": self.summarizer,
            "reorderer": self.reorderer,
            "explanation": [placement.to_dict() for placement in self.explanation],
        }


def summarize_documents(
    documents: Iterable[object],
    *,
    summarizer: str | Callable[..., Any] = COVERAGE,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    characters: int | None = None,
    query: str | None = None,
    standalone: bool = False,
    polish: bool = False,
    reorderer: ReordererSpec = DEFAULT_REORDERER,
    keep_first: bool = False,
    text_field: str | None = None,
    abbreviations: Sequence[str] = (),
) -> Summary:
    """Summarise articles within one budget (100 words if none). See docs/library.md."""
    budget = Budget(words, sentences, ratio, characters)
    method = find_summarizer(summarizer)
    standalone = standalone or method.covers
    articles = _articles(documents, text_field, abbreviations)
    pool = Pool(articles, cut_datelines=standalone)
    loaded = shared_reorderer(reorderer)
    extracted = _with_spans(pool, pick(pool, method, budget, query, standalone), articles)
    cluster = Cluster(articles)
    reorder = with_options(loaded.reorder, documents=cluster, standalone=standalone)
    ordering = reorder(extracted, keep_first=keep_first)
    ordered = ordering.sentences
    if polish:
        revised = _within(revise(ordered, cluster), ordered, characters)
        ordered = [replace(s, revised=text) for s, text in zip(ordered, revised, strict=True)]
    return Summary(
        ordered, extracted, ordering.indices, method.name, loaded.name, ordering.explanation
    )


def polish(sentences: Iterable[object], documents: Articles) -> list[str]:
    """Edit sentences that are in their reading order, from the articles that they came from."""
    if (cluster := as_cluster(documents)) is None:
        raise InputError("polishing needs the articles that the sentences came from")
    return revise(as_sentences(sentences), cluster)


def _articles(
    documents: Any, text_field: str | None, abbreviations: Sequence[str]
) -> list[Document]:
    documents = records_of(documents)
    documents = list(documents) if isinstance(documents, Iterator) else documents
    articles = as_documents(documents, text_field=text_field, abbreviations=abbreviations)
    # `read_documents` has spoken of its own.
    given = {id(each) for each in documents} if isinstance(documents, list | tuple) else set()
    for number, article in enumerate(articles):
        if id(article) not in given:
            warn_if_not_english(map(str, article.sentences), f"document {number}")
    return articles


def _with_spans(pool: Pool, picked: list[int], articles: list[Document]) -> list[Sentence]:
    located = []
    for number, members in groupby(picked, key=pool.articles.__getitem__):
        chosen = {int(pool.positions[index]): pool.sentences[index] for index in members}
        article = articles[number]
        texts = [chosen.get(n, s).text for n, s in enumerate(article.sentences[: max(chosen) + 1])]
        spans = list(find_spans(texts, article.text))
        for position, sentence in chosen.items():
            start, end = spans[position] or (None, None)
            located.append(replace(sentence, start=start, end=end))
    return located


def _within(revised: list[str], sentences: list[Sentence], characters: int | None) -> list[str]:
    """A budget in characters is usually a hard one, so the last edits give way to it."""
    for place in reversed(range(len(revised))):
        if characters and len(" ".join(revised)) > characters:
            revised[place] = min(revised[place], sentences[place].text, key=len)
    return revised
