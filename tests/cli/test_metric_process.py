import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from reorder_summary.cli.main import main
if sys.argv[1]:
    sys.executable = sys.argv[1]
main(sys.argv[2:], standalone_mode=False)
print("spacy" in sys.modules, file=sys.stderr)
"""


def in_new_process(*args, interpreter="", cwd=None):
    return subprocess.run(
        [sys.executable, "-P", "-c", PROGRAM, interpreter, *map(str, args)],
        env=os.environ | {"OMP_NUM_THREADS": "2"},
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        check=True,
    )


@pytest.mark.parametrize("form", ["text", "json"])
def test_the_second_process_gives_the_same_scores(form, run, articles, tmp_path):
    (tmp_path / "spacy.py").write_text("raise SystemExit('a file among the articles was run')")
    found = in_new_process(articles, "--format", form, cwd=tmp_path)
    assert (found.stdout, found.stderr) == (run(articles, "--format", form).stdout, "False\n")


@pytest.mark.skipif(sys.platform == "win32", reason="runs `false`")
def test_if_it_dies_the_first_process_scores(run, articles):
    found = in_new_process(articles, interpreter="false")
    assert (found.stdout, found.stderr) == (run(articles).stdout, "True\n")
