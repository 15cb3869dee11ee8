"""Fit the editor's network in torch, and turn it into the `Network` that the package runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from reorder_summary.editor.network import Network, Table

Batch = TypeVar("Batch")


class Columns:
    """Gives each feature a column. One that a table lacks is 0."""

    def __init__(self, tables: Iterable[Table]) -> None:
        names = dict.fromkeys(
            name for own in dict.fromkeys(t.names for t in tables) for name in own
        )
        self.names = sorted(names, key=lambda name: "vector." in name)
        self._places = {name: place for place, name in enumerate(self.names)}

    def __call__(self, table: Table) -> Tensor:
        values = np.zeros((*table.values.shape[:-1], len(self.names)), np.float32)
        values[..., [self._places[name] for name in table.names]] = table.values
        return torch.from_numpy(values)


@dataclass(frozen=True)
class Recipe:
    hidden: int = 48
    epochs: int = 12
    rate: float = 4e-3
    decay: float = 0.1
    dropout: float = 0.1
    vector_rank: int = 8
    """The sentences' vectors pass through so few numbers, to avoid learning labels by heart."""
    vector_dropout: float = 0.3
    seeds: int = 3


class Block(nn.Module):
    """One table's part of the sums: its features, standardised, and any sentence vectors."""

    def __init__(self, names: Sequence[str], sample: Tensor, width: int, recipe: Recipe) -> None:
        super().__init__()
        self.names, self.recipe = list(names), recipe
        self.vectors = sum("vector." in name for name in names)
        assert not any("vector." in name for name in names[: len(names) - self.vectors])
        plain = sample[:, : len(names) - self.vectors]
        spread = plain.std(0)
        # A constant is not centred, so that it can serve as the bias.
        self.mean, self.scale = plain.mean(0) * (spread > 0), 1 / spread.clamp(min=0.1)
        self.scale[spread == 0] = 1
        self.weights = nn.Parameter(torch.zeros(plain.shape[1], width))
        self.down = nn.Parameter(0.1 * torch.randn(self.vectors, recipe.vector_rank))
        self.up = nn.Parameter(0.1 * torch.randn(recipe.vector_rank, recipe.hidden))
        nn.init.normal_(self.weights[:, : recipe.hidden], std=0.06)

    def forward(self, values: Tensor) -> Tensor:
        plain, vectors = torch.split(values, [len(self.mean), self.vectors], -1)
        sums: Tensor = (plain - self.mean) * self.scale @ self.weights
        if self.vectors:
            vectors = nn.functional.dropout(vectors, self.recipe.vector_dropout, self.training)
            extra = vectors @ self.down @ self.up
            sums = sums + nn.functional.pad(extra, (0, sums.shape[-1] - extra.shape[-1]))
        return sums

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weights of the raw features, and the constant that centring them adds."""
        plain = self.scale[:, None] * self.weights
        extra = nn.functional.pad(self.down @ self.up, (0, plain.shape[1] - self.recipe.hidden))
        return torch.cat([plain, extra]), -self.mean @ plain


class Model(nn.Module):
    """`Network` in torch. It takes a tensor for each block, and the first has the gates."""

    def __init__(
        self,
        blocks: Sequence[tuple[Sequence[str], Tensor]],
        gates: Sequence[str],
        outputs: Sequence[str],
        recipe: Recipe,
    ) -> None:
        super().__init__()
        self.gates, self.outputs, self.recipe = gates, outputs, recipe
        width = recipe.hidden + len(gates) * len(outputs)
        self.blocks = nn.ModuleList(Block(names, sample, width, recipe) for names, sample in blocks)
        self.from_hidden = nn.Parameter(0.05 * torch.randn(recipe.hidden, len(outputs)))
        self._gates = [list(blocks[0][0]).index(gate) for gate in gates]

    def forward(self, *values: Tensor) -> Tensor:
        first, *others = (block(own) for block, own in zip(self.blocks, values, strict=True))
        return self.finish(sum(others, first), values[0])

    def finish(self, sums: Tensor, first: Tensor) -> Tensor:
        hidden, linear = sums[..., : self.recipe.hidden].relu(), sums[..., self.recipe.hidden :]
        # One mask for a whole case costs little, and regularises as well as one for each row.
        mask = nn.functional.dropout(
            hidden.new_ones(*first.shape[:-1], hidden.shape[-1]), self.recipe.dropout, self.training
        )
        gated = torch.unflatten(linear, -1, (len(self.gates), -1)) * first[..., self._gates, None]
        return hidden * mask @ self.from_hidden + _LINEAR_PACE * gated.sum(-2)

    @torch.no_grad()
    def network(self) -> Network:
        parts = [block.folded() for block in self.blocks]  # type: ignore[operator]
        names = [name for block in self.blocks for name in block.names]  # type: ignore[union-attr]
        weights = torch.cat([own for own, _ in parts])
        weights[names.index(self.gates[0])] += sum(constant for _, constant in parts)
        hidden, linear = np.split(weights.double().numpy(), [self.recipe.hidden], axis=1)
        linear = _LINEAR_PACE * linear.reshape(len(names), len(self.gates), -1)
        out = self.from_hidden.double().numpy()
        return Network(names, self.gates, self.outputs, linear, hidden, out)


# Every gate moves the linear path at once, so it would otherwise outrun the hidden layer.
_LINEAR_PACE = 0.2


@dataclass(frozen=True)
class Job(Generic[Batch]):
    make: Callable[[], Model]
    batches: Sequence[Batch]
    loss: Callable[[Model, Batch], Tensor]


def fit(job: Job[Batch], recipe: Recipe) -> Network:
    """The mean of several seeds' networks, which is one network with a wider hidden layer."""
    found = [_fit_one(job, recipe, seed) for seed in range(recipe.seeds)]
    return Network(
        found[0].inputs,
        found[0].gates,
        found[0].outputs,
        np.mean([each.linear for each in found], axis=0),
        np.hstack([each.into_hidden for each in found]),
        np.vstack([each.from_hidden for each in found]) / len(found),
    )


def _fit_one(job: Job[Batch], recipe: Recipe, seed: int) -> Network:
    torch.manual_seed(seed)
    model, rng = job.make(), np.random.default_rng(seed)
    optimiser = torch.optim.AdamW(
        model.parameters(), recipe.rate, weight_decay=recipe.decay, fused=True
    )
    steps = recipe.epochs * len(job.batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, steps, pct_start=0.1)
    for _ in range(recipe.epochs):
        for number in rng.permutation(len(job.batches)):
            optimiser.zero_grad()
            job.loss(model, job.batches[number]).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
            schedule.step()
    return model.network()
