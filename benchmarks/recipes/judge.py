"""Train the judge's encoder: python -m benchmarks.recipes.judge OUT

It learns from benchmarks/labels/sentences.jsonl alone. Every tenth sentence is kept for validation.
"""

from __future__ import annotations

import random
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Encoding
from torch import Tensor, nn
from torch.nn import functional

from benchmarks.corpora import read_rows
from benchmarks.logistic import area_under_curve
from reorder_summary.runtime.folder import TOKENIZER_FILE, WEIGHTS_FILE, write_sums
from reorder_summary.runtime.sentence_encoder import (
    KINDS,
    MAX_TOKENS,
    OUTPUTS,
    STANDINGS,
    inputs_of,
)
from reorder_summary.runtime.session import Graph, TextTokenizer, normalise
from reorder_summary.training.encoders import load_encoder
from reorder_summary.training.export import quantise, to_onnx, write_first_faithful

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LABELS = Path(__file__).parents[1] / "labels/sentences.jsonl"
EPOCHS = 4
BATCH = 24
LEARNING_RATE = 1.5e-4
HEAD_LEARNING_RATE = 2e-3
LOSS_WEIGHTS = {"standing": 1.0, "kind": 0.5, "assumed": 4.0, "meaning": 3.0}
# Some corpora come without capitals.
CASELESS_SHARE = 0.1
UNLABELLED = -100


class SentenceModel(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        width = encoder.config.hidden_size
        self.heads = nn.ModuleDict(
            {
                "standing": nn.Linear(width, len(STANDINGS)),
                "kind": nn.Linear(width, len(KINDS)),
                "assumed": nn.Linear(width, 1),
                "meaning": nn.Linear(width, width),
            }
        )
        nn.init.eye_(self.heads["meaning"].weight)  # type: ignore[arg-type]
        # Marking capitals must at first change nothing.
        types = encoder.embeddings.token_type_embeddings.weight
        types.data[1] = types.data[0]
        encoder.get_input_embeddings().requires_grad_(False)

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor
    ) -> tuple[Tensor, ...]:
        words = self.encoder.get_input_embeddings()(input_ids)
        states = self.encoder(
            inputs_embeds=words, attention_mask=attention_mask, token_type_ids=token_type_ids
        ).last_hidden_state
        return (
            self.heads["standing"](states[:, 0]),
            self.heads["kind"](states[:, 0]),
            self.heads["assumed"](states)[..., 0],
            self.heads["meaning"](mean_of(states, attention_mask)),
            words,
        )


def mean_of(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)


@dataclass
class Example:
    text: str
    encoding: Encoding
    standing: int
    kind: int
    assumed: list[int]
    meaning: Tensor | None = None
    """The published encoder's embedding, which the model is to keep giving."""


def example_of(row: dict[str, Any], tokenizer: TextTokenizer) -> Example:
    text = normalise(row["text"], lowercase=False)
    [encoding] = tokenizer.encode_texts([text])
    phrases = (re.escape(normalise(phrase, lowercase=False)) for phrase in row.get("assumes", ()))
    found = (re.search(rf"(?<!\w){phrase}(?!\w)", text) for phrase in phrases)
    spans = [each.span() for each in found if each]
    is_marked = "assumes" in row or STANDINGS[row["standing"]] == "alone"
    assumed = [
        int(any(a <= start < b for a, b in spans)) if is_marked and end > start else UNLABELLED
        for start, end in encoding.offsets
    ]
    kind = KINDS.index(row["kind"]) if "kind" in row else UNLABELLED
    return Example(text, encoding, row["standing"], kind, assumed)


def batches_of(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    by_length = sorted(examples, key=lambda each: len(each.encoding) + rng.uniform(0, 6))
    batches = [by_length[start : start + BATCH] for start in range(0, len(examples), BATCH)]
    return rng.sample(batches, len(batches))


def tensors_of(batch: list[Example]) -> dict[str, Tensor]:
    inputs = inputs_of([each.text for each in batch], [each.encoding for each in batch])
    return {name: torch.from_numpy(values) for name, values in inputs.items()}


def marks_of(batch: list[Example]) -> Tensor:
    marks = [torch.tensor(each.assumed) for each in batch]
    return nn.utils.rnn.pad_sequence(marks, batch_first=True, padding_value=UNLABELLED)


def loss_of(model: SentenceModel, batch: list[Example]) -> Tensor:
    inputs = tensors_of(batch)
    inputs["token_type_ids"] *= torch.rand(len(batch), 1) > CASELESS_SHARE
    standing, kind, assumed, meaning, _ = model(**inputs)
    marks = marks_of(batch)
    known = marks != UNLABELLED
    kinds = torch.tensor([each.kind for each in batch])
    meanings = torch.stack([each.meaning for each in batch if each.meaning is not None])
    losses = {
        "standing": functional.cross_entropy(
            standing, torch.tensor([each.standing for each in batch]), label_smoothing=0.03
        ),
        "kind": functional.cross_entropy(kind, kinds, reduction="sum") / len(batch),
        "assumed": functional.binary_cross_entropy_with_logits(
            assumed[known], marks[known].float(), reduction="sum"
        )
        / known.numel(),
        "meaning": 1 - functional.cosine_similarity(meaning, meanings).mean(),
    }
    return torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in losses.items()]).sum()


@torch.no_grad()
def add_meanings(examples: list[Example]) -> None:
    teacher: nn.Module = load_encoder(ENCODER)[0]
    teacher.eval()
    for batch in batches_of(examples, random.Random(0)):
        inputs = tensors_of(batch)
        states = teacher(inputs["input_ids"], inputs["attention_mask"]).last_hidden_state
        for each, meaning in zip(batch, mean_of(states, inputs["attention_mask"]), strict=True):
            each.meaning = meaning


@torch.no_grad()
def validate(model: SentenceModel, examples: list[Example]) -> str:
    standing, kind, assumed, meaning, _ = model.eval()(**tensors_of(examples))
    labels, marks = np.array([[e.standing, e.kind] for e in examples]).T, marks_of(examples)
    areas = {
        name: area_under_curve(odds.softmax(1)[own >= 0, number].numpy(), own[own >= 0] == number)
        for names, odds, own in ((STANDINGS, standing, labels[0]), (KINDS, kind, labels[1]))
        for number, name in enumerate(names)
    }
    areas["words"] = area_under_curve(assumed[marks >= 0].numpy(), marks[marks >= 0].numpy() > 0)
    meanings = torch.stack([each.meaning for each in examples if each.meaning is not None])
    areas["cosine"] = float(functional.cosine_similarity(meaning, meanings).mean())
    return ", ".join(f"{name} {area:.3f}" for name, area in areas.items())


def train(model: SentenceModel, examples: list[Example], validation: list[Example]) -> None:
    rng = random.Random(0)
    rates = [LEARNING_RATE, HEAD_LEARNING_RATE]
    parts = (model.encoder, model.heads)
    optimizer = torch.optim.AdamW([{"params": part.parameters()} for part in parts], fused=True)
    steps = EPOCHS * len(batches_of(examples, rng))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rates, steps, pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    for epoch in range(EPOCHS):
        model.train()
        for batch in batches_of(examples, rng):
            optimizer.zero_grad()
            loss_of(model, batch).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
        print(
            f"Epoch {epoch + 1}, areas under the curve: {validate(model, validation)}", flush=True
        )


@torch.no_grad()
def export(model: SentenceModel, examples: list[Example], path: Path) -> None:
    model.encoder.set_attn_implementation("eager")
    exact = to_onnx(model, tensors_of(examples[:3]), OUTPUTS)
    one_by_one = [inputs_of([each.text], [each.encoding]) for each in examples[:64]]
    checked = tensors_of(examples[64:192])
    report = write_first_faithful(
        {"8-bit": {path: quantise(exact, one_by_one)}},
        model(**checked)[0].double().numpy().ravel(),
        lambda: Graph(path)({n: v.numpy() for n, v in checked.items()})["standing"].ravel(),
    )
    print(f"{report.logits} logits correlate at {report.correlation:.4f} with the torch model's.")


def main(out: Path) -> None:
    torch.manual_seed(0)
    encoder, vocabulary = load_encoder(ENCODER)
    tokenizer = TextTokenizer(vocabulary, max_tokens=MAX_TOKENS, lowercase=False)
    examples = [example_of(row, tokenizer) for row in read_rows(LABELS)]
    add_meanings(examples)
    model = SentenceModel(encoder)
    train(model, [each for n, each in enumerate(examples) if n % 10], examples[::10])
    out.mkdir(parents=True, exist_ok=True)
    tokenizer.save(out / TOKENIZER_FILE)
    export(model, examples[::10], out / WEIGHTS_FILE)
    write_sums(out, (WEIGHTS_FILE, TOKENIZER_FILE))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
