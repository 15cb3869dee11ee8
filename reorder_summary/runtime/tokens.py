"""Turn texts into an encoder's inputs, in the same way for training and for use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from reorder_summary.runtime.folder import ModelConfig, tokenizer_file

Pair = tuple[str, str]
Batch = dict[str, NDArray[np.int64]]

# On a CPU, larger batches lose more to padding than they gain.
CPU_BATCH_PAIRS = 4
# ALBERT's vocabulary has no curly quotes, and would read each as an unknown word.
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class TextTokenizer:
    """A tokenizer that tidies each text first, and cuts it to `max_tokens`."""

    def __init__(self, tokenizer: Tokenizer, *, max_tokens: int, lowercase: bool) -> None:
        self.tokenizer = tokenizer
        self.max_tokens = max_tokens
        self.lowercase = lowercase
        tokenizer.no_padding()
        tokenizer.enable_truncation(max_tokens)

    def encode_pairs(self, pairs: Sequence[Pair]) -> list[Encoding]:
        return [
            self.tokenizer.encode(normalise(a, self.lowercase), normalise(b, self.lowercase))
            for a, b in pairs
        ]

    def encode_texts(self, texts: Sequence[str]) -> list[Encoding]:
        return [self.tokenizer.encode(normalise(text, self.lowercase)) for text in texts]

    def encode_batch(self, inputs: Sequence[str] | Sequence[Pair]) -> list[Encoding]:
        """For training. It starts threads of its own, which a process that may fork must not."""
        tidy = partial(normalise, lowercase=self.lowercase)
        given = [tidy(each) if isinstance(each, str) else tuple(map(tidy, each)) for each in inputs]
        return list(self.tokenizer.encode_batch(given))

    def save(self, path: Path) -> None:
        self.tokenizer.save(str(path), pretty=False)


def load_tokenizer(folder: Path, config: ModelConfig) -> TextTokenizer:
    """The tokenizer of a model folder."""
    return TextTokenizer(
        Tokenizer.from_file(str(tokenizer_file(folder))),
        max_tokens=config.max_tokens,
        lowercase=config.lowercase,
    )


def normalise(text: str, lowercase: bool) -> str:
    """Straighten quotation marks and even out spaces, as every model expects."""
    # JSON can carry half a surrogate pair, which the tokenizer refuses.
    text = text.encode(errors="replace").decode().translate(_STRAIGHT_QUOTES)
    return " ".join((text.lower() if lowercase else text).split())


def pad(encodings: Sequence[Encoding]) -> Batch:
    """Pad on the right. The mask hides the padding, so its id does not matter."""
    shape = (len(encodings), max(map(len, encodings)))
    ids, mask, types = (np.zeros(shape, dtype=np.int64) for _ in range(3))
    for row, encoding in enumerate(encodings):
        ids[row, : len(encoding)] = encoding.ids
        mask[row, : len(encoding)] = 1
        types[row, : len(encoding)] = encoding.type_ids
        if encoding.n_sequences == 2 and not types[row].any():  # RoBERTa marks no segments
            types[row, : len(encoding)] = [number == 1 for number in encoding.sequence_ids]
    return {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}


def score_in_batches(
    encodings: Sequence[Encoding],
    run: Callable[[Batch], NDArray[np.floating]],
    size: int = CPU_BATCH_PAIRS,
) -> NDArray[np.float64]:
    """Run the model on batches of similar length, and return its logits in the input's order."""
    by_length = np.argsort([len(encoding) for encoding in encodings], kind="stable")
    logits = np.zeros(len(encodings))
    for start in range(0, len(encodings), size):
        members = by_length[start : start + size]
        logits[members] = run(pad([encodings[index] for index in members]))
    return logits
