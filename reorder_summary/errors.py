"""The error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A file, name or setting cannot be used. The message names it and gives the cause."""


@contextmanager
def located(location: str) -> Iterator[None]:
    """Put a file's name, or a line number, before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{location}: {error}") from None
