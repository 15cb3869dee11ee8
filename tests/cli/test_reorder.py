"""`reorder --edit` and `--llm`. A scripted model makes the choices that the weights might not."""

import json
import sys

import lxml.html
import pytest

CRASH = (
    "A cargo ship struck the Marlow Bridge in thick fog on Tuesday, closing the only road "
    "between Port Ansley and Tern Island."
)
UNHURT = "No one was hurt, the Coast Guard said."
JUNK = "Click here to subscribe to our <b>newsletter</b>."
SCRIPT = """\
import re, sys
prompt = sys.stdin.read()
print("Zebras are thinking", file=sys.stderr)
if "fails" in sys.argv or "Poison" in prompt:
    sys.exit(3)
numbers = re.findall(r"^(\\d+)\\..* (?:A cargo ship|No one was)", prompt, re.MULTILINE)
print("Zebras:", ", ".join(numbers) or 1)
"""


@pytest.fixture
def llm(tmp_path):
    (tmp_path / "model.py").write_text(SCRIPT, "utf-8")
    return f'"{sys.executable}" -S "{tmp_path / "model.py"}" --key secret'


@pytest.fixture
def edit(run, articles, llm):
    args = ("reorder", "--edit", "--words", 40, "--sources", articles, "--llm", llm)
    return lambda *more, stdin=f"{JUNK}\n\n{UNHURT}": run(*args, *more, stdin=stdin)


def test_plain_text_has_the_summary_alone_and_each_change_is_a_notice(edit):
    result = edit()
    assert result.stdout.splitlines() == [CRASH, UNHURT]
    dropped, added = result.stderr.splitlines()
    assert dropped == f"Dropped input sentence 1 (the language model left it out): {JUNK}"
    assert added.startswith("Added sentence 1 (from ")
    assert added.endswith(f"tribune-2025-03-11.txt, sentence 1, 2025-03-11): {CRASH}")


def test_many_cuts_are_all_told(run):
    result = run("reorder", "--edit", stdin=" ".join([CRASH] * 9))
    assert result.stdout == f"{CRASH}\n" and result.stderr.count("it repeats") == 8


def test_explain_tells_each_change(edit):
    lines = edit("--explain", "--polish").stdout.splitlines()
    assert "March 11, 2025" in lines[0]
    assert lines[1].startswith("    added from ") and "% sure" in lines[1]
    assert "not moved" in lines[3]
    assert lines[-1].startswith("Dropped input sentence 1")


def test_rows_say_what_was_dropped_and_added(edit, json_lines):
    own = [{"text": f"{CRASH} {UNHURT}", "source": "wire"}]
    rows = [
        {"id": 1, "sentences": [JUNK, UNHURT]},
        {"sentences": [{"text": UNHURT, "note": 1}], "documents": own},
        {"sentences": []},
    ]
    result = edit("--explain", "--polish", stdin=json_lines(rows))
    first, second, empty = map(json.loads, result.stdout.splitlines())
    assert (first["id"], first["sentences"], first["indices"]) == (1, [CRASH, UNHURT], [None, 1])
    assert first["dropped"] == [
        {"index": 0, "text": JUNK, "reason": "the language model left it out"}
    ]
    assert first["added"][0]["source"].endswith("tribune-2025-03-11.txt")
    assert [each["index"] for each in first["explanation"]] == [None, 1]
    assert "March 11, 2025" in first["revised"][0]
    assert second["sentences"] == [*second["added"], {"text": UNHURT, "note": 1}]
    assert second["added"][0]["source"] == "wire"
    assert empty["sentences"] == empty["dropped"] == empty["added"] == empty["revised"] == []


def test_a_batch_resumes_only_with_the_same_command(run, llm, json_lines, tmp_path):
    rows, out = tmp_path / "rows.jsonl", tmp_path / "out.jsonl"
    args = ("reorder", rows, "--edit", "--output", out, "--resume", "--llm")
    rows.write_text(json_lines([{"text": CRASH}, {"text": "Poison was found."}]))
    assert "line 2: the --llm command" in run(*args, llm).stderr and not out.exists()
    assert "secret" not in (tmp_path / "out.jsonl.partial").read_text()
    rows.write_text(json_lines([{"text": CRASH}, {"text": UNHURT}]))
    assert "cannot resume" in run(*args, f"{llm} --other").stderr
    assert run(*args, llm, "--llm-timeout", 900).exit_code == 0
    done = map(json.loads, out.read_text().splitlines())
    assert [row["sentences"] for row in done] == [[CRASH], [UNHURT]]


def test_the_report_shows_what_was_dropped_and_added(edit, tmp_path):
    edit("--report", tmp_path / "page.html", "--no-score")
    page = lxml.html.fromstring((tmp_path / "page.html").read_bytes())
    assert page.xpath("//p[@class='prose']/span/text()") == [CRASH, UNHURT]
    assert page.xpath("//*[@id='dropped']//del/text()") == [JUNK]
    assert page.xpath("//*[@id='dropped']//small/text()") == ["The language model left it out."]
    [added] = page.xpath("//details[.//*[@class='added']]")
    assert CRASH in added.text_content() and "tribune" in added.text_content()
    assert "kept 1 of the 2 given sentences, and added 1" in page.text_content()
    assert "Zebras" not in page.text_content()


@pytest.mark.parametrize("args", [[], ["--stories"], ["--each"], ["--query", "cargo ship"]])
def test_the_main_command_takes_only_numbers_from_the_model(run, llm, json_lines, args):
    article = f"{CRASH} The ship was leaving with a load of timber."
    stdin = json_lines([{"text": article}])
    result = run("-", "--llm", llm, "--no-score", "--format", "json", *args, stdin=stdin)
    found = json.loads(result.stdout)
    assert found.get("stories", [found])[0]["text"] == CRASH
    assert "Zebras" not in result.output


def test_a_failure_is_an_error_and_its_message_stays_out_of_the_results(run, llm, json_lines):
    result = run(
        "--each", "--no-score", "--llm", f"{llm} fails", stdin=json_lines([{"text": CRASH}])
    )
    assert result.exit_code == 1 and "exited with status 3" in json.loads(result.stdout)["error"]
    assert "Zebras" in result.stderr and "Zebras" not in result.stdout
    assert "secret" not in result.output


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["reorder", "--words", 9], "--words goes with --edit"),
        (["reorder", "--llm", f'"{sys.executable}"'], "--llm goes with --edit"),
        (["reorder", "--edit", "--cautious"], "drop --cautious"),
        (["reorder", "--edit", "--polish"], "give --sources"),
        (["reorder", "--edit", "--words", 2], "<stdin>: no sentence that may open fits in 2"),
        (["-", "--llm-timeout", 9], "--llm-timeout goes with --llm"),
        (["-", "--llm", "no-such-model run"], "'no-such-model' is not a program"),
        (["-", "--llm", ""], "the command is empty"),
    ],
)
def test_options_that_cannot_work(run, args, message):
    result = run(*args, stdin=CRASH)
    assert result.exit_code != 0 and message in result.stderr and result.stdout == ""
