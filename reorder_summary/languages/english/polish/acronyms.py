"""Spell an acronym out at its first use in a summary, as its document did."""

from __future__ import annotations

import re

from reorder_summary.languages.edits import Draft, Edit

_ACRONYM = re.compile(r"(?<![\w(/.-])[A-Z]{3,7}(?![\w'\u2019/-])")
_MINOR = frozenset("of and the for on in to".split())


class Acronyms:
    def __init__(self) -> None:
        self._met: set[str] = set()

    def edits(self, draft: Draft) -> list[Edit]:
        self._met.update(re.findall(r"\(([A-Z]{3,7})s?[),]", draft.text))
        edits = []
        for found in _ACRONYM.finditer(draft.own):
            if found[0] not in self._met and (name := _name_of(found[0], draft.earlier)):
                # After it, so that no "a" or "the" has to change.
                edits += [Edit(found.end(), found.end(), f" ({name})")] * (
                    name.lower() not in draft.text.lower()
                    and not draft.text.startswith(" (", found.end())
                )
            self._met.add(found[0])
        return edits


def _name_of(acronym: str, sentences: list[str]) -> str | None:
    """The words before "(ABC)", only if their initials are exactly those letters."""
    for sentence in sentences:
        before, mark, _ = sentence.partition(f" ({acronym})")
        words = before.split()[-2 * len(acronym) :] if mark else []
        for name in (words[start:] for start in reversed(range(len(words)))):
            parts = re.split("[ -]", " ".join(name))
            every, main = (
                "".join(part[:1] for part in parts if part not in skipped).upper()
                for skipped in ((), _MINOR)
            )
            if acronym in (every, main) and name[0] not in _MINOR:
                return " ".join(name)
    return None
