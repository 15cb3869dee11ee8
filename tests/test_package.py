import ast
import re
import subprocess
import sys

import pytest

import reorder_summary
from reorder_summary import InputError, summarize_documents

# Each layer may import those below it, and nothing beside or above it.
LAYERS = [
    {"__init__", "__main__"},
    {"cli"},
    {"report", "integrations"},
    {"training"},
    {"eval"},
    {"brief"},
    {"pipeline", "editing"},
    {"summarize", "reorder"},
    {"editor", "coherence"},
    {"collection"},
    {"readers"},
    {"runtime"},
    {"languages"},
    {"text"},
    {"options"},
    {"types"},
    {"arrays", "dates", "batching", "licensing"},
    {"errors"},
]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def python(*args):
    return subprocess.check_output([sys.executable, *args], encoding="utf-8")


def test_import_and_help_load_no_heavy_library():
    loaded = python(
        "-c",
        "import sys; from reorder_summary.cli.main import main\n"
        "main(['--help'], standalone_mode=False); print(*sys.modules)",
    ).split()
    assert "--reorderer" in loaded
    heavy = {"numpy", "scipy", "spacy", "onnxruntime", "torch", "sumy", "pdfminer", "mammoth"}
    assert not heavy & set(loaded)


def test_a_default_summary_starts_only_what_it_needs(articles):
    *_, graphs, loaded = python(
        "-c",
        "import sys; from reorder_summary.cli.main import main\n"
        "from reorder_summary.runtime.session import _open_graphs\n"
        "main([sys.argv[1], '--no-score'], standalone_mode=False)\n"
        "print(*(graph._weights.parent.name for graph in _open_graphs)); print(*sys.modules)",
        articles,
    ).splitlines()
    assert graphs == "judge"
    assert not {"chardet", "scipy.cluster", "spacy"} & set(loaded.split())


def test_every_exported_name_exists():
    assert all(getattr(reorder_summary, n).__name__ == n for n in reorder_summary.__all__)


def test_imports_run_one_way(root):
    depth = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    package = root / "reorder_summary"
    against = set()
    for path in package.rglob("*.py"):
        own = path.relative_to(package).with_suffix("").parts[0]
        for library, _, within in (name.partition(".") for name in imports_of(path)):
            other = within.split(".")[0]
            is_ours = library == "reorder_summary" and other not in (own, "__version__")
            if is_ours and depth[other] <= depth[own]:
                against.add((own, other))
            assert own == "training" or library not in ("torch", "transformers"), path
    # `Document.from_text` is a public shortcut to the readers, which it imports when it is called.
    assert against == {("types", "languages"), ("types", "readers")}


def test_english_is_reached_only_through_its_language(root):
    package = root / "reorder_summary"
    outsiders = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if "english" not in path.parts
        and any(".languages.english" in name for name in imports_of(path))
    }
    assert outsiders == {"languages/known.py"}


def test_articles_may_be_strings(story):
    summary = summarize_documents([" ".join(story[2:]), " ".join(story[:2])])
    assert [sentence.text for sentence in summary.extracted] == story[2:] + story[:2]
    assert summary.text.startswith(story[0])
    assert [summary.extracted[index] for index in summary.indices] == summary.sentences


@pytest.mark.parametrize("documents", ["docs/", [], ["..."], [3]])
def test_unusable_documents(documents):
    with pytest.raises(InputError, match="document"):
        summarize_documents(documents)


def test_the_readme_shows_the_sentences_that_are_picked(root, run, articles):
    """Their order is not pinned, since the 8-bit models round differently on other processors."""
    shown = re.search(r"```text\n(.*?)```", (root / "README.md").read_text("utf-8"), re.DOTALL)
    printed = run(articles, "--no-score").stdout
    assert sorted(shown[1].splitlines()) == sorted(printed.splitlines())


def test_the_sumy_example(root):
    parts = python(root / "examples" / "after_sumy.py").split("\n\n")
    picked, reordered, edited = (part.splitlines()[1:] for part in parts)
    assert len(picked) == 4
    assert sorted(reordered) == sorted(picked)
    assert edited[0].startswith("A cargo ship struck")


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


def test_the_snippets_in_the_manual_run(root, monkeypatch, capsys):
    monkeypatch.chdir(root)
    names = ("README.md", "docs/library.md", "docs/briefs.md")
    pages = "".join((root / name).read_text("utf-8") for name in names)
    snippets = re.findall(r"```python\n(.*?)```", pages, re.DOTALL)
    assert len(snippets) >= 8
    for snippet in snippets:
        exec(snippet, {})
    assert "Marlow Bridge" in capsys.readouterr().out
