"""Put similar sentences side by side, to maximise the coherence metric itself.

After Nayeem and Chali (2017), who search greedily; here the search is exact at summary sizes.
It shows the metric's ceiling. The metric is symmetric, so the direction of the result is arbitrary.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.editor.search import cheapest_path
from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.task import Arrangement, Task
from reorder_summary.types import Sentence

EXACT_UP_TO = 12
BEAM_WIDTH = 512


class SimilarityOrder(Reorderer):
    name = "similarity"
    ignores_input_order = True
    is_thread_safe = True

    def __init__(
        self, similarities: Callable[[Sequence[Sentence]], Floats], max_sentences: int | None = None
    ) -> None:
        self.max_sentences = max_sentences
        self.similarities = similarities

    def arrange(self, task: Task) -> Arrangement:
        sentences = task.sentences
        similarities = self.similarities(sentences)
        # The last row, which the search reads before any sentence is placed, is free.
        costs = np.vstack([-similarities, np.zeros(len(sentences))])
        path = cheapest_path(
            len(sentences),
            lambda beam: costs[beam.last],
            width=None if len(sentences) <= EXACT_UP_TO else BEAM_WIDTH,
        )
        # A path and its reverse tie, and rounding must not pick between them.
        return Arrangement(min(path, path[::-1]))
