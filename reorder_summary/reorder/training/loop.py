"""The optimisation loop."""

from __future__ import annotations

import logging
import random
import time
from collections.abc import Callable, Sequence

import numpy as np
import torch
from tokenizers import Encoding

from reorder_summary.errors import InputError
from reorder_summary.reorder.pair_tokens import PairTokenizer, pad
from reorder_summary.reorder.training.checkpoint import Checkpoint, RunState
from reorder_summary.reorder.training.model import PairModel
from reorder_summary.reorder.training.pairs import Example, Text, make_examples
from reorder_summary.reorder.training.settings import TrainingSettings

logger = logging.getLogger(__name__)

HEAD_LEARNING_RATE = 5e-4
WARM_UP = 0.06
VALIDATIONS = 5
VALIDATION_PAIRS = 256
BATCHES_SORTED_TOGETHER = 64


def choose_device() -> tuple[torch.device, bool]:
    """The device, and whether it computes in bf16 natively. Emulated bf16 is slower than fp32."""
    if torch.cuda.is_available():
        return torch.device("cuda"), torch.cuda.is_bf16_supported(including_emulation=False)
    checks = ("_is_avx512_bf16_supported", "_is_amx_tile_supported")
    return torch.device("cpu"), any(getattr(torch.cpu, check, bool)() for check in checks)


def plan_batches(texts: Sequence[Text], settings: TrainingSettings) -> list[list[Example]]:
    """Every batch of the run. Pairs of similar length go together, to save padding."""
    rng = random.Random(settings.seed)
    size = settings.batch_size
    plan = []
    for _ in range(settings.epochs):
        examples = make_examples(texts, settings.recipe, rng)
        rng.shuffle(examples)
        batches = []
        for start in range(0, len(examples), size * BATCHES_SORTED_TOGETHER):
            pool = examples[start : start + size * BATCHES_SORTED_TOGETHER]
            pool.sort(key=lambda example: sum(map(len, example[0])))
            batches += [pool[first : first + size] for first in range(0, len(pool), size)]
        rng.shuffle(batches)
        plan += batches
    return plan


class Trainer:
    def __init__(
        self,
        model: PairModel,
        tokenizer: PairTokenizer,
        settings: TrainingSettings,
        checkpoint: Checkpoint,
    ) -> None:
        self.device, self.bf16 = choose_device()
        self.model = model.to(self.device)
        self.tokenizer = tokenizer
        self.settings = settings
        self.checkpoint = checkpoint
        self.optimizer = torch.optim.AdamW(
            [{"params": model.encoder.parameters()}, {"params": model.head.parameters()}],
            fused=True,
        )
        self.state: RunState = checkpoint.restore(model, self.optimizer)

    def fit(
        self,
        texts: Sequence[Text],
        validation: Sequence[Text],
        checkpoint_seconds: float,
        on_progress: Callable[[float], None],
    ) -> None:
        state = self.state
        batches = plan_batches(texts, self.settings)
        held_out = make_examples(validation, "single", random.Random(0))[:VALIDATION_PAIRS]
        if state.step:
            logger.info("Resuming at step %d of %d.", state.step, len(batches))
        last_saved = time.monotonic()
        while (progress := self._progress(len(batches))) < 1:
            started = time.monotonic()
            self._step(batches[state.step], progress)
            state.seconds += time.monotonic() - started
            reached = self._progress(len(batches))
            if int(reached * VALIDATIONS) > int(progress * VALIDATIONS):
                self._validate(held_out, len(batches))
            if reached == 1 or time.monotonic() - last_saved >= checkpoint_seconds:
                self.checkpoint.save(self.model, self.optimizer, state)
                last_saved = time.monotonic()
            on_progress(reached)
        if state.step < len(batches):
            logger.info("Reached the limit at step %d of %d.", state.step, len(batches))

    def _progress(self, steps: int) -> float:
        """The schedule follows whichever limit comes first, so a cut run still anneals."""
        minutes, tokens = self.settings.max_minutes, self.settings.token_budget
        by_clock = self.state.seconds / (60 * minutes) if minutes else 0.0
        by_tokens = self.state.tokens / tokens if tokens else 0.0
        return min(max(self.state.step / steps, by_clock, by_tokens), 1.0)

    def _encode(self, examples: Sequence[Example]) -> list[Encoding]:
        return self.tokenizer.encode([pair for pair, _ in examples])

    def _step(self, examples: Sequence[Example], progress: float) -> None:
        # Seeding each step gives a resumed run the dropout of an unbroken one.
        torch.manual_seed(self.settings.seed * 1_000_003 + self.state.step)
        scale = min(0.05 + progress / WARM_UP, (1 - progress) / (1 - WARM_UP), 1.0)
        rates = (self.settings.learning_rate, HEAD_LEARNING_RATE)
        for group, rate in zip(self.optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * scale
        encodings = self._encode(examples)
        labels = torch.tensor([float(in_order) for _, in_order in examples], device=self.device)
        self.model.train()
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16):
            logits = self.model.run(pad(encodings))
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, labels)
        if not loss.isfinite():
            raise InputError("training diverged; start again with a lower --learning-rate")
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.state.step += 1
        self.state.pairs += len(examples)
        self.state.tokens += sum(map(len, encodings))

    def _validate(self, examples: Sequence[Example], steps: int) -> None:
        signs = np.array([1 if in_order else -1 for _, in_order in examples])
        margins = signs * self.model.score(self._encode(examples))
        loss, accuracy = float(np.logaddexp(0, -margins).mean()), float((margins > 0).mean())
        self.state.history.append({"step": self.state.step, "loss": loss, "accuracy": accuracy})
        logger.info(
            "Step %d of %d: validation loss %.3f, %.1f%% of neighbours right.",
            self.state.step,
            steps,
            loss,
            100 * accuracy,
        )
