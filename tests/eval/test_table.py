import csv
import io

import numpy as np
import pytest
from scipy import stats

from reorder_summary import coherence_table
from reorder_summary.eval.metrics import paired_p_value
from reorder_summary.eval.table import CoherenceTable, TableRow
from reorder_summary.report.tables import write_table

TABLE = CoherenceTable(
    [0, 0.5],
    [TableRow("original", [0.9, 0.5], [None, None]), TableRow("=a_b|c", [0.8, 0.6], [0.5, 0.01])],
    summaries=12,
    skipped=0,
    signature="sig",
)


def test_the_permutation_test_agrees_with_a_t_test():
    for seed in range(5):
        differences = np.random.default_rng(seed).normal(0.08, size=300)
        expected = stats.ttest_1samp(differences, 0).pvalue
        assert paired_p_value(differences) == pytest.approx(expected, abs=0.05)


def test_no_difference_and_too_few_texts_are_never_significant():
    assert paired_p_value(np.full(50, 1e-17)) == 1
    assert paired_p_value(np.ones(9)) is None


def test_rows_hold_mean_scores_and_are_tested_against_the_original(metric):
    apart = ["Snow fell in Paris.", "Owls hunt.", "Trains stopped in Paris."]
    table = coherence_table([apart] * 10 + [["Alone."]], ["similarity"], [0, 1], metric=metric)
    original, ceiling = table.rows
    assert (table.summaries, table.skipped) == (10, 1)
    assert original.scores == pytest.approx([metric.score(apart).embedding, 0])
    assert ceiling.scores[0] >= original.scores[0]
    assert ceiling.scores[1] == 0.5
    assert ceiling.p_values[1] < 0.01
    assert original.p_values == [None, None]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("text", "=a_b|c     80.00  60.00*"),
        ("markdown", r"| =a\_b\|c | 80.00 | 60.00\* |"),
        ("latex", r"=a\_b\textbar{}c & 80.00 & 60.00\rlap{$^*$} \\"),
    ],
)
def test_formats_mark_significance_and_keep_names_as_text(name, line):
    written = write_table(TABLE, name)
    assert line in written.splitlines()
    assert "Signature: sig" in written


def test_csv_has_plain_numbers_and_no_formula():
    *_, last = csv.DictReader(io.StringIO(write_table(TABLE, "csv")))
    assert (last["reorderer"], last["0.5"], last["p_0.5"]) == ("'=a_b|c", "60.00", "0.0100")


@pytest.mark.parametrize("scores", ["normal", "skewed", "tied"])
def test_with_ten_texts_the_test_holds_its_level_and_still_finds_a_difference(scores):
    rng = np.random.default_rng(0)
    shape = (2, 2000, 10)
    first, second = {
        "normal": rng.normal(size=shape),
        "skewed": rng.exponential(size=shape),
        "tied": rng.integers(3, size=shape),
    }[scores]
    starred = [paired_p_value(each, seed=n) < 0.05 for n, each in enumerate(first - second)]
    assert np.mean(starred) < 0.05 + 2 * np.sqrt(0.05 * 0.95 / len(starred))
    assert np.mean([paired_p_value(each + 2) < 0.05 for each in (first - second)[:100]]) > 0.9


def test_rouge_l_is_given_at_both_levels():
    entry = {
        "sentences": ["Ships wait outside.", "The bridge shut today."],
        "references": ["The bridge shut today. Ships wait outside."],
    }
    table = coherence_table([entry], ["original"], order=False, rating=False)
    assert table.rows[0].rouge["rougeL"] == pytest.approx(4 / 7)
    assert table.rows[0].rouge["rougeLsum"] == 1
    assert write_table(table, "text").splitlines()[0].split()[-2:] == ["R-L", "R-Lsum"]


@pytest.mark.parametrize("form", ["latex", "markdown", "text"])
def test_a_control_character_in_a_name_stays_text(run, root, form):
    rows = root / "tests/readers/inputs/faults/latex-control.jsonl"
    printed = run(
        "table", rows, "--by", "sys", "--format", form, "--no-order", "--no-rating"
    ).stdout
    assert "\x1b" not in printed
    assert (r"\textbackslash{}u001b" if form == "latex" else r"\u001b") in printed
