"""Run the small encoder that reads one sentence at a time, for the judge."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from reorder_summary.arrays import Floats
from reorder_summary.batching import is_worker, map_in_order
from reorder_summary.runtime.folder import MODELS_FOLDER, TOKENIZER_FILE, WEIGHTS_FILE, check_files
from reorder_summary.runtime.session import Batch, Graph, TextTokenizer, normalise, pad

STANDINGS = ("alone", "assumes", "needs_previous", "not_content")
KINDS = ("event", "reaction", "background", "detail")
OUTPUTS = ("standing", "kind", "assumed", "meaning", "words")
MAX_TOKENS = 80
_REMEMBERED = 512
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Reading:
    """What the encoder makes of one sentence."""

    standing: Floats
    """The chance of each of `STANDINGS`."""
    kind: Floats
    """The chance of each of `KINDS`."""
    meaning: Floats
    """Of length 1, so that the product of two is their likeness."""
    words: list[str]
    assumed: Floats
    """For each word, the chance that it is in a phrase which points outside the sentence."""
    word_meanings: NDArray[np.float32]


UNREAD = Reading(
    np.array([0.5, 0.3, 0.19, 0.01]),
    np.full(len(KINDS), 1 / len(KINDS)),
    np.zeros(1),
    [],
    np.zeros(0),
    np.zeros((0, 1), np.float32),
)
"""For a language that has no encoder. All its sentences look alike."""


def inputs_of(texts: Sequence[str], encodings: Sequence[Encoding]) -> Batch:
    """The vocabulary has no capitals, so each token's type says whether it began with one."""
    batch = pad(encodings)
    for row, (text, encoding) in enumerate(zip(texts, encodings, strict=True)):
        capitals = [text[start:end][:1].isupper() for start, end in encoding.offsets]
        batch["token_type_ids"][row, : len(capitals)] = capitals
    return batch


class SentenceEncoder:
    """Reads sentences with a folder's encoder, and remembers the latest."""

    def __init__(self, folder: Path) -> None:
        check_files(folder, (WEIGHTS_FILE, TOKENIZER_FILE))
        vocabulary = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer = TextTokenizer(vocabulary, max_tokens=MAX_TOKENS, lowercase=False)
        self._graph = Graph(folder / WEIGHTS_FILE, threads=1)
        self._read = lru_cache(_REMEMBERED)(self._read_afresh)

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """Each is read by itself, so that its neighbours cannot sway the rounding."""
        return list(map_in_order(self._read, texts, parallel=not is_worker()))

    def _read_afresh(self, text: str) -> Reading:
        text = normalise(text, lowercase=False)
        [encoding] = self._tokenizer.encode_texts([text])
        found = {n: v[0] for n, v in self._graph(inputs_of([text], [encoding])).items()}
        starts, ends = np.array(encoding.offsets).T
        words = list(_WORD.finditer(text, 0, ends.max()))
        spans = np.array([word.span() for word in words]).reshape(-1, 2)
        pieces = (starts < spans[:, 1:]) & (ends > spans[:, :1])
        shares = (pieces / np.maximum(pieces.sum(axis=1, keepdims=True), 1)).astype(np.float32)
        return Reading(
            _softmax(found["standing"].astype(float)),
            _softmax(found["kind"].astype(float)),
            _unit(found["meaning"].astype(float)),
            [word[0] for word in words],
            shares @ np.exp(-np.logaddexp(0, -found["assumed"].astype(float))),
            _unit(shares @ found["words"]),
        )


@cache
def shipped_encoder(name: str) -> SentenceEncoder:
    """The encoder of this name under `models`, loaded once."""
    return SentenceEncoder(MODELS_FOLDER / name)


def _softmax(logits: Floats) -> Floats:
    # scipy.special has it, but takes a twentieth of a cold start to import.
    return np.asarray(np.exp(logits - np.logaddexp.reduce(logits)))


def _unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
