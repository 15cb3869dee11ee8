"""The text model of a joint reorderer: one pass over a set, and logits for every pair."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reorder_summary.arrays import Floats
from reorder_summary.editor.order_features import Relations
from reorder_summary.errors import InputError
from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.pointer import PointerReorderer, pairwise_precedence
from reorder_summary.runtime.folder import DECODER_FILE, WEIGHTS_FILE
from reorder_summary.runtime.session import Graph
from reorder_summary.runtime.tokens import TextTokenizer

RelateTexts = Callable[[Sequence[str]], Relations]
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


class JointGraphs:
    """Runs a trained joint network on ONNX Runtime."""

    def __init__(
        self, folder: Path, tokenizer: TextTokenizer, window: int, device: str = "cpu"
    ) -> None:
        self._tokenizer = tokenizer
        self._window = window
        self._encoder = Graph(folder / WEIGHTS_FILE, device)
        self._head = Graph(folder / DECODER_FILE, device)

    def __call__(self, texts: Sequence[str]) -> Relations:
        """A set beyond the window is encoded in parts. The head still relates all of it."""
        sentences = [encoding.ids for encoding in self._tokenizer.encode_texts(texts)]
        states = [
            self._encoder(pack([sentences[run.start : run.stop]]))["states"][0]
            for run in split_into_windows(sentences, self._window)
        ]
        logits = self._head({"states": np.concatenate(states), **relate(sentences)})
        return Relations(**{name: values.astype(np.float64) for name, values in logits.items()})


def pointer_precedence(pointer: Reorderer, texts: Sequence[str]) -> Floats:
    found = (
        pairwise_precedence(pointer.encode(texts))
        if isinstance(pointer, PointerReorderer)
        else None
    )
    if found is None:
        raise InputError(f"{pointer.name}: a blend needs a pointer network with its FUTURE module")
    return found


def blended(own: Floats, other: Floats, share: float) -> Floats:
    return (1 - share) * own + share * other


@dataclass(frozen=True)
class BlendedRelations:
    """A joint model whose precedence is mixed with a pointer network's.

    A pointer network is cheap enough to learn from a whole corpus, of which a transformer on a CPU
    sees a small part. It adds little to the time of a pass.
    """

    own: RelateTexts
    pointer: Reorderer
    share: float
    """The pointer's, from 0 to 1."""

    def __call__(self, texts: Sequence[str]) -> Relations:
        own, other = self.own(texts), pointer_precedence(self.pointer, texts)
        return Relations(blended(own.precedence, other, self.share), own.succession)
