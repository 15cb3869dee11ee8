"""The optimisation loop."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any, Generic

import torch

from reorder_summary.errors import InputError
from reorder_summary.training.checkpoint import Checkpoint, Weights
from reorder_summary.training.objective import Example, Objective, plan_batches
from reorder_summary.training.pairwise.recipes import Text
from reorder_summary.training.settings import TrainingSettings

logger = logging.getLogger(__name__)

WARM_UP = 0.06
FEWEST_VALIDATIONS = 5
PATIENCE = 5


def choose_device() -> tuple[torch.device, bool]:
    """The device, and whether it computes in bf16 natively. Emulated bf16 is slower than fp32."""
    if torch.cuda.is_available():
        return torch.device("cuda"), torch.cuda.is_bf16_supported(including_emulation=False)
    checks = ("_is_avx512_bf16_supported", "_is_amx_tile_supported")
    return torch.device("cpu"), any(getattr(torch.cpu, check, bool)() for check in checks)


def _make_optimizer(name: str, groups: list[dict[str, Any]]) -> torch.optim.Optimizer:
    if name == "adadelta":
        return torch.optim.Adadelta(groups, rho=0.95, eps=1e-6)
    return (torch.optim.AdamW if name == "adamw" else torch.optim.Adam)(groups, fused=True)


class Trainer(Generic[Example]):
    def __init__(
        self, objective: Objective[Example], settings: TrainingSettings, checkpoint: Checkpoint
    ) -> None:
        self.device, self.bf16 = choose_device()
        self.objective = objective
        self.model = objective.model.to(self.device)
        self.settings = settings
        self.checkpoint = checkpoint
        groups = objective.parameter_groups()
        self.peak_rates = [group["lr"] for group in groups]
        self.optimizer = _make_optimizer(settings.optimizer, groups)
        # Both papers train a biLSTM until it overfits; a transformer gets a short fixed run.
        self.stops_early = settings.reads_words
        self.best: Weights
        self.state, self.best = checkpoint.restore(self.model, self.optimizer)

    def fit(
        self,
        texts: Sequence[Text],
        validation: Sequence[Text],
        checkpoint_seconds: float,
        on_progress: Callable[[float], None],
    ) -> None:
        state = self.state
        batches = plan_batches(self.objective, texts, self.settings)
        validations = max(FEWEST_VALIDATIONS, self.settings.epochs * self.stops_early)
        if state.step:
            logger.info("Resuming at step %d of %d.", state.step, len(batches))
        last_saved = time.monotonic()
        while (progress := self._progress(len(batches))) < 1:
            started = time.monotonic()
            self._step(batches[state.step], progress)
            state.seconds += time.monotonic() - started
            reached = self._progress(len(batches))
            if validation and int(reached * validations) > int(progress * validations):
                self._validate(validation, len(batches))
            finished = self._progress(len(batches)) == 1
            if finished or time.monotonic() - last_saved >= checkpoint_seconds:
                self.checkpoint.save(self.model, self.optimizer, state, self.best)
                last_saved = time.monotonic()
            on_progress(reached)
        if state.step < len(batches) and not self._is_stale():
            logger.info("Reached the limit at step %d of %d.", state.step, len(batches))
        if self.best:
            logger.info("Keeping the weights of step %d, which validated best.", state.kept_step)
            self.model.load_state_dict(self.best)

    def _is_stale(self) -> bool:
        since_best = sum(entry["step"] > self.state.kept_step for entry in self.state.history)
        return self.stops_early and since_best >= PATIENCE

    def _progress(self, steps: int) -> float:
        """The schedule follows whichever limit comes first, so a cut run still anneals."""
        minutes, tokens = self.settings.max_minutes, self.settings.token_budget
        by_clock = self.state.seconds / (60 * minutes) if minutes else 0.0
        by_tokens = self.state.tokens / tokens if tokens else 0.0
        return min(max(self.state.step / steps, by_clock, by_tokens, float(self._is_stale())), 1.0)

    def _step(self, examples: Sequence[Example], progress: float) -> None:
        # Seeding each step gives a resumed run the dropout of an unbroken one.
        torch.manual_seed(self.settings.seed * 1_000_003 + self.state.step)
        if self.settings.optimizer == "adamw":
            scale = min(0.05 + progress / WARM_UP, (1 - progress) / (1 - WARM_UP), 1.0)
            for group, rate in zip(self.optimizer.param_groups, self.peak_rates, strict=True):
                group["lr"] = rate * scale
        self.model.train()
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16):
            loss, tokens = self.objective.loss(examples)
        if not loss.isfinite():
            raise InputError("training diverged; start again with a lower --learning-rate")
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.state.step += 1
        self.state.examples += len(examples)
        self.state.tokens += tokens

    def _validate(self, texts: Sequence[Text], steps: int) -> None:
        state = self.state
        loss, accuracy = self.objective.validate(texts)
        if not self.stops_early:
            state.kept_step = state.step
        elif all(loss < entry["loss"] for entry in state.history):
            self.best = {name: value.clone() for name, value in self.model.state_dict().items()}
            state.kept_step = state.step
        state.history.append({"step": state.step, "loss": loss, "accuracy": accuracy})
        logger.info(
            "Step %d of %d: validation loss %.3f, %.1f%% of %s right.",
            state.step,
            steps,
            loss,
            100 * accuracy,
            self.objective.accuracy_name,
        )
