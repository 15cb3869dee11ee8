"""Say how to get a library that only some features need."""

from importlib.util import find_spec

from reorder_summary.errors import InputError


def require(package: str, feature: str) -> None:
    if find_spec(package) is None:
        raise InputError(f"{feature} needs {package}, which is missing; run: pip install {package}")
