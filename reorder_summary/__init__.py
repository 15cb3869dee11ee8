"""Put the sentences of an extractive summary in reading order."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reorder_summary.comparison import coherence_table
    from reorder_summary.errors import InputError
    from reorder_summary.eval.coherence import Coherence, CoherenceScore
    from reorder_summary.eval.evaluate import evaluate_ordering
    from reorder_summary.integrations.summarisers import in_reading_order
    from reorder_summary.order_score import OrderScorer
    from reorder_summary.pipeline import Summary, summarize_documents
    from reorder_summary.registry import load_reorderer, reorder_many
    from reorder_summary.reorder.base import Ordering, Reorderer
    from reorder_summary.reorder.explanation import Placement
    from reorder_summary.report.page import render_report
    from reorder_summary.text.readers import read_documents
    from reorder_summary.text.split import split_sentences
    from reorder_summary.text.types import Document, Sentence

__version__ = "0.1.0"

__all__ = [
    "Coherence",
    "CoherenceScore",
    "Document",
    "InputError",
    "OrderScorer",
    "Ordering",
    "Placement",
    "Reorderer",
    "Sentence",
    "Summary",
    "coherence_table",
    "evaluate_ordering",
    "in_reading_order",
    "load_reorderer",
    "read_documents",
    "render_report",
    "reorder_many",
    "split_sentences",
    "summarize_documents",
]

# Imported on first use, so that `import reorder_summary` loads no heavy library.
_MODULES = {
    "Coherence": "eval.coherence",
    "CoherenceScore": "eval.coherence",
    "Document": "text.types",
    "InputError": "errors",
    "OrderScorer": "order_score",
    "Ordering": "reorder.base",
    "Placement": "reorder.explanation",
    "Reorderer": "reorder.base",
    "Sentence": "text.types",
    "Summary": "pipeline",
    "coherence_table": "comparison",
    "evaluate_ordering": "eval.evaluate",
    "in_reading_order": "integrations.summarisers",
    "load_reorderer": "registry",
    "read_documents": "text.readers",
    "render_report": "report.page",
    "reorder_many": "registry",
    "split_sentences": "text.split",
    "summarize_documents": "pipeline",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
