"""The commands that the README offers to companies open no file that they may not use."""

import json
import subprocess
import sys

import pytest

from reorder_summary.registry import MODELS_FOLDER

OPEN = {"joint-open", "standalone.json", "words.txt.gz"}
# ONNX Runtime and the tokenizer open files unseen, but each is read for its checksum first.
PROGRAM = """
import json, os, sys
from pathlib import Path
from reorder_summary.cli.main import main
models, opened = Path(sys.argv[1]), set()
def watch(event, details):
    if event == "subprocess.Popen":
        opened.add("another process")
    if event == "open" and isinstance(details[0], str | os.PathLike):
        if Path(details[0]).is_relative_to(models):
            opened.add(Path(details[0]).relative_to(models).parts[0])
sys.addaudithook(watch)
for command in json.loads(sys.argv[2]):
    main(command, standalone_mode=False)
print(json.dumps(sorted(opened)))
"""


def opened_by(*commands):
    arguments = [str(MODELS_FOLDER), json.dumps(commands, default=str)]
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, *arguments])
    return set(json.loads(printed.splitlines()[-1]))


@pytest.fixture
def summary(tmp_path):
    path = tmp_path / "summary.txt"
    path.write_text("Repair work be-\ngins next month. The Marlow Bridge will stay closed.")
    return path


def test_joint_open_orders_without_anything_non_commercial(articles, summary, story, tmp_path):
    (tmp_path / "known.jsonl").write_text(json.dumps({"sentences": story}))
    commands = [
        [articles, "--format", "paragraph", "--polish"],
        [articles, "--format", "markdown", "--query", "repairs"],
        ["reorder", summary, "--explain"],
        ["reorder", summary, "--sources", articles, "--standalone", "--polish"],
        ["evaluate", tmp_path / "known.jsonl"],
    ]
    assert opened_by(*([*each, "--reorderer", "joint-open"] for each in commands)) == OPEN


def test_the_watch_sees_the_default_model(summary):
    assert "joint" in opened_by(["reorder", summary])


def test_joint_open_started_from_no_other_model():
    config = json.loads((MODELS_FOLDER / "joint-open/config.json").read_text())
    assert (config["training"]["started_from"], config["blend_share"]) == (None, 0)
