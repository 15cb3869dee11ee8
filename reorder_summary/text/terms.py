"""Count the stems of each sentence's content words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np
import Stemmer
from scipy import sparse

_WORD = re.compile(r"\w+(?:'\w+)*")


def split_words(text: str) -> list[str]:
    return _WORD.findall(text.replace("\u2019", "'"))


@cache
def stop_words() -> frozenset[str]:
    # Read directly, because sumy's own loader and stemmer take seconds to import.
    listing = resources.files("sumy") / "data" / "stopwords" / "english.txt"
    return frozenset(listing.read_text(encoding="utf-8").split())


def count_terms(texts: Sequence[str]) -> sparse.csr_array:
    """A sentences-by-stems matrix of counts."""
    stops = stop_words()
    sentences = [[w for w in split_words(text.lower()) if w not in stops] for text in texts]
    words = [word for sentence in sentences for word in sentence]
    vocabulary = list(dict.fromkeys(words))
    stems: dict[str, int] = {}
    column_of = {
        word: stems.setdefault(stem, len(stems))
        for word, stem in zip(
            vocabulary, Stemmer.Stemmer("english").stemWords(vocabulary), strict=True
        )
    }
    rows = np.repeat(np.arange(len(texts)), [len(sentence) for sentence in sentences])
    columns = np.array([column_of[word] for word in words], dtype=np.intp)
    shape = (len(texts), max(len(stems), 1))
    return sparse.csr_array((np.ones(len(words)), (rows, columns)), shape=shape)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to length 1, so that products of rows are cosines. Empty rows stay empty."""
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(lengths, 1e-12)) @ matrix)
