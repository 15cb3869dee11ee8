"""Lay a set of sentences out for one pass of an encoder, in training and in use alike."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Tokens = Sequence[int]


def split_into_windows(sentences: Sequence[Tokens], window: int) -> list[range]:
    """The fewest runs of like size that each fit the window. No sentence is longer than it."""
    fewest = math.ceil(sum(map(len, sentences)) / window)
    for count in range(fewest, len(sentences)):
        runs = even_runs(len(sentences), count)
        if all(sum(len(sentences[index]) for index in run) <= window for run in runs):
            return runs
    return even_runs(len(sentences), len(sentences))


def even_runs(length: int, count: int) -> list[range]:
    return [range(length * run // count, length * (run + 1) // count) for run in range(count)]


def pack(rows: Sequence[Sequence[Tokens]]) -> dict[str, NDArray[np.int64]]:
    """One row for each set. `sentence_ids` counts from 1, and is 0 on the padding."""
    shape = (len(rows), max(sum(map(len, row)) for row in rows))
    ids, owners = np.zeros(shape, dtype=np.int64), np.zeros(shape, dtype=np.int64)
    for number, row in enumerate(rows):
        tokens = list(chain.from_iterable(row))
        ids[number, : len(tokens)] = tokens
        owners[number, : len(tokens)] = _owners(row) + 1
    return {"input_ids": ids, "sentence_ids": owners}


def relate(sentences: Sequence[Tokens]) -> dict[str, NDArray[np.float32]]:
    """By sentence and token: its first token, its own tokens, and others' that it repeats."""
    owners = _owners(sentences)
    vocabulary, words = np.unique(list(chain.from_iterable(sentences)), return_inverse=True)
    uses = np.zeros((len(sentences), len(vocabulary)), dtype=bool)
    uses[owners, words] = True
    members = owners == np.arange(len(sentences))[:, None]
    arrays = {
        "starts": members & (np.diff(owners, prepend=-1) > 0),
        "members": members,
        "repeats": uses[:, words] & ~members,
    }
    return {name: array.astype(np.float32) for name, array in arrays.items()}


def _owners(sentences: Sequence[Tokens]) -> NDArray[np.int64]:
    return np.repeat(np.arange(len(sentences)), [len(tokens) for tokens in sentences])
