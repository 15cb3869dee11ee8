"""The error that bad input, or a missing library, raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec


class InputError(ValueError):
    """A file, name or setting cannot be used. The message names it and gives the cause."""


@contextmanager
def located(location: str) -> Iterator[None]:
    """Put a file's name, or a line number, before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{location}: {error}") from None


def require(package: str, feature: str) -> None:
    """Say how to get a library that only some features need, if it is missing."""
    if find_spec(package) is None:
        raise InputError(f"{feature} needs {package}, which is missing; run: pip install {package}")
