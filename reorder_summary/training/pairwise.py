"""Train `adjonly` and `allpairs` to say which of two segments comes first."""

from __future__ import annotations

import inspect
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from tokenizers import Encoding
from torch import Tensor

from reorder_summary.arrays import Floats
from reorder_summary.eval.metrics import kendall_tau
from reorder_summary.reorder.base import Pair
from reorder_summary.reorder.pairwise import DECODERS, OnnxPairScorer, PairScorer, PairwiseReorderer
from reorder_summary.runtime.folder import WEIGHTS_FILE
from reorder_summary.runtime.session import (
    CPU_BATCH_PAIRS,
    Batch,
    TextTokenizer,
    pad,
    score_in_batches,
)
from reorder_summary.training.data import LabelledPair, Text, TrainingData, make_examples
from reorder_summary.training.encoders import (
    BiLstm,
    WordVectors,
    build_vocabulary,
    load_encoder,
    window_of,
)
from reorder_summary.training.export import (
    Decoding,
    ExportJob,
    ExportReport,
    halve,
    quantise,
    to_onnx,
    write_first_faithful,
)
from reorder_summary.training.settings import TrainingSettings

if TYPE_CHECKING:
    import transformers


_GPU_BATCH_PAIRS = 256

HEAD_LEARNING_RATE = 5e-4
# A transformer's loss is only reported. A biLSTM's picks the weights, and costs far less.
TRANSFORMER_VALIDATION_PAIRS = 256

OUTPUT = "It gives the log-odds that one sentence precedes another."
"""For the model's card."""
_TRAINED_ON = {"adjonly": "adjacent text", "allpairs": "all pairs of sentences"}

CALIBRATION_PAIRS = 32
CHECKED_PAIRS = 256

# Scoring both directions of each pair doubles the cost, so it has to earn its place.
GAIN_FOR_BOTH_DIRECTIONS = 0.01


class PairModel(torch.nn.Module):
    """A network with one output: the log-odds that a pair is in order.

    Subclasses take `input_ids`, `attention_mask` and `token_type_ids`.
    """

    head: torch.nn.Linear

    @property
    def is_on_gpu(self) -> bool:
        return self.head.weight.is_cuda

    def prepare_for_export(self) -> None:
        """Swap any part that does not export for one that does."""

    def run(self, batch: Batch) -> torch.Tensor:
        device = self.head.weight.device
        logits: torch.Tensor = self(**{k: torch.from_numpy(v).to(device) for k, v in batch.items()})
        return logits.float()

    @torch.no_grad()
    def score(self, encodings: Sequence[Encoding]) -> Floats:
        self.eval()
        size = _GPU_BATCH_PAIRS if self.is_on_gpu else CPU_BATCH_PAIRS
        return score_in_batches(encodings, lambda batch: self.run(batch).cpu().numpy(), size)


class LstmPairModel(PairModel):
    """Shen and Baldwin's model: a biLSTM for each segment, and one linear layer."""

    def __init__(self, word_table: Tensor, size: int) -> None:
        super().__init__()
        self.embed = torch.nn.Embedding(len(word_table), word_table.shape[1], _weight=word_table)
        self.first = BiLstm(word_table.shape[1], size)
        self.second = BiLstm(word_table.shape[1], size)
        self.head = torch.nn.Linear(2 * size, 1)

    def forward(self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor) -> Tensor:
        second_lengths = token_type_ids.sum(dim=1)
        first_lengths = attention_mask.sum(dim=1) - second_lengths
        steps = torch.arange(input_ids.shape[1], device=input_ids.device)
        second_ids = input_ids.gather(1, (first_lengths[:, None] + steps).clamp(max=steps[-1]))
        segments = [
            self.first(self.embed, input_ids, first_lengths),
            self.second(self.embed, second_ids, second_lengths),
        ]
        logits: Tensor = self.head(torch.cat(segments, dim=1))
        return logits[:, 0]


class TransformerPairModel(PairModel):
    """A BERT-like encoder that reads both segments as one text."""

    def __init__(self, encoder: transformers.PreTrainedModel) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = torch.nn.Linear(encoder.config.hidden_size, 1)
        # From zero, the head finds what the encoder knows of order without first disturbing it.
        torch.nn.init.zeros_(self.head.weight)
        torch.nn.init.zeros_(self.head.bias)
        self.reads_segments = (
            "token_type_ids" in inspect.signature(encoder.forward).parameters
            and getattr(encoder.config, "type_vocab_size", 0) > 1
        )

    def forward(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, token_type_ids: torch.Tensor
    ) -> torch.Tensor:
        segments = {"token_type_ids": token_type_ids} if self.reads_segments else {}
        output = self.encoder(input_ids=input_ids, attention_mask=attention_mask, **segments)
        if self.encoder.config.model_type == "albert":
            features = output.pooler_output  # pretrained to tell the order of two segments
        else:
            # Others, and sentence embedders above all, can take thousands of steps to learn order
            # from [CLS] alone. The difference of the segments' means shows it from the start.
            states = output.last_hidden_state
            first, second = attention_mask - token_type_ids, token_type_ids
            features = states[:, 0] + _mean(states, first) - _mean(states, second)
        logits: torch.Tensor = self.head(features)
        return logits[:, 0]

    def prepare_for_export(self) -> None:
        self.encoder.set_attn_implementation("eager")


def _mean(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True).clamp(min=1)


class PairObjective:
    """The examples and the loss of a pair model, for the training loop."""

    def __init__(
        self, model: PairModel, tokenizer: TextTokenizer, settings: TrainingSettings
    ) -> None:
        self.model = model
        self.tokenizer = tokenizer
        self.settings = settings
        self.accuracy_name = "pairs" if settings.method == "allpairs" else "neighbours"

    def parameter_groups(self) -> list[dict[str, Any]]:
        rate = self.settings.learning_rate
        head = list(self.model.head.parameters())
        body = [p for name, p in self.model.named_parameters() if not name.startswith("head.")]
        head_rate = rate if self.settings.reads_words else max(rate, HEAD_LEARNING_RATE)
        return [{"params": body, "lr": rate}, {"params": head, "lr": head_rate}]

    def examples(self, texts: Sequence[Text], rng: random.Random) -> list[LabelledPair]:
        assert self.settings.recipe is not None
        return make_examples(texts, self.settings.recipe, rng)

    def size(self, example: LabelledPair) -> int:
        return sum(map(len, example[0]))

    def loss(self, batch: Sequence[LabelledPair]) -> tuple[torch.Tensor, int]:
        encodings = self.tokenizer.encode_batch([pair for pair, _ in batch])
        logits = self.model.run(pad(encodings))
        labels = torch.tensor([float(in_order) for _, in_order in batch], device=logits.device)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, labels)
        return loss, sum(map(len, encodings))

    def validate(self, texts: Sequence[Text]) -> tuple[float, float]:
        rng = random.Random(0)
        recipe = "all" if self.settings.method == "allpairs" else "single"
        examples = make_examples(texts, recipe, rng)
        if not self.settings.reads_words:
            examples = rng.sample(examples, min(len(examples), TRANSFORMER_VALIDATION_PAIRS))
        signs = np.array([1 if in_order else -1 for _, in_order in examples])
        margins = signs * self.model.score(self.tokenizer.encode_batch([p for p, _ in examples]))
        return float(np.logaddexp(0, -margins).mean()), float((margins > 0).mean())


def describe(settings: TrainingSettings, encoder_name: str) -> str:
    """The line that `reorder-summary models` and the card show."""
    model = "A biLSTM, trained" if settings.reads_words else f"{encoder_name}, fine-tuned"
    return f"{model} on {_TRAINED_ON[settings.method]}"


def build(
    data: TrainingData, settings: TrainingSettings, vectors: WordVectors | None
) -> PairObjective:
    """A new biLSTM model if there are vectors, and otherwise one on a transformer."""
    if vectors is not None:
        assert settings.hidden_size is not None
        tokenizer, table = build_vocabulary(data.train, vectors, settings.max_tokens)
        return PairObjective(LstmPairModel(table, settings.hidden_size), tokenizer, settings)
    encoder, subwords = load_encoder(settings.encoder, freeze=settings.freeze)
    longest = min(settings.max_tokens, window_of(encoder) or settings.max_tokens)
    tokenizer = TextTokenizer(subwords, max_tokens=longest, lowercase=data.is_lowercase)
    return PairObjective(TransformerPairModel(encoder), tokenizer, settings)


def export(objective: PairObjective, job: ExportJob) -> tuple[ExportReport, list[Decoding]]:
    """Write the graph, and compare the ways to decode it.

    They are compared on the training device. On a CPU the 8-bit file is the faster.
    """
    model, tokenizer, weights = objective.model, objective.tokenizer, job.out / WEIGHTS_FILE
    compare = partial(_compare_decodings, texts=job.data.validation, on_progress=job.on_progress)
    # First, because the export moves the model to the CPU.
    on_gpu = model.is_on_gpu and compare(lambda pairs: model.score(tokenizer.encode_batch(pairs)))
    report = _write_graph(model, tokenizer, job.data, weights)
    if on_gpu:
        return report, [replace(decoding, of_torch=True) for decoding in on_gpu]
    return report, compare(OnnxPairScorer(weights, tokenizer))


def _write_graph(
    model: PairModel, tokenizer: TextTokenizer, data: TrainingData, path: Path
) -> ExportReport:
    model.cpu()
    pairs = _sample_pairs(data.validation, CHECKED_PAIRS)
    expected = model.score(tokenizer.encode_pairs(pairs))
    # Unequal lengths, so that the trace keeps the padding mask.
    example = pad(tokenizer.encode_pairs([("a b c", "d e"), ("a", "b"), ("a b", "c")]))
    model.prepare_for_export()
    exact = to_onnx(model, {k: torch.from_numpy(v) for k, v in example.items()}, ["logits"])
    if isinstance(model, LstmPairModel):
        small = {"16-bit": {path: halve(exact)}}
    else:
        calibration = tokenizer.encode_pairs(_sample_pairs(data.train, CALIBRATION_PAIRS))
        small = {"8-bit": {path: quantise(exact, (pad([pair]) for pair in calibration))}}
    return write_first_faithful(
        small | {"32-bit": {path: exact}}, expected, lambda: OnnxPairScorer(path, tokenizer)(pairs)
    )


def _sample_pairs(texts: list[Text], count: int) -> list[Pair]:
    """Pairs at any distance, as the model meets them in use."""
    pairs = [pair for text in texts[:count] for pair in permutations(text[:count], 2)]
    return random.Random(0).sample(pairs, min(count, len(pairs)))


def _compare_decodings(
    scorer: PairScorer, texts: Sequence[Text], on_progress: Callable[[float], None]
) -> list[Decoding]:
    """Every way to decode, best first."""
    known: dict[Pair, float] = {}

    def look_up(pairs: Sequence[Pair]) -> Floats:
        return np.array([known[pair] for pair in pairs])

    for done, text in enumerate(texts, start=1):
        pairs = list(permutations(text, 2))
        known.update(zip(pairs, scorer(pairs).tolist(), strict=True))
        on_progress(done / len(texts))
    results = []
    for both in (False, True):
        for decoder in DECODERS:
            reorderer = PairwiseReorderer("", look_up, decoder=decoder, both_directions=both)
            # No shuffle is needed: the reorderer's output does not depend on its input's order.
            tau = fmean(kendall_tau(reorderer.order(text)) for text in texts)
            results.append(Decoding(decoder, both, tau))
    return sorted(results, key=lambda r: r.both_directions * GAIN_FOR_BOTH_DIRECTIONS - r.tau)
