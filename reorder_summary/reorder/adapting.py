"""Let a reorderer that was written before an option existed go on working without it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from types import FunctionType
from typing import Any


def takes_documents(order: Callable[..., object]) -> bool:
    try:
        return "documents" in inspect.signature(order).parameters
    except ValueError:  # it is compiled code that does not say
        return False


def adapt_overrides(subclass: type, base: type, methods: Iterable[str]) -> None:
    """Have each overriding method accept, and pass over, the base's keywords that it lacks."""
    for name in methods:
        own, original = inspect.getattr_static(subclass, name), getattr(base, name)
        is_wrapped = isinstance(own, staticmethod | classmethod)
        function = own.__func__ if is_wrapped else own
        if function is original or not isinstance(function, FunctionType):
            continue
        if unknown := _keywords(original) - inspect.signature(function).parameters.keys():
            adapted = _passing_over(function, unknown)
            setattr(subclass, name, type(own)(adapted) if is_wrapped else adapted)


def _keywords(function: Callable[..., object]) -> set[str]:
    parameters = inspect.signature(function).parameters.values()
    return {each.name for each in parameters if each.kind is each.KEYWORD_ONLY}


def _passing_over(function: FunctionType, unknown: set[str]) -> Callable[..., Any]:
    if inspect.getfullargspec(function).varkw:
        return function

    @wraps(function)
    def adapted(*given: Any, **keywords: Any) -> Any:
        return function(*given, **{k: v for k, v in keywords.items() if k not in unknown})

    return adapted
