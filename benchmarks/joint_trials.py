"""Compare ways to train joint in equal time: python -m benchmarks.joint_trials DATA MIX [MINUTES]

MIX is `everything.jsonl` from `benchmarks.recipes.joint_corpus`. No test split is read, and the
mix holds nothing like the last two columns. A teacher's time counts as training time.
"""

from __future__ import annotations

import copy
import random
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from benchmarks.corpora import read_rows
from benchmarks.experiments import print_headings, print_row
from benchmarks.recipes.joint_corpus import read_kind
from reorder_summary import load_reorderer
from reorder_summary.eval.ordering import kendall_tau
from reorder_summary.reorder.decoders import best_path, probabilities
from reorder_summary.reorder.joint.reorderer import JointReorderer
from reorder_summary.runtime.folder import MODELS_FOLDER
from reorder_summary.training.checkpoint import Checkpoint
from reorder_summary.training.data import TrainingData
from reorder_summary.training.joint.method import build
from reorder_summary.training.joint.objective import JointObjective, Shuffled
from reorder_summary.training.loop import Trainer
from reorder_summary.training.settings import choose_settings
from reorder_summary.training.start import start_from

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MINUTES = 2.25
TRAINING_TEXTS = 6000
TEXTS = 100

Teach = Callable[[JointObjective, TrainingData], None]


def with_soft_labels(objective: JointObjective, data: TrainingData) -> None:
    """Add a loss against the shipped joint's probability for each pair."""
    teacher = load_reorderer("joint")
    assert isinstance(teacher, JointReorderer)
    sentences = [sentence for text in data.train for sentence in text]
    encodings = objective.tokenizer.encode_texts(sentences)
    text_of = {tuple(each.ids): text for each, text in zip(encodings, sentences, strict=True)}
    read = objective.read
    extra: list[Tensor] = []

    def read_and_compare(batch: Sequence[Shuffled]) -> tuple[Tensor, Tensor]:
        precedence, succession = read(batch)
        if objective.model.training:
            labels = []
            for example in batch:
                true = sorted(range(len(example)), key=lambda n: example[n][0])
                found = teacher.read([text_of[tuple(tokens)] for _, tokens in example])
                labels.append(torch.tensor(probabilities(found.precedence[true][:, true])).float())
            blocks = [torch.ones_like(label) for label in labels]
            within = torch.block_diag(*blocks) > 0  # type: ignore[no-untyped-call]
            wanted = torch.cat([label.flatten() for label in labels])
            extra.append(binary_cross_entropy_with_logits(precedence[within], wanted))
        return precedence, succession

    objective.read = read_and_compare  # type: ignore[method-assign]
    _add_to_loss(objective, extra)


def with_full_states(objective: JointObjective, data: TrainingData) -> None:
    """Add a loss against each token's state after all twelve repeats."""
    teacher = copy.deepcopy(objective.model.reader)
    teacher.encoder.config.num_hidden_layers = 12
    extra: list[Tensor] = []

    def compare(reader: torch.nn.Module, inputs: tuple[Tensor, ...], states: Tensor) -> None:
        if reader.training:
            with torch.no_grad():
                wanted = teacher(*inputs)
            real = inputs[1] > 0
            extra.append(mse_loss(states[real].float(), wanted[real].float()))

    objective.model.reader.register_forward_hook(compare)
    _add_to_loss(objective, extra)


def _add_to_loss(objective: JointObjective, extra: list[Tensor]) -> None:
    own = objective.loss

    def loss(batch: Sequence[Shuffled]) -> tuple[Tensor, int]:
        value, tokens = own(batch)
        return value + extra.pop(), tokens

    objective.loss = loss  # type: ignore[method-assign]


TRIALS: dict[str, tuple[dict[str, Any], Teach | None]] = {
    "MiniLM": ({"encoder": MINILM, "learning_rate": 1e-4}, None),
    "MiniLM, soft labels": ({"encoder": MINILM, "learning_rate": 1e-4}, with_soft_labels),
    "`joint`, 2 repeats": ({"layers": 2, "learning_rate": 1e-4}, None),
    "`joint`, 4 repeats": ({"layers": 4, "learning_rate": 6e-5}, None),
    "`joint`, 4 repeats, states of 12": ({"layers": 4, "learning_rate": 6e-5}, with_full_states),
    "`joint`, 12 repeats": ({"learning_rate": 1e-5}, None),
}


def validation_sets(data: Path) -> dict[str, list[list[str]]]:
    clusters = read_rows(data / "clusters/duc2003.jsonl.gz")
    return {
        "Multi-News": read_kind(data, "multi-news", "val")[:TEXTS],
        "DUC 2003": [text for row in clusters for text in row["references"] if text[1:]][:TEXTS],
        "SIND": read_kind(data, "sind", "val")[:TEXTS],
        "OneStopEnglish": read_kind(data, "onestop", "train")[::10],
    }


@torch.no_grad()
def mean_tau(objective: JointObjective, texts: Sequence[Sequence[str]]) -> float:
    objective.model.eval()
    taus = []
    for example in objective.examples([tuple(text) for text in texts], random.Random(0)):
        with torch.autocast("cpu", torch.bfloat16):
            matrices = objective.read([example])
        # The decoder breaks ties by index, so it must not be given the true order.
        places = [place for place, _ in example]
        precedence, succession = (each[places][:, places].double().numpy() for each in matrices)
        taus.append(kendall_tau([places[n] for n in best_path(precedence, succession)]))
    return fmean(taus)


def main(data: Path, mix: Path, minutes: float = MINUTES) -> None:
    texts: list[Sequence[str]] = [tuple(row["sentences"]) for row in read_rows(mix)]
    texts = random.Random(0).sample(texts, TRAINING_TEXTS)
    corpus = TrainingData(texts, texts[:1], len(texts), mix.name, mix.name)
    sets = validation_sets(data)
    print_headings("Trial", "Tokens a second", *sets)
    for name, (choices, teach) in TRIALS.items():
        torch.manual_seed(0)
        settings = choose_settings("joint", max_minutes=minutes, **choices)
        objective = build(corpus, settings, None)
        if "encoder" not in choices:
            start_from(MODELS_FOLDER / "joint", objective.model, "joint")
        if teach:
            teach(objective, corpus)
        with tempfile.TemporaryDirectory() as scratch:
            trainer = Trainer[Any](objective, settings, Checkpoint(Path(scratch, "run.pt"), {}))
            trainer.fit(texts, [], 3600, lambda progress: None)
        rate = round(trainer.state.tokens / trainer.state.seconds)
        print_row([name, rate, *(f"{mean_tau(objective, each):.2f}" for each in sets.values())])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *map(float, sys.argv[3:]))
