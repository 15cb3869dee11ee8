import os
import subprocess
import sys

import pytest

from reorder_summary.batching import thread_count

FORKING = """
import multiprocessing, os, sys
from reorder_summary import load_reorderer
model, text = load_reorderer(), ["It reopened in May.", "The bridge shut in March."]
def order(_):
    return model.order(text)
expected = order(0)
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.map(order, [0]) == [expected]
for works in (False, True):
    if os.fork() == 0:
        sys.exit(works and order(0) != expected)
    assert os.wait()[1] == 0
print(os.environ["ORT_DISABLE_TELEMETRY"])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_forked_child_answers_and_exits_and_telemetry_is_off():
    environment = os.environ | {"OMP_NUM_THREADS": "2"}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    assert (
        subprocess.check_output([sys.executable, "-c", FORKING], env=environment, timeout=120)
        == b"1\n"
    )


@pytest.mark.parametrize(
    ("allowed", "asked", "threads"), [({2}, "", 1), ({0, 1, 2, 3}, "", 0), ({2}, "3", 3)]
)
def test_threads_stay_within_the_affinity(monkeypatch, allowed, asked, threads):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: allowed, raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert thread_count() == threads
