import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from reorder_summary import pipeline, read_documents

QUICK = ["--no-score", "--reorderer", "original", "--summarizer", "lead"]
RELEASED_REPORT = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>The mill</title>
<style>
:root { --ink: #1c1f24; --faint: #555c66; --paper: #fff; --rule: #c5cad2; }
</style>
</head>
<body><p>The mill closed on Monday, and will not open again.</p></body></html>"""
GENERATOR = '<meta name="generator" content="reorder-summary">'


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (
        "a.txt",
        "b.txt",
        "news/a.html",
        "news/deep/b.svg",
        "sets/x/a.txt",
        "sets/y/a.txt",
    ):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("The mill closed on Monday. Its owner blamed the price of grain.")
    for name in ("rows.jsonl", "more.jsonl", "out.partial", "model/config.json"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text('{"id": 1, "text": "It rained all day. Then it froze."}\n')


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "a.txt --query zebra -o a.txt",
        "b.txt a.txt -o news/../a.txt",
        "news --report news/a.html",
        "news -o news/deep/b.svg",
        "a.txt --seen news -o news/a.html",
        "a.txt --seen rows.jsonl --format json -o rows.jsonl",
        "a.txt --vectors b.txt -o b.txt",
        "a.txt --reorderer model -o model/config.json",
        "sets --each -o sets/y/a.txt",
        "rows.jsonl --each -o rows.jsonl",
        "out.partial --each -o out",
        "reorder out.partial -o out",
        "reorder a.txt --report a.txt",
        "reorder a.txt --sources b.txt -o b.txt",
        "reorder a.txt --sources news --report news/a.html",
        "reorder news/a.html --sources news -o news/a.html",
        "score a.txt --vectors b.txt -o b.txt",
        "table rows.jsonl -o rows.jsonl",
        "table rows.jsonl --references more.jsonl -o more.jsonl",
        "table news --plot news/deep/b.svg",
        "evaluate rows.jsonl -o rows.jsonl",
        "evaluate rows.jsonl --predictions more.jsonl --per-text more.jsonl",
        "train pointer model/config.json --out model",
        "train joint rows.jsonl --start-from model --out model",
    ],
)
def test_an_input_is_never_a_destination(run, command, monkeypatch):
    monkeypatch.setattr(pipeline, "summarize", lambda *_: pytest.fail("the work began"))
    before, result = contents(), run(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "the input" in result.stderr
    assert contents() == before


@pytest.mark.skipif(os.name == "nt", reason="makes links")
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_links_are_seen_through(run, link):
    link(Path("news/a.html").resolve(), "to-an-article")
    link(Path("a.txt").resolve(), "news/from-outside.txt")
    for destination in ("to-an-article", "a.txt"):
        assert "would replace the input" in run("news", "-o", destination).stderr


@pytest.mark.parametrize(
    ("args", "stream", "mode"), [(["-o", "a.txt"], "stdin", "r"), (["a.txt"], "stdout", "a")]
)
def test_redirections_are_seen_through(args, stream, mode):
    before, command = contents(), [sys.executable, "-m", "reorder_summary", "summarize", *args]
    with open("a.txt", mode) as file:
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, **{stream: file})
    assert (done.returncode, "the input" in done.stderr, contents()) == (2, True, before)


def test_a_file_with_the_journals_name_is_left_alone(run):
    before, result = contents(), run("reorder", "rows.jsonl", *QUICK[:3], "-o", "out")
    assert (result.exit_code, "holds something else" in result.stderr) == (1, True)
    assert contents() == before


@pytest.mark.parametrize("extra", [[], ["--stories"]])
def test_a_report_in_the_input_folder_changes_no_later_run(run, extra):
    command = ["sets/x", *QUICK, *extra, "--strict", "--report", "sets/x/page.html"]
    first, written = run(*command), contents()
    second = run(*command)
    assert (second.exit_code, second.stdout, contents()) == (0, first.stdout, written)
    assert "page.html: reorder-summary wrote it" in second.stderr
    assert run("sets/x/a.txt", "sets/x/page.html", *command[1:]).stdout == first.stdout


@pytest.mark.parametrize(
    ("page", "is_read"),
    [
        (RELEASED_REPORT, False),
        (RELEASED_REPORT.replace("1c1f24", "000").replace("<title>", f"{GENERATOR}<title>"), False),
        (RELEASED_REPORT.replace("1c1f24", "000").replace("<p>", f"{GENERATOR}<p>"), True),
    ],
    ids=["released", "generator", "another site's"],
)
def test_only_our_own_pages_are_skipped(page, is_read):
    Path("sets/x/page.html").write_text(page)
    assert len(read_documents("sets/x")) == 1 + is_read
    assert len(read_documents("sets/x/page.html")) == 1


def test_a_summary_in_the_input_folder_is_not_read_by_the_same_command(run):
    command = ["sets/x", *QUICK, "-o", "sets/x/summary.txt"]
    first = run(*command)
    assert (first.exit_code, "later runs will take it as input" in first.stderr) == (0, True)
    assert run(*command).exit_code == 2


@pytest.mark.parametrize("command", ["sets --each -o sets/all.jsonl", "sets/x -o sets/x/.summary"])
def test_a_destination_that_is_not_read_may_be_written_again(run, command):
    first, written = run(*command.split(), *QUICK), contents()
    assert (first.exit_code, first.stderr) == (0, "")
    assert (run(*command.split(), *QUICK).exit_code, contents()) == (0, written)


def test_a_batch_does_not_read_its_own_journal(run):
    expected = run("sets/x", "--each", *QUICK).stdout
    assert run("sets/x", "--each", *QUICK, "--strict", "-o", "sets/x/all.jsonl").exit_code == 0
    assert Path("sets/x/all.jsonl").read_text("utf-8") == expected


def edit_keeping_size_and_time(name):
    shutil.copy2(name, "kept")
    Path(name).write_text(Path(name).read_text().replace("Monday", "Friday"))
    shutil.copystat("kept", name)


@pytest.mark.parametrize(
    ("edited", "cause"),
    [("sets/x/a.txt", "x has changed"), ("sets/seen/a.txt", "contents of --seen"), (None, None)],
)
def test_resume_notices_an_edit(run, edited, cause):
    Path("sets/seen").mkdir()
    Path("sets/seen/a.txt").write_text("The ferry sailed again on Monday.")
    Path("sets/y/a.txt").write_text("")
    command = ["sets", "--each", "--strict", *QUICK, "--seen", "sets/seen", "-o", "all.jsonl"]
    assert run(*command).exit_code == 1
    shutil.copy("a.txt", "sets/y")
    if edited:
        edit_keeping_size_and_time(edited)
        assert cause in run(*command, "--resume").stderr
        assert not Path("all.jsonl").exists()
    else:
        assert run(*command, "--resume").exit_code == 0
        rows = map(json.loads, Path("all.jsonl").read_text("utf-8").splitlines())
        assert [row["id"] for row in rows] == ["seen", "x", "y"]


def test_a_resumed_run_fails_for_a_cluster_that_failed_before_the_stop(run, monkeypatch):
    def stop(*args):
        raise KeyboardInterrupt

    Path("sets/x/a.txt").write_text("")
    command = ["sets", "--each", *QUICK, "-o", "all.jsonl"]
    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "summarize_story", stop)
        run(*command)
    assert "no readable text" in Path("all.jsonl.partial").read_text("utf-8")
    result = run(*command, "--resume")
    assert (result.exit_code, "1 of the clusters" in result.stderr) == (1, True)
    rows = map(json.loads, Path("all.jsonl").read_text("utf-8").splitlines())
    assert ["error" in row for row in rows] == [True, False]


def test_a_summary_is_not_its_own_source(run):
    Path("sets/x/summary.txt").write_text("The mill closed on Monday. Twelve people drowned.")
    command = ["reorder", "sets/x/summary.txt", *QUICK[:3], "--sources", "sets/y/../x"]
    assert "Sentence 2 of the result: not found in the sources" in run(*command).stderr
    Path("sets/x/a.txt").unlink()
    assert "it holds the summary, and no articles" in run(*command).stderr


def test_resume_notices_an_edit_of_the_sources(run):
    Path("rows.jsonl").write_text('{"text": "It rained."}\n{"text": 1}\n')
    command = ["reorder", "rows.jsonl", *QUICK[:3], "--sources", "a.txt", "-o", "all.jsonl"]
    run(*command)
    edit_keeping_size_and_time("a.txt")
    assert "contents of --sources" in run(*command, "--resume").stderr


def test_a_folder_of_clusters_suggests_each(run):
    assert "add --each" in run("sets", *QUICK).stderr
    for args in (["sets", "--each"], ["sets", "--stories"], ["sets/x"], ["news"]):
        assert "--each" not in run(*args, *QUICK).stderr
