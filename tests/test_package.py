import ast
import subprocess
import sys

import pytest

import reorder_summary
from reorder_summary import InputError, summarize_documents

MAY_IMPORT = {
    "text": {"errors"},
    "summarize": {"errors", "text"},
    "reorder": {"errors", "text"},
    "eval": {"errors", "text"},
    "report": {"errors", "text", "eval", "registry"},
    "integrations": {"errors", "text", "registry"},
}


def python(*args):
    return subprocess.check_output([sys.executable, *args], encoding="utf-8")


def test_import_and_help_load_no_heavy_library():
    loaded = python(
        "-c",
        "import sys; from reorder_summary.cli.main import main\n"
        "main(['--help'], standalone_mode=False); print(*sys.modules)",
    ).split()
    assert "--reorderer" in loaded
    assert not {"numpy", "scipy", "spacy", "onnxruntime", "torch", "sumy"} & set(loaded)


def test_every_exported_name_exists():
    assert all(getattr(reorder_summary, n).__name__ == n for n in reorder_summary.__all__)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(root, package):
    imported = {
        node.module.split(".")[1]
        for path in (root / "reorder_summary" / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("reorder_summary.")
    }
    assert imported - {package} <= MAY_IMPORT[package]


def test_articles_may_be_strings(story):
    summary = summarize_documents([" ".join(story[2:]), " ".join(story[:2])])
    assert [sentence.text for sentence in summary.extracted] == story[2:] + story[:2]
    assert summary.text.startswith(story[0])
    assert [summary.extracted[index] for index in summary.indices] == summary.sentences


@pytest.mark.parametrize("documents", ["docs/", [], ["..."], [3]])
def test_unusable_documents(documents):
    with pytest.raises(InputError, match="document"):
        summarize_documents(documents)


def test_the_readme_shows_real_output(root, run, articles):
    printed = run(articles).stdout
    assert f"```text\n{printed}```" in (root / "README.md").read_text("utf-8")


def test_the_sumy_example(root):
    lines = python(root / "examples" / "after_sumy.py").splitlines()
    assert sorted(line[0] for line in lines) == ["0", "1", "2", "3"]


def test_the_custom_reorderer_example(root):
    *sentences, score = python(root / "examples" / "custom_reorderer.py").splitlines()
    dates = [line.split()[0] for line in sentences]
    assert dates == sorted(dates, reverse=True) != sorted(dates)
    assert score.startswith("Coherence: 0.")


def test_a_closed_pipe_ends_quietly(tmp_path, json_lines):
    (tmp_path / "rows.jsonl").write_text(json_lines([{"sentences": ["A.", "B."]}] * 9000))
    args = ["-m", "reorder_summary", "reorder", tmp_path / "rows.jsonl", "--reorderer", "random"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *args], **pipes) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
