"""Keep a commercial user from opening a file that is for non-commercial use only.

Each loader of such a file calls `refuse_if_commercial`, so no command or call has to remember to.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from reorder_summary.errors import InputError

DEFAULT_MODEL = "joint-open"
"""The one shipped reorderer that allows commercial use."""
# The build of reorder-summary-open adds this file. Missing weights alone mean a broken install.
IS_OPEN_PACKAGE = (Path(__file__).parent / "models" / "OPEN.txt").exists()

_is_asked = ContextVar("commercial_use", default=False)


@contextmanager
def commercial_use(enabled: bool = True) -> Iterator[None]:
    """Within it, no score is given by default, and non-commercial files are refused.

    It holds in the thread that enters it, and in the batches that this thread starts.
    """
    token = _is_asked.set(enabled or _is_asked.get())
    try:
        yield
    finally:
        _is_asked.reset(token)


def is_commercial() -> bool:
    """Whether commercial use was asked for, or this is the package that allows no other."""
    return IS_OPEN_PACKAGE or _is_asked.get()


def refuse_if_commercial(what: str, instead: str) -> None:
    """In commercial use, raise an error that names `what` and says what to do `instead`."""
    if IS_OPEN_PACKAGE:
        raise InputError(
            f"{what} is for non-commercial use only, so reorder-summary-open does not allow it; "
            f"{instead}. For research, install the full package in its place (in a clone: "
            "pip uninstall reorder-summary-open && pip install .)"
        )
    if _is_asked.get():
        raise InputError(
            f"{what} is for non-commercial use only, so --commercial refuses it; {instead}"
        )
