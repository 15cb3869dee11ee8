"""Write the evaluations of several reorderers on the same texts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, dataclass
from typing import Any

from reorder_summary.eval.bootstrap import FEWEST_TEXTS, SIGNIFICANCE, is_significant
from reorder_summary.eval.evaluate import Evaluation
from reorder_summary.report import grid
from reorder_summary.signature import Signature

_HEADINGS = {
    "tau": "τ",
    "pmr": "PMR %",
    "accuracy": "Accuracy %",
    "lcs": "LCS %",
    "first": "First %",
    "last": "Last %",
}


@dataclass(frozen=True)
class Evaluations:
    results: Mapping[str, Evaluation]
    """Each is tested against the first."""
    seeds: Sequence[int]
    by_cluster: bool
    signature: Signature

    @property
    def first(self) -> Evaluation:
        return next(iter(self.results.values()))

    @property
    def texts(self) -> int:
        return len(self.first.orders) // len(self.seeds)

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {"reorderer": name, **{m: asdict(found) for m, found in result.metrics.items()}}
            | {"p_values": self._p_values(result)}
            for name, result in self.results.items()
        ]
        counts = {"texts": self.texts, "skipped": self.first.skipped}
        seeds = {"seed": self.seeds[0], "seeds": list(self.seeds)}
        return {**counts, **seeds, "rows": rows, "signature": self.signature}

    def write(self, form: str) -> str:
        return self._as_csv() if form == "csv" else grid.WRITERS[form](self._as_grid())

    def _p_values(self, result: Evaluation) -> dict[str, float | None]:
        return (
            dict.fromkeys(result.metrics) if result is self.first else result.p_values(self.first)
        )

    def _as_grid(self) -> grid.Grid:
        rows = []
        for name, result in self.results.items():
            tests = self._p_values(result)
            figures = [
                ("{} [{}, {}]".format(*_printed(result, m)), is_significant(tests[m]))
                for m in _HEADINGS
            ]
            rows.append(([name], figures))
        seeds = f"seed{'s' * (len(self.seeds) > 1)} {', '.join(map(str, self.seeds))}"
        over = " over clusters" * self.by_cluster
        notes = [f"{self.texts} texts, shuffled with {seeds}; 95% bootstrap intervals{over}."]
        if len(rows) > 1:
            notes.append(
                f"* differs from {next(iter(self.results))} at p < {SIGNIFICANCE} "
                f"(paired permutation test; "
                f"{FEWEST_TEXTS} {'clusters' if over else 'texts'} or more)."
            )
        return grid.Grid(
            ["Reorderer", *_HEADINGS.values()], rows, [*notes, f"Signature: {self.signature}"]
        )

    def _as_csv(self) -> str:
        columns = [column for m in _HEADINGS for column in (m, f"{m}_low", f"{m}_high", f"p_{m}")]
        rows = [["reorderer", *columns, "texts", "signature"]]
        for name, result in self.results.items():
            cells = [grid.csv_text(name)]
            for metric, p in self._p_values(result).items():
                cells += [*_printed(result, metric), "" if p is None else f"{p:.4f}"]
            rows.append([*cells, str(self.texts), self.signature])
        return grid.as_csv(rows)


def _printed(result: Evaluation, metric: str) -> list[str]:
    scale, digits = (1, 3) if metric == "tau" else (100, 1)
    return [f"{scale * value:.{digits}f}" for value in astuple(result.metrics[metric])]
