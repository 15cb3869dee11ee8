"""Build a pair model, export it, and find how its files are best decoded."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from reorder_summary.reorder.pairwise import OnnxPairScorer
from reorder_summary.runtime.methods import WEIGHTS_FILE
from reorder_summary.runtime.tokens import TextTokenizer
from reorder_summary.training.data import TrainingData
from reorder_summary.training.export.fidelity import ExportReport
from reorder_summary.training.outcome import Decoding, ExportJob
from reorder_summary.training.pairwise.decoding import compare_decodings
from reorder_summary.training.pairwise.export import export_pair_model
from reorder_summary.training.pairwise.lstm_model import LstmPairModel
from reorder_summary.training.pairwise.objective import PairObjective
from reorder_summary.training.settings import TrainingSettings
from reorder_summary.training.words import WordVectors, build_vocabulary


def build(
    data: TrainingData, settings: TrainingSettings, vectors: WordVectors | None
) -> PairObjective:
    if vectors is not None:
        assert settings.hidden_size is not None
        words, table = build_vocabulary(data.train, vectors)
        tokenizer = TextTokenizer(words, max_tokens=settings.max_tokens, lowercase=True)
        return PairObjective(LstmPairModel(table, settings.hidden_size), tokenizer, settings)
    # A biLSTM should not wait for transformers to be imported.
    from reorder_summary.training import encoders
    from reorder_summary.training.pairwise.transformer_model import TransformerPairModel

    encoder, subwords = encoders.load_encoder(settings.encoder)
    if settings.freeze:
        encoders.freeze_lowest(encoder, settings.freeze)
    longest = min(settings.max_tokens, encoders.window_of(encoder) or settings.max_tokens)
    tokenizer = TextTokenizer(subwords, max_tokens=longest, lowercase=data.is_lowercase)
    return PairObjective(TransformerPairModel(encoder), tokenizer, settings)


def export(objective: PairObjective, job: ExportJob) -> tuple[ExportReport, list[Decoding]]:
    """Decoders are compared on the training device. On a CPU the 8-bit file is the faster."""
    model, tokenizer, weights = objective.model, objective.tokenizer, job.out / WEIGHTS_FILE
    compare = partial(
        compare_decodings, texts=job.data.validation, tau=job.tau, on_progress=job.on_progress
    )
    # First, because the export moves the model to the CPU.
    on_gpu = model.is_on_gpu and compare(lambda pairs: model.score(tokenizer.encode_batch(pairs)))
    report = export_pair_model(model, tokenizer, job.data, weights)
    if on_gpu:
        return report, [replace(decoding, of_torch=True) for decoding in on_gpu]
    return report, compare(OnnxPairScorer(weights, tokenizer))
