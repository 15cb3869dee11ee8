"""The line that says how a score or a table was made."""

from __future__ import annotations

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

_RESERVED = re.compile(r"[|%\s]")


class Signature(str):
    """A string of the form `name:value|name:value`. Compare two figures only if theirs match."""

    @classmethod
    def of(cls, fields: Mapping[str, object]) -> Signature:
        """A field that is None is left out."""
        stated = {name: str(value) for name, value in fields.items() if value is not None}
        return cls("|".join(f"{name}:{_escaped(value)}" for name, value in stated.items()))

    @property
    def fields(self) -> dict[str, str]:
        parts = (part.partition(":") for part in self.split("|"))
        return {name: unquote(value) for name, _, value in parts}

    def extended(self, fields: Mapping[str, object]) -> Signature:
        return Signature.of({**self.fields, **fields})


def _escaped(value: str) -> str:
    return _RESERVED.sub(lambda found: found[0] if found[0] == " " else quote(found[0]), value)
