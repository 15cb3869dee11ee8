"""For each method: build its network, export it, and find how the files are best decoded."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import fmean

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.blend import BlendedReader
from reorder_summary.reorder.folder import WEIGHTS_FILE
from reorder_summary.reorder.joint import OWN_DECODER, JointReorderer, Reader
from reorder_summary.reorder.joint_reader import JointReader
from reorder_summary.reorder.onnx_pairs import OnnxPairScorer
from reorder_summary.reorder.pointer import PointerReorderer
from reorder_summary.reorder.tokens import TextTokenizer
from reorder_summary.reorder.training.blending import choose_share
from reorder_summary.reorder.training.data import TrainingData
from reorder_summary.reorder.training.decoding import Decoding, Tau, compare_decodings
from reorder_summary.reorder.training.export import ExportReport
from reorder_summary.reorder.training.joint_export import export_joint
from reorder_summary.reorder.training.joint_model import JointNetwork
from reorder_summary.reorder.training.joint_objective import JointObjective
from reorder_summary.reorder.training.lstm_pairs import LstmPairModel
from reorder_summary.reorder.training.pair_export import export_pair_model
from reorder_summary.reorder.training.pair_objective import PairObjective
from reorder_summary.reorder.training.pointer_export import export_pointer
from reorder_summary.reorder.training.pointer_model import PointerNetwork
from reorder_summary.reorder.training.pointer_objective import PointerObjective
from reorder_summary.reorder.training.settings import TrainingSettings
from reorder_summary.reorder.training.words import WordVectors, build_vocabulary

AnyObjective = PairObjective | PointerObjective | JointObjective

# Attention costs the square of the window.
LONGEST_WINDOW = 512
FEWEST_IN_A_WINDOW = 3


def build(
    data: TrainingData, settings: TrainingSettings, vectors: WordVectors | None
) -> AnyObjective:
    if not settings.reads_words:
        return _build_on_transformer(data, settings)
    assert vectors is not None
    assert settings.hidden_size is not None
    words, table = build_vocabulary(data.train, vectors)
    tokenizer = TextTokenizer(words, max_tokens=settings.max_tokens, lowercase=True)
    if settings.method == "pointer":
        return PointerObjective(PointerNetwork(table, settings), tokenizer, settings)
    return PairObjective(LstmPairModel(table, settings.hidden_size), tokenizer, settings)


def _build_on_transformer(data: TrainingData, settings: TrainingSettings) -> AnyObjective:
    from reorder_summary.reorder.training import transformer

    encoder, subwords = transformer.load_encoder(settings.encoder)
    if settings.freeze:
        transformer.freeze_lowest(encoder, settings.freeze)
    window = transformer.window_of(encoder)
    if settings.method == "joint":
        window = min(window or LONGEST_WINDOW, LONGEST_WINDOW)
        longest = min(settings.max_tokens, window // FEWEST_IN_A_WINDOW)
    else:
        longest = min(settings.max_tokens, window or settings.max_tokens)
    tokenizer = TextTokenizer(subwords, max_tokens=longest, lowercase=data.is_lowercase)
    if settings.method == "joint":
        assert window is not None
        network = JointNetwork(encoder)
        network.reader.check(settings.encoder)
        return JointObjective(network, tokenizer, window, settings)
    return PairObjective(transformer.TransformerPairModel(encoder), tokenizer, settings)


def export_and_validate(
    objective: AnyObjective,
    data: TrainingData,
    out: Path,
    tau: Tau,
    on_progress: Callable[[float], None],
    pointer: Reorderer | None = None,
) -> tuple[ExportReport, list[Decoding]]:
    tokenizer = objective.tokenizer
    if isinstance(objective, JointObjective):
        report = export_joint(objective, data, out)
        read = cache(JointReader(out, tokenizer, objective.window))
        return report, _compare_blends(read, pointer, data, tau)
    if isinstance(objective, PointerObjective):
        report = export_pointer(objective, data.validation, out)
        reorderer = PointerReorderer("", out, tokenizer)
        mean = fmean(tau(reorderer.order(text)) for text in data.validation)
        return report, [Decoding("beam", False, mean)]
    report = export_pair_model(objective.model, tokenizer, data, out / WEIGHTS_FILE)
    scorer = OnnxPairScorer(out / WEIGHTS_FILE, tokenizer)
    return report, compare_decodings(scorer, data.validation, tau, on_progress)


def _compare_blends(
    read: Reader, pointer: Reorderer | None, data: TrainingData, tau: Tau
) -> list[Decoding]:
    """With the pointer network, if there is one, and then without."""
    readers = {0.0: read}
    if pointer:
        share = choose_share(read, pointer, data.validation)
        readers = {share: BlendedReader(read, pointer, share), **readers}
    decodings = []
    for share, reader in readers.items():
        orders = map(JointReorderer("", reader).order, data.validation)
        decodings.append(Decoding(OWN_DECODER, False, fmean(map(tau, orders)), share))
    return decodings
