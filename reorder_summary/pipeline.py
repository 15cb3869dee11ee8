"""Summarise, then reorder."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from reorder_summary.collection.articles import Articles, Collection, as_collection
from reorder_summary.errors import InputError
from reorder_summary.languages.known import warn_if_foreign
from reorder_summary.licensing import commercial_use
from reorder_summary.options import Choices, Options
from reorder_summary.readers.objects import as_documents
from reorder_summary.readers.sentences import as_sentences, records_of
from reorder_summary.reading.judge import Judge
from reorder_summary.registry import reorderer_for
from reorder_summary.reorder.base import reorder_with
from reorder_summary.reorder.explanation import Placement
from reorder_summary.summarize.picking import pick
from reorder_summary.summarize.polish import revise
from reorder_summary.summarize.rankers import find_summarizer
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
    documents: Iterable[object], *, commercial: bool = False, **choices: Unpack[Choices]
) -> Summary:
    """Summarise articles within one budget (100 words if none).

    It takes the main command's options, which docs/library.md lists.
    """
    options = Options(**choices)
    with commercial_use(commercial):
        return summarize(Collection(_articles(documents, options)), options)


def summarize(collection: Collection, options: Options) -> Summary:
    summarizer = find_summarizer(options.summarizer)
    options = replace(options, standalone=options.standalone or summarizer.covers)
    reorderer = reorderer_for(options)
    extracted = pick(collection, Judge(collection), summarizer, options)
    ordering = reorder_with(reorderer, extracted, collection, options)
    ordered = ordering.sentences
    if options.polish:
        revised = _within(revise(ordered, collection), ordered, options.characters)
        ordered = [replace(s, revised=text) for s, text in zip(ordered, revised, strict=True)]
    return Summary(
        ordered, extracted, ordering.indices, summarizer.name, reorderer.name, ordering.explanation
    )


def polish(sentences: Iterable[object], documents: Articles) -> list[str]:
    """Edit sentences that are in their reading order, from the articles that they came from."""
    if (collection := as_collection(documents)) is None:
        raise InputError("polishing needs the articles that the sentences came from")
    return revise(as_sentences(sentences), collection)


def _articles(documents: Any, options: Options) -> list[Document]:
    documents = records_of(documents)
    documents = list(documents) if isinstance(documents, Iterator) else documents
    articles = as_documents(
        documents,
        text_field=options.text_field,
        abbreviations=options.abbreviations,
        strict=options.strict,
    )
    # `read_documents` has spoken of its own.
    given = {id(each) for each in documents} if isinstance(documents, list | tuple) else set()
    for number, article in enumerate(articles):
        if id(article) not in given:
            warn_if_foreign(map(str, article.sentences), f"document {number}")
    return articles


def _within(revised: list[str], sentences: list[Sentence], characters: int | None) -> list[str]:
    """A budget in characters is usually a hard one, so the last edits give way to it."""
    for place in reversed(range(len(revised))):
        if characters and len(" ".join(revised)) > characters:
            revised[place] = min(revised[place], sentences[place].text, key=len)
    return revised
