"""Draw a coherence table as curves over λ."""

from __future__ import annotations

from io import BytesIO
from textwrap import fill

import numpy as np
from matplotlib.figure import Figure

from reorder_summary.eval.table import CoherenceTable

_LINE = 160


def plot_table(table: CoherenceTable, form: str) -> bytes:
    """The picture, in a format such as `png`."""
    figure = Figure(figsize=(10, 4), layout="constrained")
    # The curves lie almost on top of each other, so a second panel shows their differences.
    scores_axes, gains_axes = figure.subplots(1, 2)
    ascending = np.argsort(table.lambdas)
    lambdas = np.array(table.lambdas)[ascending]
    curves = 100 * np.array([row.scores for row in table.rows])[:, ascending]
    lines = []
    for curve in curves:
        lines += scores_axes.plot(lambdas, curve, marker=".")
        gains_axes.plot(lambdas, curve - curves[0], marker=".")
    names = [
        " ".join(filter(None, (row.group, row.reorderer))).replace("$", r"\$") for row in table.rows
    ]
    scores_axes.set(xlabel="λ", ylabel="Coherence (%)")
    gains_axes.set(xlabel="λ", ylabel=f"Difference from {names[0]}")
    scores_axes.legend(lines, names)
    figure.supxlabel(fill(table.signature, _LINE).replace("$", r"\$"), fontsize="x-small")
    figure.savefig(picture := BytesIO(), format=form, dpi=150)
    return picture.getvalue()
