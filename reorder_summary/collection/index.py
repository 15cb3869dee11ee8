"""Where and when each sentence of a collection stands, as arrays."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reorder_summary.types import Document, moment


class SentenceIndex:
    """Its rows are the sentences of all the articles, the earliest article first."""

    def __init__(self, articles: Sequence[Document], given_at: Sequence[int]) -> None:
        self.sentences = [sentence for article in articles for sentence in article.sentences]
        self.texts = [sentence.text for sentence in self.sentences]
        self.lengths = np.array([len(article.sentences) for article in articles], dtype=np.intp)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.owners = np.repeat(np.arange(len(articles)), self.lengths)
        """Each row's article."""
        self.positions = np.arange(len(self.texts)) - self.starts[self.owners]
        self.given_at = np.array(given_at, dtype=np.intp)
        """Each article's place in the order in which they were given."""
        self.days = np.array([moment(article) for article in articles], dtype=float)
        known = np.sort(self.days[~np.isnan(self.days)])
        self.is_dated = len(set(known.tolist())) > 1
        ranks = sum(np.searchsorted(known, self.days, side) for side in ("left", "right"))
        self.lateness = np.where(np.isnan(self.days), 0.5, ranks / (2 * max(len(known), 1)))
        """Each article's rank by date, from 0 to 1."""

    def rows_as_given(self) -> NDArray[np.intp]:
        """The rows, with the articles in the order in which they were given."""
        return np.argsort(self.given_at[self.owners], kind="stable")
