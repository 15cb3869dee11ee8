"""Modules that earlier releases had. Their pickles still look for classes there."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType

Export = Callable[[str], object]

_OLD_MODULES = {
    "reorder_summary.comparison": ("coherence_table", "evaluate_ordering"),
    "reorder_summary.order_score": ("OrderScorer",),
    "reorder_summary.rating": ("Fault", "Rater"),
    "reorder_summary.scoring": ("OrderScorer",),
    "reorder_summary.text.types": ("Document", "Sentence"),
}


def keep_old_names(export: Export) -> None:
    """`export` gives what the package exports under a name."""
    for name, contents in _OLD_MODULES.items():
        module = sys.modules[name] = ModuleType(name)
        vars(module)["__getattr__"] = partial(_look_up, export, contents)


def _look_up(export: Export, contents: tuple[str, ...], name: str) -> object:
    if name not in contents:
        raise AttributeError(name)
    return export(name)
