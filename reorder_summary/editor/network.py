"""The editor's small network, which runs in NumPy and is stored without pickle."""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.errors import InputError
from reorder_summary.runtime.folder import MODELS_FOLDER

Features = Mapping[str, Any]
"""Named arrays whose shapes broadcast together."""

EDITOR_FOLDER = MODELS_FOLDER / "editor"
ALWAYS = "always"
"""The feature that is 1 everywhere."""


@dataclass(frozen=True)
class Table:
    """Features side by side, along the last axis."""

    names: tuple[str, ...]
    values: Floats

    @classmethod
    def of(cls, features: Features) -> Table:
        columns = np.broadcast_arrays(*(np.asarray(each, float) for each in features.values()))
        return cls(tuple(features), np.stack(columns, axis=-1))

    @classmethod
    def joined(cls, tables: Sequence[Table]) -> Table:
        shape = np.broadcast_shapes(*(table.values.shape[:-1] for table in tables))
        parts = [np.broadcast_to(table.values, (*shape, len(table.names))) for table in tables]
        return cls(tuple(n for table in tables for n in table.names), np.concatenate(parts, -1))

    def named(self, prefix: str) -> Table:
        return Table(tuple(prefix + name for name in self.names), self.values)

    def __getitem__(self, index: Any) -> Table:
        return Table(self.names, self.values[index])

    def column(self, name: str) -> Floats:
        """A feature that it lacks is 0."""
        if name not in self.names:
            return np.zeros(self.values.shape[:-1])
        return self.values[..., self.names.index(name)]


@dataclass(frozen=True)
class Network:
    """One hidden layer, beside a linear path whose weights vary with a few features, its gates.

    A feature that is not given counts as 0, which is how one network serves with and without
    the articles, the dates or the judge.
    """

    inputs: Sequence[str]
    gates: Sequence[str]
    outputs: Sequence[str]
    linear: Floats
    """By input, gate and output."""
    into_hidden: Floats
    from_hidden: Floats
    settings: Mapping[str, float] = field(default_factory=dict)
    """What the search needs besides, as it was fitted with these weights."""

    def __call__(self, *tables: Table) -> dict[str, Floats]:
        """Each output, in the shape to which the tables broadcast."""
        sums = sum(table.values @ self._weights_of(table.names) for table in tables)
        assert isinstance(sums, np.ndarray)
        hidden, linear = np.split(sums, [len(self.from_hidden)], axis=-1)
        found = np.maximum(hidden, 0) @ self.from_hidden
        for gate, part in zip(self.gates, np.split(linear, len(self.gates), axis=-1), strict=True):
            opened = next((table.column(gate) for table in tables if gate in table.names), None)
            found = found if opened is None else found + opened[..., None] * part
        # Rounding makes results that differ only by floating-point noise tie on every machine.
        return dict(zip(self.outputs, np.moveaxis(found.round(9), -1, 0), strict=True))

    def save(self, path: Path) -> None:
        header = {name: getattr(self, name) for name in ("inputs", "gates", "outputs", "settings")}
        arrays: dict[str, Any] = {name: getattr(self, name).astype(np.float32) for name in _ARRAYS}
        np.savez_compressed(path, header=json.dumps(header), **arrays)

    def _weights_of(self, names: tuple[str, ...]) -> Floats:
        if names not in self._by_names:
            rows = {name: row for row, name in enumerate(self.inputs)}
            both = np.hstack([self.into_hidden, self.linear.reshape(len(rows), -1)])
            padded = np.vstack([both, np.zeros(both.shape[1])])
            self._by_names[names] = padded[[rows.get(name, -1) for name in names]]
        return self._by_names[names]

    @cached_property
    def _by_names(self) -> dict[tuple[str, ...], Floats]:
        return {}


_ARRAYS = ("linear", "into_hidden", "from_hidden")


def _checked(network: Network) -> Network:
    inputs, gates, outputs = map(len, (network.inputs, network.gates, network.outputs))
    hidden = len(network.from_hidden)
    shapes = (inputs, gates, outputs), (inputs, hidden), (hidden, outputs)
    for name, shape in zip(_ARRAYS, shapes, strict=True):
        weights = getattr(network, name)
        if weights.shape != shape or not np.isfinite(weights).all():
            raise ValueError(name)
    return network


def load_network(path: Path) -> Network:
    """Read what `Network.save` wrote."""
    try:
        with path.open("rb") as file, np.load(file) as stored:
            arrays = {name: stored[name].astype(float) for name in _ARRAYS}
            return _checked(Network(**json.loads(str(stored["header"])), **arrays))
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile, zlib.error):
        raise InputError(f"{path}: the editor's weights are missing or broken") from None


@cache
def shipped_network(name: str) -> Network:
    """One of the files that the card in `EDITOR_FOLDER` lists."""
    return load_network(EDITOR_FOLDER / f"{name}.npz")
