"""Order text that no model can read, by where and when its articles tell it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reorder_summary.reorder.base import Reorderer, canonical_order
from reorder_summary.reorder.joint.network import Relations
from reorder_summary.reorder.joint.reorderer import JointReorderer
from reorder_summary.reorder.task import Arrangement, Task


class CueOrder(Reorderer):
    name = "cues"
    is_thread_safe = True

    def arrange(self, task: Task) -> Arrangement:
        """Without articles there is no cue, and the order stays."""
        if task.cluster is None:
            return Arrangement(range(len(task.sentences)))
        canonical = canonical_order(task.sentences)
        found = JointReorderer(self.name, _no_opinion).arrange(task.permuted(canonical))
        return found.restored(canonical)


def _no_opinion(texts: Sequence[str]) -> Relations:
    return Relations(*np.zeros((2, len(texts), len(texts))))
