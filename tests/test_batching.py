import json
import subprocess
import sys
import threading
from itertools import count, islice

import numpy as np
import pytest

from reorder_summary import (
    InputError,
    coherence_table,
    evaluate_ordering,
    load_reorderer,
    reorder_many,
)
from reorder_summary.batching import is_worker, map_in_order
from reorder_summary.reorder.joint import JointReorderer


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")


@pytest.fixture
def summaries(story):
    return [story[::-1], story[1:], [], story[:1], story[:2], [story[3], "Owls hunt.", story[0]]]


@pytest.fixture
def in_workers(monkeypatch):
    """For each summary that joint orders, whether it was in a batch."""
    seen, arrange = [], JointReorderer.arrange

    def watched(self, task):
        seen.append(is_worker())
        return arrange(self, task)

    monkeypatch.setattr(JointReorderer, "arrange", watched)
    return seen


def test_items_run_together_and_come_back_in_order():
    second_is_done = threading.Event()

    def work(number):
        if number == 0:
            assert second_is_done.wait(30)
        second_is_done.set()
        return -number

    assert list(map_in_order(work, range(50), parallel=True)) == [-n for n in range(50)]


def test_only_a_few_items_are_read_ahead():
    source = count()
    assert list(islice(map_in_order(str, source, parallel=True), 2)) == ["0", "1"]
    assert 2 < next(source) < 20


@pytest.mark.parametrize("good", [0, 1, 2, 40])
@pytest.mark.parametrize("culprit", ["reader", "work"])
def test_an_error_comes_after_the_results_before_it(good, culprit):
    def checked(number, where):
        if number >= good and where == culprit:
            raise InputError(f"item {number}")
        return number

    items, results = (checked(number, "reader") for number in range(60)), []
    with pytest.raises(InputError, match=f"item {good}$"):
        for result in map_in_order(lambda n: checked(n, "work"), items, parallel=True):
            results.append(result)
    assert results == list(range(good))


def test_a_lone_item_keeps_all_the_cores():
    assert list(map_in_order(lambda _: is_worker(), [0], parallel=True)) == [False]


def test_a_batch_has_the_very_logits_of_single_runs(story):
    read, texts = load_reorderer().read, [story, story[::-1] * 3, story[:2]]
    for text, found in zip(texts, map_in_order(read, texts, parallel=True), strict=True):
        np.testing.assert_array_equal(found.precedence, read(text).precedence)
        np.testing.assert_array_equal(found.succession, read(text).succession)


def test_a_list_is_batched_and_an_iterator_only_if_asked(joint, summaries, in_workers):
    expected = list(reorder_many(iter(summaries), joint))
    assert in_workers == [False] * 4
    assert list(reorder_many(summaries, joint)) == expected
    assert list(reorder_many(iter(summaries), joint, read_ahead=True)) == expected
    assert in_workers[4:] == [True] * 8


def test_a_plug_in_stays_on_the_callers_thread(summaries, metric):
    threads = set()

    class Backwards:
        def order(self, sentences):
            threads.add(threading.get_ident())
            return range(len(sentences))[::-1]

    list(reorder_many(summaries, Backwards()))
    evaluate_ordering(Backwards(), summaries)
    coherence_table(summaries, [Backwards()], metric=metric, order=False, rating=False)
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize(
    "command",
    [
        ["reorder", "--explain"],
        ["score", "--explain"],
        ["evaluate", "--seed", 1, "--seed", 2, "--format", "json"],
        ["table", "--reorderer", "joint", "--format", "json"],
    ],
    ids=lambda command: command[0],
)
def test_commands_answer_a_batch_as_they_do_on_one_core(
    command, run, summaries, json_lines, tmp_path, monkeypatch, in_workers
):
    rows = tmp_path / "rows.jsonl"
    rows.write_text(json_lines({"sentences": each} for each in summaries if each))
    batched = run(*command, rows)
    assert batched.exit_code == 0, batched.output
    assert set(in_workers) == (set() if command[0] == "score" else {True})
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert run(*command, rows).stdout == batched.stdout


def test_a_batch_resumes_after_a_broken_row(run, story, json_lines, tmp_path):
    rows, out = tmp_path / "rows.jsonl", tmp_path / "out.jsonl"
    lines = [json_lines([{"id": n, "sentences": story[:2]}]) for n in range(30)]
    rows.write_text("".join([*lines[:17], "{broken\n", *lines[18:]]))
    command = ["reorder", rows, "--reorderer", "random", "--output", out]
    assert "line 18" in run(*command).output
    assert len((tmp_path / "out.jsonl.partial").read_text().splitlines()) == 1 + 17
    rows.write_text("".join(lines))
    assert run(*command, "--resume").exit_code == 0
    assert [json.loads(line)["id"] for line in out.read_text().splitlines()] == list(range(30))


def test_a_row_down_a_pipe_is_answered_before_the_next_is_sent(story, json_lines):
    command = [sys.executable, "-m", "reorder_summary", "reorder", "--reorderer", "joint-fast"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        for number in range(3):
            process.stdin.write(json_lines([{"id": number, "sentences": story}]))
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == number
        watchdog.cancel()
