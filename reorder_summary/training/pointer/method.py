"""Build a pointer network, export it, and find how its files are best decoded."""

from __future__ import annotations

from statistics import fmean

from reorder_summary.reorder.pointer import PointerReorderer
from reorder_summary.runtime.tokens import TextTokenizer
from reorder_summary.training.data import TrainingData
from reorder_summary.training.export.fidelity import ExportReport
from reorder_summary.training.outcome import Decoding, ExportJob
from reorder_summary.training.pointer.export import export_pointer
from reorder_summary.training.pointer.model import PointerNetwork
from reorder_summary.training.pointer.objective import PointerObjective
from reorder_summary.training.settings import TrainingSettings
from reorder_summary.training.words import WordVectors, build_vocabulary


def build(
    data: TrainingData, settings: TrainingSettings, vectors: WordVectors | None
) -> PointerObjective:
    assert vectors is not None
    words, table = build_vocabulary(data.train, vectors)
    tokenizer = TextTokenizer(words, max_tokens=settings.max_tokens, lowercase=True)
    return PointerObjective(PointerNetwork(table, settings), tokenizer, settings)


def export(objective: PointerObjective, job: ExportJob) -> tuple[ExportReport, list[Decoding]]:
    report = export_pointer(objective, job.data.validation, job.out)
    reorderer = PointerReorderer("", job.out, objective.tokenizer)
    mean = fmean(job.tau(reorderer.order(text)) for text in job.data.validation)
    return report, [Decoding("beam", False, mean)]
