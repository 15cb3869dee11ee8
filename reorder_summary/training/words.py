"""A vocabulary of whole words, with its tokenizer and starting vectors, for the biLSTM models."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

from reorder_summary.runtime.tokens import normalise
from reorder_summary.training.pairwise.recipes import Text

logger = logging.getLogger(__name__)

WordVectors = Mapping[str, NDArray[np.float32]]
"""Lower-cased words, commonest first."""

LARGEST_VOCABULARY = 30_000
_UNKNOWN, _END = "[UNK]", "[END]"
# Clitics are words of their own in GloVe and in the shipped vectors.
_WORD = r"\w+(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+|[^\w\s]"


def build_vocabulary(texts: Sequence[Text], vectors: WordVectors) -> tuple[Tokenizer, torch.Tensor]:
    """The corpus's commonest words, then those that only the vectors know."""
    splitter = pre_tokenizers.Split(Regex(_WORD), behavior="removed", invert=True)
    counts = Counter(
        word
        for text in texts
        for word, _ in splitter.pre_tokenize_str(normalise(" ".join(text), lowercase=True))
    )
    # A word met once, with no vector, stays unknown: that is how the unknown word gets trained.
    seen = [word for word, count in counts.most_common() if count > 1 or word in vectors]
    words = list(dict.fromkeys([_UNKNOWN, _END, *seen, *vectors]))[:LARGEST_VOCABULARY]
    covered = sum(count for word, count in counts.items() if word in vectors)
    logger.info("The vectors cover %.0f%% of the text.", 100 * covered / max(counts.total(), 1))

    tokenizer = Tokenizer(models.WordLevel({w: i for i, w in enumerate(words)}, _UNKNOWN))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = splitter
    # The end mark gives even an empty sentence a token.
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"$A {_END}", pair=f"$A {_END} $B:1 {_END}:1", special_tokens=[(_END, 1)]
    )
    return tokenizer, _starting_table(words, vectors)


def _starting_table(words: list[str], vectors: WordVectors) -> torch.Tensor:
    table = torch.randn(len(words), len(next(iter(vectors.values()))))
    rows = [row for row, word in enumerate(words) if word in vectors]
    if rows:
        known = torch.from_numpy(np.stack([vectors[words[row]] for row in rows])).float()
        # Unit variance, so that one learning rate suits vectors from any source.
        known -= known.mean(dim=0)
        table[rows] = known / known.std(correction=0).clamp(min=1e-6)
    return table
