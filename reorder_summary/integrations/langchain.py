"""A LangChain document transformer that puts retrieved passages in reading order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reorder_summary.dates import read_date
from reorder_summary.registry import DEFAULT_REORDERER, ReordererSpec, load_reorderer
from reorder_summary.types import Sentence

try:
    from langchain_core.documents import BaseDocumentTransformer, Document
except ImportError as error:
    raise ImportError("this needs LangChain; run: pip install langchain-core") from error


class ReadingOrderTransformer(BaseDocumentTransformer):
    """Returns the same documents. It reads their `source`, `date` and `position` metadata."""

    def __init__(self, reorderer: ReordererSpec = DEFAULT_REORDERER, **settings: Any) -> None:
        self.reorderer = load_reorderer(reorderer, **settings)

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        indices = self.reorderer.order([_as_sentence(document) for document in documents])
        return [documents[index] for index in indices]


def _as_sentence(document: Document) -> Sentence:
    metadata = document.metadata
    source = str(metadata["source"]) if "source" in metadata else None
    # LangChain's splitters record `start_index`, which sorts a source's passages just as well.
    position = metadata.get("position", metadata.get("start_index"))
    date = read_date(metadata.get("date"), source or "a passage")
    return Sentence(
        document.page_content, source, position if type(position) is int else None, date
    )
