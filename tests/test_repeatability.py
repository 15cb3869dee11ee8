import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from reorder_summary import InputError, load_reorderer, reorder_many
from reorder_summary.reorder.registry import SHIPPED_MODELS
from reorder_summary.runtime.folder import MODELS_FOLDER


@pytest.fixture(scope="module")
def summaries(story):
    return [story[:0:-1], [], story[:1], story[::-1], [story[1]] * 2, ["Owls hunt.", *story[:2]]]


@pytest.mark.parametrize("name", [*SHIPPED_MODELS, "random", "similarity"])
def test_threads_neighbours_and_pickling_change_nothing(name, summaries, metric):
    shared = load_reorderer(name, metric=metric)
    expected = [shared.reorder(summary) for summary in summaries]
    assert list(shared.reorder_many(summaries[::-1])) == expected[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared.reorder, summaries * 2)) == expected * 2
    pickled = pickle.dumps(shared)
    assert len(pickled) < 1000
    assert str(MODELS_FOLDER).encode() not in pickled
    assert list(pickle.loads(pickled).reorder_many(summaries)) == expected


def test_a_folder_is_pickled_by_its_path_with_its_settings(root, tmp_path, monkeypatch):
    shutil.copytree(root / "tests/runtime/format_1", tmp_path / "mine")
    monkeypatch.chdir(tmp_path)
    pickled = pickle.dumps(load_reorderer("mine", decoder="likelihood", max_sentences=3))
    monkeypatch.chdir(root)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    assert (copy.name, copy.decoder, copy.max_sentences) == ("mine", "likelihood", 3)


def test_hash_seed_threads_and_locale_change_nothing(articles, tmp_path):
    def summarise(seed, locale):
        report = tmp_path / f"{seed}.html"
        settings = {"PYTHONHASHSEED": seed, "OMP_NUM_THREADS": seed, "LC_ALL": locale}
        command = ["-m", "reorder_summary", articles, "--format", "json", "--report", report]
        environment = os.environ | settings | {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        printed = subprocess.check_output([sys.executable, *command], env=environment)
        return printed, report.read_bytes()

    assert summarise("1", "C") == summarise("3", "C.UTF-8")


def test_reorder_many_is_lazy_and_says_which_summary_is_bad():
    endless = ([f"Row {number}."] for number in count())
    assert [o.indices for o in islice(reorder_many(endless, "random"), 2)] == [[0], [0]]
    with pytest.raises(InputError, match="summary 2: expected a list of sentences"):
        list(reorder_many([["Fine."], "One string."], "random"))


def test_scoring_forgets_the_words_that_it_met(metric):
    known = len(metric._nlp.vocab.strings)
    assert metric.score(["Zorblat Quinnox fled.", "Police found Zorblat Quinnox."]).entity == 1
    assert len(metric._nlp.vocab.strings) == known
