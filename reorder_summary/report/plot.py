"""Draw a coherence table as curves over λ."""

from __future__ import annotations

from io import BytesIO
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from reorder_summary.eval.table import CoherenceTable

_LINE = 160
_DASHES = ("-", "--", ":", "-.")


def plot_table(table: CoherenceTable, form: str) -> bytes:
    """The picture, in a format such as `png`."""
    figure = Figure(figsize=(12, 4.5), layout="constrained")
    # The curves lie almost on top of each other, so a second panel shows their differences.
    scores_axes, gains_axes = figure.subplots(1, 2)
    ascending = np.argsort(table.lambdas)
    lambdas = np.array(table.lambdas)[ascending]
    curves = 100 * np.array([row.scores for row in table.rows])[:, ascending]
    lines = []
    groups = list(dict.fromkeys(row.group for row in table.rows))
    reorderers = list(dict.fromkeys(row.reorderer for row in table.rows))
    for row, curve in zip(table.rows, curves, strict=True):
        # There are only ten colours, so a reorderer keeps its own in every group.
        group, reorderer = groups.index(row.group), reorderers.index(row.reorderer)
        colour, dashes = (reorderer, group) if len(reorderers) > 1 else (group, 0)
        style: dict[str, Any] = {
            "color": f"C{colour}",
            "linestyle": _DASHES[dashes % len(_DASHES)],
            "marker": ".",
        }
        lines += scores_axes.plot(lambdas, curve, **style)
        gains_axes.plot(lambdas, curve - curves[0], **style)
    names = [
        " ".join(filter(None, (row.group, row.reorderer))).replace("$", r"\$") for row in table.rows
    ]
    scores_axes.set(xlabel="λ", ylabel="Coherence (%)")
    gains_axes.set(xlabel="λ", ylabel=f"Difference from {names[0]}")
    figure.legend(lines, names, loc="outside right upper", fontsize="small")
    figure.supxlabel(fill(table.signature, _LINE).replace("$", r"\$"), fontsize="x-small")
    figure.savefig(picture := BytesIO(), format=form, dpi=150)
    return picture.getvalue()
