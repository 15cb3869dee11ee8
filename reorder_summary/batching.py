"""Work on several summaries at once, one on each core.

Each is computed exactly as it would be alone, so no result depends on its neighbours. One summary
already fills a CPU's matrix units, so padding several into one pass gains little. Here the Python
around the model overlaps with it too.
"""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each needs its own working memory, and past this many they queue for the interpreter's lock.
MOST_WORKERS = 8
# So that one long summary does not leave the other cores idle.
_WAITING_FOR_A_WORKER = 4

_thread = threading.local()


def thread_count() -> int:
    """How many threads the user has allowed, or 0 for no limit."""
    # ONNX Runtime ignores the variable by which users limit every other numerical library.
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
    return 0 if allowed == os.cpu_count() else allowed


def core_count() -> int:
    """How many cores this process may use."""
    return thread_count() or os.cpu_count() or 1


def is_worker() -> bool:
    """If so, the other cores are busy, and a model should keep to this thread."""
    return getattr(_thread, "is_worker", False)


def map_in_order(
    work: Callable[[Item], Result], items: Iterable[Item], *, parallel: bool
) -> Iterator[Result]:
    """Like `map`, down to where an error is raised. If `parallel`, it reads a few items ahead."""
    workers = min(core_count(), MOST_WORKERS)
    if not parallel or workers == 1 or is_worker():
        yield from map(work, items)
        return
    remaining, failure = iter(items), None
    unstarted: list[Item] = []
    started: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(workers, initializer=setattr, initargs=(_thread, "is_worker", True))
    try:
        while True:
            try:
                unstarted.append(next(remaining))
            except StopIteration:
                break
            except Exception as error:  # raised below, after the results of the items before it
                failure = error
                break
            # A lone item is better off with all the cores, so the first waits for a second.
            if started or len(unstarted) > 1:
                started.extend(pool.submit(copy_context().run, work, item) for item in unstarted)
                unstarted.clear()
            if len(started) >= workers * _WAITING_FOR_A_WORKER:
                yield started.popleft().result()
        yield from map(work, unstarted)
        while started:
            yield started.popleft().result()
        if failure:
            raise failure
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
