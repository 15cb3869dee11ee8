"""A LangChain document transformer that puts retrieved passages in reading order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reorder_summary.collection.articles import Articles, as_collection
from reorder_summary.dates import read_date
from reorder_summary.options import ReordererSpec
from reorder_summary.readers.objects import as_place
from reorder_summary.reorder.registry import load_reorderer
from reorder_summary.types import Sentence

try:
    from langchain_core.documents import BaseDocumentTransformer, Document
except ImportError as error:
    raise ImportError("this needs LangChain; run: pip install langchain-core") from error

_LONGEST_PAGE = 100_000


class ReadingOrderTransformer(BaseDocumentTransformer):
    """Returns the same passages. It reads their `source`, `date`, `page` and `position` metadata.

    `sources` are the whole documents that the passages were split from. They may also be given
    to each call.
    """

    def __init__(
        self,
        reorderer: ReordererSpec | None = None,
        *,
        sources: Articles = None,
        **settings: Any,
    ) -> None:
        self.reorderer = load_reorderer(reorderer, **settings)
        self.sources = as_collection(sources)

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        passages, sources = list(map(_as_sentence, documents)), kwargs.get("sources", self.sources)
        return [documents[index] for index in self.reorderer.order(passages, documents=sources)]


def _as_sentence(document: Document) -> Sentence:
    metadata = document.metadata
    source = str(metadata["source"]) if "source" in metadata else None
    date = read_date(metadata.get("date"), source or "a passage")
    return Sentence(document.page_content, source, _position(metadata), date)


def _position(metadata: dict[str, Any]) -> int | None:
    """A splitter's `start_index` is -1 if it lost its place, and starts again on each page."""
    position, start, page = (
        as_place(metadata.get(name)) for name in ("position", "start_index", "page")
    )
    if position is not None or page is None:
        return start if position is None else position
    return page * _LONGEST_PAGE + min(start or 0, _LONGEST_PAGE - 1)
