"""Summarise, then reorder."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from reorder_summary.errors import InputError
from reorder_summary.limits import check_sentence_count
from reorder_summary.registry import DEFAULT_REORDERER, ReordererSpec, load_reorderer
from reorder_summary.reorder.explanation import Placement
from reorder_summary.summarize.rankers import find_ranker
from reorder_summary.summarize.selection import Budget, select
from reorder_summary.text.language import warn_if_not_english
from reorder_summary.types import Document, Sentence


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
        return " ".join(sentence.text for sentence in self.sentences)


def summarize_documents(
    documents: Iterable[Document | str],
    *,
    summarizer: str = "textrank",
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    reorderer: ReordererSpec = DEFAULT_REORDERER,
    keep_first: bool = False,
) -> Summary:
    """Summarise documents, or articles given as strings, within one budget (100 words if none)."""
    budget = Budget(words, sentences, ratio)
    rank = find_ranker(summarizer)
    candidates = _candidates(documents)
    loaded = load_reorderer(reorderer)
    texts = [sentence.text for sentence in candidates]
    extracted = [candidates[index] for index in select(texts, rank(texts), budget)]
    ordering = loaded.reorder(extracted, keep_first=keep_first)
    return Summary(
        ordering.sentences,
        extracted,
        ordering.indices,
        summarizer,
        loaded.name,
        ordering.explanation,
    )


def _candidates(documents: Iterable[Document | str]) -> list[Sentence]:
    if not isinstance(documents, Iterable) or isinstance(documents, str):
        raise InputError(
            f"expected a list of documents, but got {documents!r:.60}; "
            "use read_documents(path) for files, or [text] for one article"
        )
    candidates: list[Sentence] = []
    for number, document in enumerate(documents):
        if isinstance(document, str):
            document = Document.from_text(document, source=str(number))
            warn_if_not_english(map(str, document.sentences), f"document {number}")
        if not isinstance(document, Document):
            raise InputError(f"a document is a Document or a string, but got {document!r:.60}")
        candidates += (sentence for sentence in document.sentences if sentence.has_words)
        check_sentence_count(len(candidates))
    if not candidates:
        raise InputError("the documents hold no words")
    return candidates
