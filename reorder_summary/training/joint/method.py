"""Build a joint network, export it, and find how its files are best decoded."""

from __future__ import annotations

from functools import cache
from statistics import fmean

from reorder_summary.reorder.joint import OWN_DECODER, Editors, JointReorderer
from reorder_summary.reorder.joint_text import BlendedRelations, JointGraphs, RelateTexts
from reorder_summary.runtime.tokens import TextTokenizer
from reorder_summary.training import encoders
from reorder_summary.training.data import TrainingData
from reorder_summary.training.export.fidelity import ExportReport
from reorder_summary.training.joint.blending import choose_share
from reorder_summary.training.joint.export import export_joint
from reorder_summary.training.joint.model import JointNetwork
from reorder_summary.training.joint.objective import JointObjective
from reorder_summary.training.outcome import Decoding, ExportJob
from reorder_summary.training.settings import TrainingSettings
from reorder_summary.training.words import WordVectors

# Attention costs the square of the window.
LONGEST_WINDOW = 512
FEWEST_IN_A_WINDOW = 3


def build(
    data: TrainingData, settings: TrainingSettings, vectors: WordVectors | None
) -> JointObjective:
    encoder, subwords = encoders.load_encoder(settings.encoder, settings.layers)
    if settings.freeze:
        encoders.freeze_lowest(encoder, settings.freeze)
    window = min(encoders.window_of(encoder) or LONGEST_WINDOW, LONGEST_WINDOW)
    longest = min(settings.max_tokens, window // FEWEST_IN_A_WINDOW)
    tokenizer = TextTokenizer(subwords, max_tokens=longest, lowercase=data.is_lowercase)
    network = JointNetwork(encoder)
    network.reader.check(settings.encoder)
    return JointObjective(network, tokenizer, window, settings)


def export(objective: JointObjective, job: ExportJob) -> tuple[ExportReport, list[Decoding]]:
    """Decodes with the pointer network, if there is one, and then without."""
    report = export_joint(objective, job.data, job.out)
    read = cache(JointGraphs(job.out, objective.tokenizer, objective.window))
    by_share: dict[float, RelateTexts] = {0.0: read}
    if job.pointer:
        share = choose_share(read, job.pointer, job.data.validation)
        by_share = {share: BlendedRelations(read, job.pointer, share), **by_share}
    decodings = []
    for share, relate in by_share.items():
        orders = map(
            JointReorderer("", relate, Editors.for_folder(job.out)).order, job.data.validation
        )
        decodings.append(Decoding(OWN_DECODER, False, fmean(map(job.tau, orders)), share))
    return report, decodings
