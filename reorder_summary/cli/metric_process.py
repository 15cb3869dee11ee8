"""Load the default metric in a second process, while the first one makes the summary.

spaCy takes as long to start as all the rest, and a thread would wait for the interpreter's lock.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from functools import partial
from typing import TYPE_CHECKING

from reorder_summary.batching import core_count
from reorder_summary.types import Signature

if TYPE_CHECKING:
    from reorder_summary.coherence import Coherence, CoherenceScore

ScoreAll = Callable[[Sequence[Sequence[str]]], list["CoherenceScore"]]


@contextmanager
def scoring(metric: Callable[[], Coherence], apart: bool) -> Iterator[ScoreAll]:
    """With `apart`, `metric` must be the default one, and the function can be called only once."""
    if not apart or "spacy" in sys.modules or core_count() == 1 or not sys.executable:
        yield partial(_score_here, metric)
        return
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    ) as process:
        try:
            yield partial(_score_there, process, metric)
        finally:
            process.kill()


def _score_here(
    metric: Callable[[], Coherence], texts: Sequence[Sequence[str]]
) -> list[CoherenceScore]:
    return [metric().score(text) for text in texts]


def _score_there(
    process: subprocess.Popen[bytes],
    metric: Callable[[], Coherence],
    texts: Sequence[Sequence[str]],
) -> list[CoherenceScore]:
    from reorder_summary.coherence import CoherenceScore

    answer, _ = process.communicate(json.dumps(texts).encode())
    try:
        return [
            CoherenceScore(entity, embedding, Signature(signed))
            for entity, embedding, signed in json.loads(answer)
        ]
    except ValueError:  # whatever stopped it will happen again here, where the user sees the cause
        return _score_here(metric, texts)


def _serve() -> None:
    import gc

    gc.disable()
    from reorder_summary.coherence import Coherence

    metric = Coherence()
    scores = [astuple(metric.score(text)) for text in json.loads(sys.stdin.buffer.read())]
    print(json.dumps(scores), flush=True)
    os._exit(0)  # taking spaCy apart would keep the user waiting


if __name__ == "__main__":
    _serve()
