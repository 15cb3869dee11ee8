import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import click
import pytest

from reorder_summary import pipeline


def command(*args, code="import reorder_summary_start as start; start.main()", **environment):
    return subprocess.run(
        [sys.executable, "-c", code, *args], capture_output=True, env=os.environ | environment
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_new_files_follow_the_umask_and_old_ones_keep_their_mode(run, articles, tmp_path):
    output, report = tmp_path / "out.txt", tmp_path / "page.html"
    before = os.umask(0o027)
    try:
        run(articles, "--no-score", "-o", output, "--report", report)
        assert {stat.S_IMODE(each.stat().st_mode) for each in (output, report)} == {0o640}
        output.chmod(0o600)
        run(articles, "--no-score", "-o", output)
        assert stat.S_IMODE(output.stat().st_mode) == 0o600
    finally:
        os.umask(before)
    assert sorted(tmp_path.iterdir()) == [output, report]


def test_what_would_lose_a_result_is_refused_before_any_work(run, tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "summarize", lambda *_: pytest.fail("the work began"))
    monkeypatch.chdir(tmp_path)
    Path("long.txt").write_text(" ".join(f"Gate {n} was shut." for n in range(300)))
    for first in ("summarize", "reorder"):
        same = run(first, "long.txt", "-o", "x.html", "--report", tmp_path / "x.html")
        assert same.exit_code == 2 and "both name" in same.stderr
        assert "would replace the input" in run(first, "long.txt", "--report", "long.txt").stderr
    assert "both name" in run("evaluate", "long.txt", "-o", "x", "--per-text", "x").stderr
    for args in (["--sentences", 201], ["--ratio", 1], ["--words", 1000]):
        assert "at most 200" in run("long.txt", *args, "--report", "x.html").stderr
    refused = run("reorder", "long.txt", "--report", "x.html")
    assert "at most 200" in refused.stderr and not refused.stdout
    assert os.listdir() == ["long.txt"]


@pytest.mark.parametrize("args", [["--help"], ["table", "--help"]])
def test_help_in_a_windows_code_page(args):
    done = command(*args, PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"") and b"--lambda" in done.stdout


def test_an_input_is_closed_before_it_is_replaced(run, tmp_path, monkeypatch, json_lines):
    (rows := tmp_path / "rows.jsonl").write_text(json_lines([{"sentences": ["A.", "B."]}]))
    opened, real_open, real_replace = [], open, os.replace

    def watched(*args, **settings):
        opened.append(file := real_open(*args, **settings))
        return file

    def as_on_windows(source, target):
        if any(not file.closed and Path(str(file.name)) == Path(target) for file in opened):
            raise PermissionError(errno.EACCES, "in use", str(target))
        real_replace(source, target)

    monkeypatch.setattr("builtins.open", watched)
    monkeypatch.setattr(os, "replace", as_on_windows)
    assert run("reorder", rows, "-o", rows, "--reorderer", "original").exit_code == 0
    assert opened and '"indices": [0, 1]' in rows.read_text()


def test_a_closed_pipe_as_windows_reports_it(run, monkeypatch):
    def fail(*args, **settings):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(click, "echo", fail)
    result = run("reorder", "--reorderer", "original", stdin="It shut. It opened.")
    assert (result.exit_code, result.stderr) == (1, "")


def test_ctrl_c_while_the_package_is_imported():
    code = """
import sys, reorder_summary_start
class Interrupts:
    def find_spec(self, name, *_):
        if name == "lazy_loader":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupts())
reorder_summary_start.main()"""
    done = command("--help", code=code)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")
