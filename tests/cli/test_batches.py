import json
import signal
import subprocess
import sys

import pytest

from reorder_summary.reorder.baselines import RandomOrder

COMMAND = [sys.executable, "-m", "reorder_summary", "reorder", "--reorderer", "random"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

TWO = ["It rained.", "It froze."]


@pytest.fixture
def rows(tmp_path, json_lines):
    path = tmp_path / "rows.jsonl"
    path.write_text(json_lines({"id": n, "sentences": [f"A{n}.", "B.", "C."]} for n in range(20)))
    return path


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out.jsonl").write_text("good\n")
    return tmp_path / "out.jsonl"


@pytest.fixture
def reorder(run, rows):
    return lambda *extra: run("reorder", rows, "--reorderer", "random", *extra)


@pytest.fixture
def answered(monkeypatch):
    """The summaries that get reordered. The eighth is interrupted, once."""
    calls, order = [], RandomOrder.arrange

    def counting(self, task):
        calls.append(task.sentences)
        if len(calls) == 8:
            raise KeyboardInterrupt
        return order(self, task)

    monkeypatch.setattr(RandomOrder, "arrange", counting)
    return calls


@pytest.mark.parametrize(("bytes_lost", "rows_kept"), [(0, 7), (1, 6), (30, 6), (10**6, 0)])
def test_a_stopped_batch_resumes(reorder, out, answered, bytes_lost, rows_kept):
    stopped = reorder("--output", out)
    assert (stopped.exit_code, stopped.output, out.read_text()) == (130, "", "good\n")
    journal = out.with_name("out.jsonl.partial")
    journal.write_bytes(journal.read_bytes()[: -bytes_lost or None])
    assert reorder("--output", out, "--resume").exit_code == 0
    assert len(answered) == 8 + 20 - rows_kept
    assert out.read_text() == reorder().stdout
    assert sorted(path.name for path in out.parent.iterdir()) == ["out.jsonl", "rows.jsonl"]


def test_another_job_is_not_resumed(reorder, rows, out, answered):
    reorder("--output", out)
    assert '"seed": "0"' in reorder("--output", out, "--resume", "--seed", 1).stderr
    lines = rows.read_text().splitlines(keepends=True)
    rows.write_text("".join(lines[1:]))
    assert "line 1 has changed" in reorder("--output", out, "--resume").stderr
    rows.write_text("".join(lines[:3]))
    assert "more rows than the input" in reorder("--output", out, "--resume").stderr
    assert out.read_text() == "good\n"


def test_a_broken_row_can_be_mended_and_the_batch_resumed(reorder, rows, out):
    whole = rows.read_text()
    rows.write_text(whole.replace('"id": 12,', "12,"))
    assert "rows.jsonl, line 13: not valid JSON" in reorder("--output", out).stderr
    assert out.read_text() == "good\n"
    rows.write_text(whole)
    reorder("--output", out, "--resume")
    assert out.read_text() == reorder().stdout


def test_the_output_may_be_the_input(reorder, rows):
    expected = reorder().stdout
    reorder("--output", rows)
    assert rows.read_text() == expected


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_rows_stream_and_ctrl_c_ends_quietly():
    def with_ctrl_c():  # a background job inherits an ignored one
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(COMMAND, **PIPES, preexec_fn=with_ctrl_c) as process:
        for number in range(2):
            process.stdin.write(b'{"id": %d, "text": "It rained. It froze."}\n' % number)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == number
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_no_escape_code_reaches_the_terminal(run, tmp_path, json_lines):
    text = "It \x1b[31mburned\x9b0m [bold]badly[/bold]."
    (tmp_path / "a.jsonl").write_text(json_lines([{"sentences": [text]}]))
    (tmp_path / "\x1b]0;empty").write_text("")
    shown = run(tmp_path, "--reorderer", "original").output
    answer = run("reorder", tmp_path / "a.jsonl", "--reorderer", "original").stdout
    assert not {"\x1b", "\x9b"} & set(shown + answer)
    assert "[bold]badly[/bold]" in shown
    assert json.loads(answer)["sentences"] == [text]


def test_table_summarises_raw_multi_news_rows(run, json_lines):
    row = {"document": "Rain hit Oslo. ||||| Snow hit Oslo.", "summary": "– Alone."}
    result = run(
        "table", "-", "--reorderer", "random", "--format", "json", stdin=json_lines([row] * 2)
    )
    assert json.loads(result.stdout)["summaries"] == 2


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        ("a.jsonl", '{"Text": "<p>It <b>rained</b>.</p><p>It froze.</p>"}', 1),
        ("a.jsonl", json.dumps(TWO) + "\n" + json.dumps(TWO), 2),
        ("a.csv", "Story ID;BODY\n7;It **rained**. It froze.", 1),
    ],
)
def test_reorder_reads_a_row_as_the_main_command_does(run, tmp_path, name, content, rows):
    (tmp_path / name).write_text(content)
    printed = run("reorder", tmp_path / name, "--reorderer", "original").stdout
    assert [json.loads(line)["sentences"] for line in printed.splitlines()] == [TWO] * rows
    assert ("Story ID" in printed) == name.endswith("csv")


def test_a_vast_number_stays_json(run):
    printed = run("reorder", "--reorderer", "original", stdin='{"text": "A.", "n": 1e400}').stdout
    assert json.loads(printed, parse_float=str)["n"] == "1E+400"


def test_a_text_that_is_not_a_string(run):
    assert (
        "`text` must be a string, but is 5"
        in run("reorder", "--reorderer", "original", stdin='{"text": 5}').stderr
    )
