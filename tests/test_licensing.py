"""The commands that the README offers to companies open no file that they may not use."""

import ast
import json
import pickle
import re
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from reorder_summary import (
    Coherence,
    InputError,
    OrderScorer,
    Rater,
    commercial_use,
    load_reorderer,
    reorder_many,
    summarize_documents,
)
from reorder_summary.batching import map_in_order
from reorder_summary.licensing import is_commercial
from reorder_summary.runtime.folder import MODELS_FOLDER

OPEN = {
    "background.json.gz",
    "editor",
    "joint-open",
    "judge",
    "stop_words.txt",
    "words.txt.gz",
}
# ONNX Runtime and the tokenizer open files unseen, but each is read for its checksum first.
PROGRAM = """
import json, os, sys
from pathlib import Path
models, opened = Path(sys.argv[1]), set()
def watch(event, details):
    if event == "subprocess.Popen" and details[0] != "lscpu":  # which NumPy 1.26 runs
        opened.add("another process")
    if event == "open" and isinstance(details[0], str | os.PathLike):
        if Path(details[0]).is_relative_to(models):
            opened.add(Path(details[0]).relative_to(models).parts[0])
sys.addaudithook(watch)
from reorder_summary.cli.main import main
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


def test_commercial_use_opens_only_the_open_files(articles, summary, story, tmp_path):
    (tmp_path / "known.jsonl").write_text(json.dumps({"sentences": story}))
    commands = [
        [articles],
        [articles, "--format", "json", "--polish", "--report", tmp_path / "page.html"],
        [articles, "--each"],
        ["models"],
        [articles, "--format", "markdown", "--query", "repairs"],
        ["reorder", summary, "--explain", "--report", tmp_path / "page.html"],
        ["reorder", summary, "--sources", articles, "--standalone", "--polish"],
        ["evaluate", tmp_path / "known.jsonl"],
    ]
    assert opened_by(*([*each, "--commercial"] for each in commands)) == OPEN


def test_so_do_the_defaults_without_a_score(articles, summary):
    assert opened_by([articles, "--no-score"], ["reorder", summary]) <= OPEN


@pytest.mark.parametrize("form", ["text", "json", "each", "report"])
def test_no_score_leaves_the_score_out(form, run, articles, tmp_path):
    page = tmp_path / "page.html"
    options = {"each": ["--each"], "report": ["--report", page]}.get(form, ["--format", form])
    for flag, has_score in (("--score", True), ("--no-score", False)):
        printed = run(articles, "--reorderer", "original", *options, flag).stdout
        shown = page.read_text("utf-8") if form == "report" else printed
        assert "Marlow Bridge" in shown
        assert ("coherence" in shown.lower(), "signature" in shown.lower()) == (has_score,) * 2


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["DOCS", "--reorderer", "joint"], "'joint'"),
        (["DOCS", "--reorderer", MODELS_FOLDER / "adjonly"], "'adjonly'"),
        (["DOCS", "--reorderer", "similarity"], "en_news_small"),
        (["DOCS", "--score"], "en_news_small"),
        (["DOCS", "--score", "--spacy-model", MODELS_FOLDER / "en_news_small"], "en_news_small"),
        (["reorder", "--reorderer", "joint-fast"], "'joint-fast'"),
        (["score"], "en_news_small"),
        (["table", "DOCS"], "en_news_small"),
        (["evaluate", "-", "--reorderer", "pointer"], "'pointer'"),
    ],
)
def test_what_is_not_allowed_is_refused_by_name(arguments, named, run, articles, joint):
    result = run(*(articles if each == "DOCS" else each for each in arguments), "--commercial")
    assert (result.exit_code, result.stdout) == (1, "")
    assert named in result.stderr
    assert "non-commercial" in result.stderr


def test_a_setting_of_the_score_is_not_passed_over(run, articles):
    result = run(articles, "--commercial", "--lambda", 0.5)
    assert result.exit_code == 2
    assert "--lambda" in result.stderr


def test_the_library_refuses_the_same_and_only_while_asked(story):
    load_reorderer("joint")  # so that it is loaded already
    with commercial_use():
        assert load_reorderer().name == "joint-open"
        for call in (Rater, OrderScorer, Coherence, lambda: reorder_many([story], "joint")):
            with pytest.raises(InputError, match="non-commercial"):
                call()
    with pytest.raises(InputError, match="non-commercial"):
        summarize_documents(story, reorderer="joint", commercial=True)
    assert summarize_documents(story, reorderer="joint").reorderer == "joint"


def test_a_pickle_does_not_get_round_it(joint):
    with commercial_use(), pytest.raises(InputError, match="non-commercial"):
        pickle.loads(pickle.dumps(joint))


def test_the_default_is_open_even_in_a_thread_that_the_block_does_not_cover():
    with commercial_use(), ThreadPoolExecutor(1) as pool:
        assert pool.submit(load_reorderer).result().name == "joint-open"


def test_a_batch_s_threads_are_in_commercial_use_too(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    with commercial_use():
        assert all(map_in_order(lambda _: is_commercial(), range(4), parallel=True))


def test_a_model_is_judged_by_every_stage_of_its_training(tmp_path):
    mine = shutil.copytree(MODELS_FOLDER / "joint-open", tmp_path / "mine")
    with commercial_use():
        assert load_reorderer(mine).name == str(mine)
        config, research = (
            json.loads((folder / "config.json").read_bytes())
            for folder in (mine, MODELS_FOLDER / "joint")
        )
        config["training"]["started_from"] = research["training"]
        (mine / "config.json").write_text(json.dumps(config))
        with pytest.raises(InputError, match="mine is for non-commercial"):
            load_reorderer(mine)


def test_the_open_package_needs_the_same_libraries_but_four(root):
    full, lean = (
        tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
        for folder in (root, root / "open")
    )
    left_out = ("gensim", "matplotlib", "spacy", "sumy")
    assert lean["dependencies"] == [d for d in full["dependencies"] if not d.startswith(left_out)]
    assert lean["optional-dependencies"]["train"] == full["optional-dependencies"]["train"]


@pytest.mark.parametrize(
    ("package", "arguments"),
    [
        ("sumy", ["DOCS", "--summarizer", "sumy:lsa"]),
        ("spacy", ["DOCS", "--spacy-model", "en_core_web_md"]),
        ("gensim", ["DOCS", "--vectors", "glove.txt"]),
        ("matplotlib", ["table", "DOCS", "--plot", "curves.png"]),
    ],
)
def test_what_needs_a_missing_library_says_how_to_get_it(
    package, arguments, run, articles, monkeypatch
):
    monkeypatch.setitem(sys.modules, package, None)
    given = (articles if each == "DOCS" else each for each in arguments)
    result = run(*given, "--reorderer", "original")
    assert result.exit_code == 1
    assert f"pip install {package}" in result.stderr


def test_the_watch_sees_a_non_commercial_model(summary):
    assert "pointer" in opened_by(["reorder", summary, "--reorderer", "pointer"])


def test_the_open_package_takes_the_open_files_and_its_notice_names_each(root):
    source = (root / "open/hatch_build.py").read_text("utf-8")
    taken = ast.literal_eval(re.search(r"OPEN_MODELS = (\(.*?\))", source, re.DOTALL)[1])
    notice = (root / "open/NOTICE").read_text("utf-8")
    assert set(taken) == set(re.findall(r"models/([\w.-]*\w)", notice)) == OPEN


def test_joint_open_started_from_no_other_model():
    config = json.loads((MODELS_FOLDER / "joint-open/config.json").read_text())
    assert (config["training"]["started_from"], config["blend_share"]) == (None, 0)
