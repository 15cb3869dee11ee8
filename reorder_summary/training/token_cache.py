"""Tokenise a corpus once, however many epochs read it."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence

from reorder_summary.runtime.tokens import TextTokenizer

# An encoding holds far more than its ids, so only this many exist at once.
_BATCH = 10_000


class TokenCache:
    def __init__(self, tokenizer: TextTokenizer) -> None:
        self._tokenizer = tokenizer
        self._ids: dict[str, Sequence[int]] = {}

    def ids_of(self, texts: Sequence[Sequence[str]]) -> Iterable[list[Sequence[int]]]:
        """The token ids of each sentence of each text."""
        unseen = list(dict.fromkeys(s for text in texts for s in text if s not in self._ids))
        for start in range(0, len(unseen), _BATCH):
            batch = unseen[start : start + _BATCH]
            encodings = self._tokenizer.encode_batch(batch)
            self._ids.update(zip(batch, (array("i", e.ids) for e in encodings), strict=True))
        return ([self._ids[sentence] for sentence in text] for text in texts)
