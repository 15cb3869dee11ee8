"""The error that bad input raises."""


class InputError(ValueError):
    """A file, name or setting cannot be used. The message names it and gives the cause."""
