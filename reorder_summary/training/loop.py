"""The training loop, with its batches and the checkpoint from which a killed run resumes."""

from __future__ import annotations

import logging
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import torch

from reorder_summary.errors import InputError
from reorder_summary.training.data import Text
from reorder_summary.training.settings import TrainingSettings

logger = logging.getLogger(__name__)

Example = TypeVar("Example")

BATCHES_SORTED_TOGETHER = 64

Weights = dict[str, torch.Tensor]

CHECKPOINT_FILE = "checkpoint.pt"

WARM_UP = 0.06
FEWEST_VALIDATIONS = 5
PATIENCE = 5


class Objective(Protocol[Example]):
    """What the loop needs from a family of models."""

    accuracy_name: str

    @property
    def model(self) -> torch.nn.Module: ...

    def parameter_groups(self) -> list[dict[str, Any]]:
        """The optimiser's groups, each with its peak `lr`."""

    def examples(self, texts: Sequence[Text], rng: random.Random) -> list[Example]:
        """One epoch's examples."""

    def size(self, example: Example) -> int:
        """Examples of like size share a batch, to save padding."""

    def loss(self, batch: Sequence[Example]) -> tuple[torch.Tensor, int]:
        """The loss, and the number of tokens read."""

    def validate(self, texts: Sequence[Text]) -> tuple[float, float]:
        """The loss and the accuracy."""


def _plan_batches(
    objective: Objective[Example], texts: Sequence[Text], settings: TrainingSettings
) -> list[list[Example]]:
    """Every batch of the run."""
    rng = random.Random(settings.seed)
    plan = []
    for _ in range(settings.epochs):
        examples = objective.examples(texts, rng)
        rng.shuffle(examples)
        if settings.batch_tokens:
            batches = batch_by_tokens(examples, objective.size, settings.batch_tokens)
        else:
            batches = batch_by_size(examples, objective.size, settings.batch_size)
        rng.shuffle(batches)
        plan += batches
    return plan


def batch_by_tokens(
    examples: Sequence[Example], size_of: Callable[[Example], int], tokens: int
) -> list[list[Example]]:
    """Batches of like-sized examples, each as near to `tokens` as whole examples allow."""
    batches: list[list[Example]] = []
    for example in sorted(examples, key=size_of):
        if not batches or (len(batches[-1]) + 0.5) * size_of(example) > tokens:
            batches.append([])
        batches[-1].append(example)
    return batches


def batch_by_size(
    examples: Sequence[Example], size_of: Callable[[Example], int], batch_size: int
) -> list[list[Example]]:
    """Batches of `batch_size` examples, each sorted within a pool so that it pads little."""
    batches = []
    pool_size = batch_size * BATCHES_SORTED_TOGETHER
    for start in range(0, len(examples), pool_size):
        pool = sorted(examples[start : start + pool_size], key=size_of)
        batches += [pool[first : first + batch_size] for first in range(0, len(pool), batch_size)]
    return batches


@dataclass
class RunState:
    """How far a run has come."""

    step: int = 0
    kept_step: int = 0
    examples: int = 0
    tokens: int = 0
    seconds: float = 0.0
    history: list[dict[str, float]] = field(default_factory=list)


@dataclass(frozen=True)
class Checkpoint:
    """The file in which a run is saved as it goes."""

    path: Path
    identity: dict[str, Any]
    """The settings and data of the run. Another run's checkpoint is refused."""

    def save(
        self,
        model: torch.nn.Module,
        optimizer: torch.optim.Optimizer,
        state: RunState,
        best: Weights,
    ) -> None:
        """Replace the last checkpoint."""
        content = {
            "identity": self.identity,
            "model": model.state_dict(),
            "optimizer": optimizer.state_dict(),
            "state": asdict(state),
            "best": best,
        }
        # A kill in mid-write must leave the last checkpoint whole.
        partial = self.path.with_suffix(".partial")
        torch.save(content, partial)
        partial.replace(self.path)

    def restore(
        self, model: torch.nn.Module, optimizer: torch.optim.Optimizer
    ) -> tuple[RunState, Weights]:
        """The state of the run, and the weights that have validated best, if it keeps them."""
        if not self.path.exists():
            return RunState(), {}
        content = load_checkpoint(self.path)
        saved = content["identity"]
        changed = [
            f"{name} was {saved.get(name)!r}"
            for name, value in self.identity.items()
            if saved.get(name) != value
        ]
        if changed:
            raise InputError(
                f"{self.path}: it belongs to another run ({'; '.join(changed)}). "
                "Repeat that run's command, or choose another --out"
            )
        model.load_state_dict(content["model"])
        optimizer.load_state_dict(content["optimizer"])
        return RunState(**content["state"]), content["best"]


def load_checkpoint(path: Path) -> dict[str, Any]:
    """Read a checkpoint, without running any code that it holds."""
    try:
        content = torch.load(path, map_location="cpu", weights_only=True)
        return {part: content[part] for part in ("identity", "model", "optimizer", "state", "best")}
    except Exception:  # torch raises many kinds, depending on where the file is damaged
        raise InputError(f"{path}: damaged; delete it to start again") from None


def _choose_device() -> tuple[torch.device, bool]:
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
    """Optimises an objective's model, from its checkpoint if there is one."""

    def __init__(
        self, objective: Objective[Example], settings: TrainingSettings, checkpoint: Checkpoint
    ) -> None:
        self.device, self.bf16 = _choose_device()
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
        """Train until the batches or a limit run out, or validation stops improving."""
        state = self.state
        batches = _plan_batches(self.objective, texts, self.settings)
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
