"""Save and restore a run, so that a killed one resumes."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch

from reorder_summary.errors import InputError

Weights = dict[str, torch.Tensor]

CHECKPOINT_FILE = "checkpoint.pt"


@dataclass
class RunState:
    step: int = 0
    kept_step: int = 0
    examples: int = 0
    tokens: int = 0
    seconds: float = 0.0
    history: list[dict[str, float]] = field(default_factory=list)


@dataclass(frozen=True)
class Checkpoint:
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
    try:
        content = torch.load(path, map_location="cpu", weights_only=True)
        return {part: content[part] for part in ("identity", "model", "optimizer", "state", "best")}
    except Exception:  # torch raises many kinds, depending on where the file is damaged
        raise InputError(f"{path}: damaged; delete it to start again") from None
