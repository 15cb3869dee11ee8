import csv
import io

import numpy as np
import pytest
from scipy import stats

from reorder_summary import coherence_table
from reorder_summary.eval.bootstrap import paired_p_value
from reorder_summary.eval.table import CoherenceTable, TableRow
from reorder_summary.report.tables import FORMATS

TABLE = CoherenceTable(
    [0, 0.5],
    [TableRow("original", [0.9, 0.5], [None, None]), TableRow("=a_b|c", [0.8, 0.6], [0.5, 0.01])],
    summaries=12,
    skipped=0,
    signature="sig",
)


def test_the_paired_bootstrap_agrees_with_a_t_test():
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
    written = FORMATS[name](TABLE)
    assert line in written.splitlines()
    assert "Signature: sig" in written


def test_csv_has_plain_numbers_and_no_formula():
    *_, last = csv.DictReader(io.StringIO(FORMATS["csv"](TABLE)))
    assert (last["reorderer"], last["0.5"], last["p_0.5"]) == ("'=a_b|c", "60.00", "0.0100")
