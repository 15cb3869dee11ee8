"""Refit the editor without some of its labels: python -m benchmarks.left_out DATA WORK

Each collection's aligned extracts are ordered by an editor that was fitted without it. Then an
editor that was fitted on open text alone orders the held-out labelled sets.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.order_cases import EDITOR, EXTRACT, Example
from benchmarks.recipes.editor_order import fit_weights, read_examples, tau_of
from benchmarks.with_articles import interval
from reorder_summary.editor.network import Network, shipped_network

FIVE = ("duc2003", "duc2004", "duc2006", "tac2009", "tac2010")
OTHERS = ("multiling2011", "multi-news")
OPEN = ("wikinews-full", "multiling2011", "wikipedia")


def measure(label: str, network: Network, examples: Sequence[Example]) -> float:
    """The mean τ with the articles. That from text alone is printed beside it."""
    means = {}
    for view in ("articles", "text"):
        own = [each for each in examples if each.view == view]
        taus = [tau_of(network, each) for each in own]
        means[view] = fmean(taus)
        print(f"{label}, {len(own)}, {view}: {interval(taus, [e.case for e in own])}", flush=True)
    return means["articles"]


def report(name: str, examples: Sequence[Example]) -> None:
    shipped = shipped_network(name)
    training = [each for each in examples if not each.case.is_held_out]

    def fitted_on(own: Sequence[Example]) -> Network:
        return replace(fit_weights(own), settings=shipped.settings)

    means = {}
    for corpus in (*FIVE, *OTHERS):
        extracts = [e for e in examples if e.case.corpus == corpus and e.case.kind == EXTRACT]
        if held_out := [each for each in extracts if each.case.is_held_out]:
            means[corpus] = measure(corpus, shipped, held_out)
        else:
            rest = [each for each in training if each.case.corpus != corpus]
            means[corpus] = measure(corpus, fitted_on(rest), extracts)
    print(f"{name}, mean of the five: {fmean(means[corpus] for corpus in FIVE):.3f}")
    labelled = [each for each in examples if each.case.is_held_out and each.case.kind == EDITOR]
    measure("As shipped", shipped, labelled)
    measure("Open text alone", fitted_on([e for e in training if e.case.corpus in OPEN]), labelled)


if __name__ == "__main__":
    report("order", read_examples(Path(sys.argv[1]), Path(sys.argv[2]), "order"))
